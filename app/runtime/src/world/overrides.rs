//! The values that play has given settings in place of the scene's. They are never saved.

use std::rc::Rc;

use beatwright_plugin::{EntityId, FieldInfo, Value};
use foldhash::HashMap;

use super::{Part, handle};
use crate::Kind;

#[derive(Clone, Default)]
pub(crate) struct Overrides(HashMap<EntityId, Vec<(Key, Value)>>);

/// Made of names, not positions, since a schema can change under a running game.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key(EntityId, EntityId);

impl Key {
    /// Those of a kind's settings, in order.
    pub fn all_of(kind: &Kind) -> Vec<Self> {
        kind.info.settings.iter().map(|field| Self::of(kind, field)).collect()
    }

    fn of(kind: &Kind, field: &FieldInfo) -> Self {
        Self(handle(&kind.key), handle(&field.key))
    }
}

impl Overrides {
    pub fn get(&self, entity: EntityId, kind: &Kind, field: &FieldInfo) -> Option<&Value> {
        let (values, key) = (self.0.get(&entity)?, Key::of(kind, field));
        values.iter().find(|(other, _)| *other == key).map(|(_, value)| value)
    }

    /// With `None`, the setting follows the scene again.
    pub fn set(&mut self, entity: EntityId, kind: &Kind, field: &FieldInfo, value: Option<Value>) {
        let (values, key) = (self.0.entry(entity).or_default(), Key::of(kind, field));
        values.retain(|(other, _)| *other != key);
        values.extend(value.map(|value| (key, value)));
    }

    /// Gives a part that has just been made its overrides. `keys` are those of its kind.
    pub(super) fn apply(&self, part: &mut Part, keys: &[Key]) {
        for (key, value) in self.0.get(&part.entity).into_iter().flatten() {
            if let Some(position) = keys.iter().position(|other| other == key) {
                Rc::make_mut(&mut part.settings)[position] = value.clone();
            }
        }
    }

    pub(super) fn keep_only(&mut self, exists: impl Fn(EntityId) -> bool) {
        self.0.retain(|entity, _| exists(*entity));
    }
}
