//! Components that add to their kind's schema as they are prepared, as scripts do.

use std::rc::Rc;

use beatwright_plugin::{ComponentInfo, Declaration, FieldInfo};
use beatwright_project::alike;

use super::Call;
use crate::facts::Question;

use crate::settings::accept_override;
use crate::world::{Declared, handle, with_own_references};
use crate::{Game, Kind, Printed};

fn extended(kind: &Kind, declaration: &str) -> Result<ComponentInfo, String> {
    if !kind.info.declares {
        return Err("it declares fields of its own, but its kind does not say that it does".into());
    }
    let Declaration { settings, outputs, actions } =
        serde_json::from_str(declaration).map_err(|error| format!("its declaration cannot be read: {error}"))?;
    let mut info = kind.info.clone();
    let add = |fields: &mut Vec<FieldInfo>, more: Vec<FieldInfo>, what: &str| {
        more.into_iter().try_for_each(|field| match fields.iter().any(|other| alike(&other.key, &field.key)) {
            true => Err(format!("it has the {what} \"{}\" twice", field.name)),
            false => {
                fields.push(field);
                Ok(())
            }
        })
    };
    add(&mut info.settings, settings, "setting")?;
    add(&mut info.outputs, outputs, "output")?;
    info.actions.extend(actions);
    Ok(info)
}

impl Call<'_, '_> {
    pub(super) fn add_to_schema(&mut self, part: usize, declaration: &str) -> Result<(), String> {
        let (registry, key) = (Rc::clone(&self.shared.registry), (self.kind, declaration.to_owned()));
        let (kind, declarations) = (&registry.kinds()[self.kind], &mut self.shared.world.declarations);
        let info = match declarations.get(&key) {
            Some(info) => Rc::clone(info),
            None => Rc::clone(declarations.entry(key).or_insert(Rc::new(extended(kind, declaration)?))),
        };
        let (world, first) = (&mut self.shared.world, kind.info.settings.len());
        let (entity, node) = (world.parts[part].entity, &world.nodes[world.parts[part].node]);
        let (place, copy) = ((node.source, world.parts[part].component), node.copy.clone());
        // Set aside, since working a formula out needs the rest of the game.
        let blueprint = std::mem::take(&mut world.blueprint);
        let mut calculate = |formula: &str| self.ask(Question::Formula(formula.into())).outcome();
        let (mut authored, remarks) = blueprint.declared_settings(place, &info, first, &mut calculate);
        if let Some(copy) = copy {
            authored.iter_mut().for_each(|value| *value = with_own_references(&blueprint, &copy, value));
        }
        self.shared.world.blueprint = blueprint;
        remarks.into_iter().for_each(|remark| self.keep_remark(part, remark));
        let settings = info.settings[first..].iter().zip(&authored).map(|(field, authored)| {
            let overridden = self.shared.state.population.overrides.get(entity, kind, field);
            overridden.and_then(|value| accept_override(field, value).ok()).unwrap_or_else(|| authored.clone())
        });
        let outputs = info.outputs[kind.info.outputs.len()..].iter().map(|output| output.default.clone()).collect();
        let declared = Declared { settings: settings.collect(), authored, outputs, info };
        self.shared.world.parts[part].declared = Some(Box::new(declared));
        Ok(())
    }
}

impl Game {
    /// The schema of a component of the entity with this id, by the component's key, with what it has declared.
    pub fn info(&self, entity: &str, component: &str) -> Option<&ComponentInfo> {
        let kind = self.registry().position(component).ok()?;
        self.shared.infos(handle(entity))?.find(|(other, _)| *other == kind).map(|(_, info)| info)
    }

    /// The lines that components have printed since this was last asked.
    pub fn take_printed(&mut self) -> &[Printed] {
        let printed = &self.shared.log.printed;
        &printed[std::mem::replace(&mut self.shared.printed_shown, printed.len()).min(printed.len())..]
    }
}
