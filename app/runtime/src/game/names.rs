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
            if self.world.nodes[self.world.parts[part].node].copy.is_some() {
                continue;
            }
            let (mut target, settings) = (EntityId::NONE, Rc::clone(&self.world.parts[part].settings));
            let declared = self.world.parts[part].declared.as_ref();
            let (info, more) = declared.map(|declared| (Rc::clone(&declared.info), declared.settings.clone())).unzip();
            let info = info.as_deref().unwrap_or(&registry.kinds()[self.world.parts[part].kind].info);
            for (field, value) in info.settings.iter().zip(settings.iter().chain(more.iter().flatten())) {
                let names = match value {
                    Value::Entity(entity) => {
                        target = entity.or(self.world.parts[part].entity);
                        continue;
                    }
                    Value::List(values) => values.as_slice(),
                    single => std::slice::from_ref(single),
                };
                for name in names.iter().filter_map(Value::text).filter(|name| !name.is_empty()) {
                    let target = target.or(self.world.parts[part].entity);
                    let fault = match field.kind {
                        FieldKind::Scene => self.scene_path(name, outside).err(),
                        _ => self.fault_in_name(field, name, target),
                    };
                    let doubt = || Some((Severity::WARNING, self.unknown_key(field, name, target)?));
                    let remark = fault.map(|cause| (Severity::ERROR, cause)).or_else(doubt);
                    let remark = remark.map(|(severity, cause)| self.remark(part, severity, &field.key, &cause));
                    self.world.parts[part].remarks.extend(remark);
                }
            }
        }
    }

    /// Says so if an output such as `Grade:First Light` has values, but none for that name.
    fn unknown_key(&self, field: &FieldInfo, name: &str, target: EntityId) -> Option<String> {
        let (output, key) = name.split_once(':').filter(|_| field.kind == FieldKind::Output)?;
        let pairs = self.world.named_values(self.world.node(target)?, output, &self.registry)?;
        let keys = pairs.iter().filter_map(|[key, _]| key.text());
        find_named(keys, |key| key, &format!("{output} for"), key).err().filter(|_| !pairs.is_empty())
    }

    fn fault_in_name(&self, field: &FieldInfo, name: &str, target: EntityId) -> Option<String> {
        let infos = || Some(self.infos(target)?.map(|(_, info)| info));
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
