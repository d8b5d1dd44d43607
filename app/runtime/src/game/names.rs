//! Reporting settings that name something that is not there.

use std::rc::Rc;

use beatwright_plugin::{EntityId, FieldInfo, FieldKind, Severity, Value};
use beatwright_project::{PlayerSetting, find_named};

use super::shared::Shared;
use crate::Outside;

impl Shared {
    /// Looks at every input action, player setting, output, action and scene that the scene's components name.
    pub fn check_names(&mut self, outside: &mut Outside<'_>) {
        let registry = Rc::clone(&self.registry);
        for part in 0..self.world.parts.len() {
            let (node, kind) = (self.world.parts[part].node, self.world.parts[part].kind);
            if self.world.nodes[node].is_copy {
                continue;
            }
            let (mut target, settings) = (EntityId::NONE, Rc::clone(&self.world.parts[part].settings));
            for (field, value) in registry.kinds()[kind].info.settings.iter().zip(&*settings) {
                let names = match value {
                    Value::Entity(entity) => {
                        target = entity.or(self.world.parts[part].entity);
                        continue;
                    }
                    Value::List(values) => values.as_slice(),
                    single => std::slice::from_ref(single),
                };
                for name in names.iter().filter_map(Value::text).filter(|name| !name.is_empty()) {
                    let fault = match field.kind {
                        FieldKind::Scene => self.scene_path(name, outside).err(),
                        _ => self.fault_in_name(field, name, target.or(self.world.parts[part].entity)),
                    };
                    let remark = fault.map(|cause| self.remark(part, Severity::ERROR, &field.key, &cause));
                    self.world.parts[part].remarks.extend(remark);
                }
            }
        }
    }

    fn fault_in_name(&self, field: &FieldInfo, name: &str, target: EntityId) -> Option<String> {
        // The scene's own record, since the target may have been despawned.
        let infos = || {
            let design = &self.world.blueprint.designs[self.world.blueprint.position(target)?];
            Some(design.components.iter().map(|component| &self.registry.kinds()[component.kind].info))
        };
        let (what, known): (_, Vec<String>) = match field.kind {
            FieldKind::InputAction => ("input action", self.bindings().iter().map(|(name, _)| name.clone()).collect()),
            FieldKind::PlayerSetting => {
                ("player setting", PlayerSetting::ALL.iter().map(ToString::to_string).collect())
            }
            FieldKind::Output => {
                let key = name.split_once(':').map_or("<name>", |(_, key)| key);
                let full_name = |output: &FieldInfo| match output.by_name {
                    true => format!("{}:{key}", output.name),
                    false => output.name.clone(),
                };
                ("output", infos()?.flat_map(|info| &info.outputs).map(full_name).collect())
            }
            FieldKind::Action => {
                ("action", infos()?.flat_map(|info| &info.actions).map(|action| action.name.clone()).collect())
            }
            _ => return None,
        };
        match find_named(known.iter(), |known| known, what, name) {
            Ok(found) => (found != name).then(|| format!("there is no {what} \"{name}\"; write \"{found}\"")),
            Err(cause) => Some(cause),
        }
    }
}
