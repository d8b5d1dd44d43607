//! Reading and overriding any component's settings as the game runs.

use std::rc::Rc;

use beatwright_plugin::abi::{Frame, Phase};
use beatwright_plugin::{EntityId, Field, FieldInfo, FieldKind, Flag, Severity, Value};
use beatwright_project::find_named;

use crate::game::shared::{Request, Shared};
use crate::settings::accept_override;
use crate::{ENTITY_INFO, Game, Outside, beat_clock};

/// Stands where a kind would, for the settings that every entity has.
const TRANSFORM: usize = u16::MAX as usize;

/// A setting's number is its component's kind, then its position in the schema.
fn kind_and_position(number: u32) -> (usize, usize) {
    ((number >> 16) as usize, usize::from(number as u16))
}

/// Whether only its own component depends on it.
fn is_local(field: &FieldInfo) -> bool {
    use FieldKind::{Bool, Choice, Color, Font, Image, Integer, Number, Text, Vec2};
    matches!(field.kind, Bool | Integer | Number | Color | Vec2 | Choice | Text | Image | Font)
}

impl Shared {
    pub(super) fn find_setting(&self, entity: EntityId, component: &str, name: &str) -> Result<u32, String> {
        let infos = self.infos(entity).ok_or("there is no such entity")?.chain([(TRANSFORM, &*ENTITY_INFO)]);
        let only = match component {
            "" => None,
            _ => Some(find_named(infos.clone(), |(_, info)| &info.name, "component", component)?.0),
        };
        let fields = infos.filter(|(kind, _)| only.is_none_or(|only| only == *kind)).flat_map(|(kind, info)| {
            info.settings.iter().enumerate().map(move |(position, field)| ((kind << 16 | position) as u32, field))
        });
        Ok(find_named(fields, |(_, field)| &field.name, "setting", name)?.0)
    }

    pub(super) fn setting_info(&self, entity: EntityId, number: u32) -> Option<&FieldInfo> {
        let (kind, position) = kind_and_position(number);
        let mut infos = self.infos(entity)?.chain([(TRANSFORM, &*ENTITY_INFO)]);
        infos.find(|(other, _)| *other == kind)?.1.settings.get(position)
    }

    /// Each entity of the scene's file that has a component, followed by one of its settings. Both go by their keys.
    pub(super) fn scene_settings(&self, component: &str, setting: &str) -> Option<Vec<Value>> {
        let kind = self.registry.position(component).ok()?;
        let position = self.registry.kinds()[kind].info.settings.iter().position(|field| field.key == setting)?;
        let pairs = self.world.blueprint.designs.iter().filter_map(|design| {
            let value = &design.components.iter().find(|designed| designed.kind == kind)?.settings[position];
            let single = if matches!(value, Value::List(_)) { value.to_string().into() } else { value.clone() };
            Some([design.entity.into(), single])
        });
        Some(pairs.flatten().collect())
    }

    pub(super) fn setting(&self, entity: EntityId, number: u32, authored: bool) -> Option<Value> {
        let ((kind, position), Self { world, state, .. }) = (kind_and_position(number), self);
        if let Some(part) = world.part(entity, kind) {
            return world.parts[part].setting(position, authored).cloned();
        }
        let design = &world.blueprint.designs[state.population.source(world, entity)?];
        if kind == TRANSFORM {
            let pose = state.population.pose(world, entity)?;
            return Some(match ENTITY_INFO.settings.get(position)?.key.as_str() {
                _ if authored => design.settings[position].clone(),
                "position" => pose.position.into(),
                "rotation" => pose.rotation.to_value(),
                "scale" => pose.scale.into(),
                "layer" => state.population.layer(entity, design.layer).to_value(),
                _ => state.flags.is_hidden(entity, world.node(entity).is_some_and(|node| node.starts_hidden)).into(),
            });
        }
        // It has only just been spawned, so its original speaks for it.
        let original = &world.parts[world.part(design.entity, kind)?];
        let field = original.info(&self.registry).settings.get(position)?;
        let overridden = state.population.overrides.get(entity, &self.registry.kinds()[kind], field);
        overridden.filter(|_| !authored).or(original.setting(position, true)).cloned()
    }

    /// Aiming at something that has been despawned is part of play, so that is no error.
    pub(super) fn override_setting(&mut self, entity: EntityId, number: u32, value: &Value) -> Result<(), String> {
        let (kind, position) = kind_and_position(number);
        let accepted = |field: &FieldInfo| {
            let accepted = (*value != Value::Empty).then(|| accept_override(field, value)).transpose();
            accepted.map_err(|cause| format!("{}: {cause}", field.name))
        };
        if kind == TRANSFORM {
            let Some(field) = ENTITY_INFO.settings.get(position) else { return Ok(()) };
            self.override_placement(entity, &field.key, accepted(field)?.as_ref());
            return Ok(());
        }
        let Some(index) = self.world.part(entity, kind) else {
            let info = self.infos(entity).and_then(|mut infos| infos.find(|(other, _)| *other == kind));
            if let Some(field) = info.and_then(|(_, info)| info.settings.get(position)).cloned() {
                self.state.population.overrides.set(entity, &self.registry.kinds()[kind], &field, accepted(&field)?);
            }
            return Ok(());
        };
        let (part, kind) = (&mut self.world.parts[index], &self.registry.kinds()[kind]);
        let Some(field) = part.info(&self.registry).settings.get(position) else { return Ok(()) };
        let value = accepted(field)?;
        self.state.population.overrides.set(entity, kind, field, value.clone());
        let value = value.or_else(|| part.setting(position, true).cloned());
        let Some(value) = value.filter(|value| Some(value) != part.setting(position, false)) else { return Ok(()) };
        self.needs_preparing |= !is_local(field) || kind.key == beat_clock::KEY;
        match (position.checked_sub(part.settings.len()), &mut part.declared) {
            (Some(position), Some(declared)) => declared.settings[position] = value,
            _ => Rc::make_mut(&mut part.settings)[position] = value,
        }
        self.world.overridden.push((index, position));
        Ok(())
    }

    fn override_placement(&mut self, entity: EntityId, key: &str, value: Option<&Value>) {
        let Self { world, state, requests, .. } = self;
        if key == "hidden" {
            let starts_hidden = world.node(entity).is_some_and(|node| node.starts_hidden);
            let on = value.and_then(Field::from_value).unwrap_or(starts_hidden);
            return requests.push(Request::Flag {
                entity,
                flag: Flag::HIDDEN,
                on,
                time: state.times.now,
                keeper: None,
            });
        }
        state.population.place(world, entity, |moved| match key {
            "position" => moved.position = value.and_then(Field::from_value),
            "rotation" => moved.rotation = value.and_then(Field::from_value),
            "scale" => moved.scale = value.and_then(Field::from_value),
            _ => moved.layer = value.and_then(Field::from_value),
        });
    }
}

impl Game {
    /// Gives components the settings that the last call overrode, and prepares only those components again.
    pub(in crate::game) fn take_overrides(&mut self, outside: &mut Outside<'_>) {
        let mut changed = std::mem::take(&mut self.shared.world.overridden);
        if changed.is_empty() {
            return;
        }
        changed.sort_unstable();
        for &(index, position) in &changed {
            let (value, instance) = (self.shared.world.parts[index].settings.get(position), &mut self.instances[index]);
            if value.zip(instance.as_mut()).is_some_and(|(value, instance)| !instance.set(position, value)) {
                self.shared.disable(index, "its plugin refused the value that one of its settings was given");
            }
        }
        if self.shared.needs_preparing {
            return;
        }
        changed.dedup_by_key(|(index, _)| *index);
        // What it said of the scene stands. Whatever else it says now is about play.
        let set_aside = |&(index, _): &(usize, usize)| {
            let part = &mut self.shared.world.parts[index];
            part.is_prepared = false;
            (index, part.kind, std::mem::take(&mut part.remarks), std::mem::take(&mut part.offers))
        };
        let parts: Vec<_> = changed.iter().map(set_aside).collect();
        let frame = Frame { times: self.shared.state.times, ..Frame::default() };
        for of_a_kind in parts.chunk_by(|first, second| first.1 == second.1).rev() {
            self.run(of_a_kind[0].1, Phase::PREPARE, &frame, outside);
        }
        let mut needs_laying_out = false;
        for (index, _, remarks, offers) in parts {
            let part = &mut self.shared.world.parts[index];
            let mut said = std::mem::take(&mut part.remarks);
            said.retain(|remark| remark.problem.severity > Severity::NOTE && !remarks.contains(remark));
            (part.is_prepared, part.remarks, part.offers) = (true, remarks, offers);
            let node = &self.shared.world.nodes[part.node];
            needs_laying_out |= node.camera.is_some() || node.anchor.is_some();
            said.into_iter().for_each(|remark| self.shared.note_incident(remark));
        }
        if needs_laying_out {
            self.shared.world.lay_out();
        }
    }
}
