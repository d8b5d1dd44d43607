//! Giving each of the world's parts its component in a plugin, as parts come and go.

use std::rc::Rc;

use beatwright_plugin::abi::Instance;
use foldhash::HashMap;

use super::Game;
use crate::world::Part;

impl Game {
    /// Makes the entities that there now are. Components that are still there keep their state.
    pub(super) fn populate(&mut self) {
        self.shared.needs_populating = false;
        let mut parts = self.shared.world.populate(&mut self.shared.state.population);
        let mut instances = std::mem::take(&mut self.instances);
        let was_at: HashMap<_, _> = parts.iter().map(|part| (part.entity, part.kind)).zip(0..instances.len()).collect();
        for position in 0..self.shared.world.parts.len() {
            let Part { entity, kind, .. } = self.shared.world.parts[position];
            let before =
                was_at.get(&(entity, kind)).map(|&old| (std::mem::take(&mut parts[old]), instances[old].take()));
            self.add_instance(before);
        }
    }

    /// The same, when nothing but spawns and despawns has happened.
    pub(super) fn follow_population(&mut self) {
        self.shared.needs_populating = false;
        let mut instances = std::mem::take(&mut self.instances);
        self.instances.reserve(instances.len());
        for was_at in self.shared.world.follow_population(&mut self.shared.state.population) {
            match was_at {
                Some(old) => self.instances.push(instances[old].take()),
                None => self.add_instance(None),
            }
        }
    }

    /// For the next part, which has just been made: a new component, or the one that it had, with its present settings.
    fn add_instance(&mut self, before: Option<(Part, Option<Instance>)>) {
        let position = self.instances.len();
        let part = &mut self.shared.world.parts[position];
        let kind = &self.shared.registry.kinds()[part.kind];
        let (before, mut instance) = before.unwrap_or_else(|| {
            let outputs = kind.info.outputs.iter().map(|output| output.default.clone()).collect();
            (Part { outputs, ..Part::default() }, kind.code.create())
        });
        let Part { settings, outputs, is_prepared, remarks, offers, timeline, failed, .. } = before;
        *part = Part { outputs, is_prepared, remarks, offers, timeline, failed, ..std::mem::take(part) };
        let compared = if Rc::ptr_eq(&settings, &part.settings) { &[][..] } else { &part.settings };
        let mut changed = compared.iter().enumerate().filter(|&(index, value)| settings.get(index) != Some(value));
        let failure = match &mut instance {
            Some(instance) => changed.find(|&(index, value)| !instance.set(index, value)).map(|(index, _)| {
                format!("it could not take its setting {}: {}", kind.info.settings[index].name, instance.failure())
            }),
            None => Some(format!("it could not be made: {}", kind.code.failure())),
        };
        if let Some(cause) = failure.filter(|_| !failed) {
            self.shared.disable(position, &cause);
        }
        self.instances.push(instance);
    }
}
