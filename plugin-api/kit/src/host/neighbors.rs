//! Other components' messages, actions, outputs and settings.

use beatwright_plugin::abi::NeighborHost;
use beatwright_plugin::time::GameTime;
use beatwright_plugin::{EntityId, Message, Value};

use super::list;
use crate::Called;
use crate::world::{SUBJECT, World};

impl NeighborHost for World {
    fn send(&mut self, from: EntityId, name: &str, data: &Value, time: GameTime) {
        if self.may_change && !name.is_empty() {
            self.effects.sent.push(Message { time, name: name.into(), from, data: data.clone() });
        }
    }

    fn call(&mut self, _: EntityId, to: EntityId, action: &str, argument: &Value) {
        if self.may_change {
            self.effects.called.push(Called { entity: to, action: action.into(), argument: argument.clone() });
        }
    }

    fn has_action(&mut self, entity: EntityId, action: &str) -> bool {
        self.entity(entity).is_some() && (entity != SUBJECT || self.info.actions.iter().any(|own| own.name == action))
    }

    fn output(&mut self, entity: EntityId, name: &str) -> Value {
        let found = self.entity(entity).and_then(|entity| entity.outputs.iter().find(|(known, _)| known == name));
        found.map_or(Value::Empty, |(_, value)| value.clone())
    }

    fn entities_with(&mut self, root: EntityId, output: &str) -> Value {
        let having = self.family(root).filter(|(_, entity)| entity.outputs.iter().any(|(name, _)| name == output));
        list(having.map(|(id, _)| id))
    }

    fn components(&mut self, entity: EntityId) -> Value {
        let own = serde_json::to_string(&self.info).ok().filter(|_| entity == SUBJECT);
        self.entity(entity).map_or(Value::Empty, |_| list(own.into_iter()))
    }

    // A rig has one component and no scene file.
    fn copies(&mut self, _: &str) -> Value {
        Value::Empty
    }

    fn charts(&mut self) -> Value {
        Value::Empty
    }

    fn find_setting(&mut self, entity: EntityId, _: &str, name: &str) -> Value {
        let position = self.entity(entity).and_then(|entity| entity.settings.iter().position(|each| each.name == name));
        position.map_or_else(|| format!("there is no setting \"{name}\"").into(), |position| (position as i64).into())
    }

    fn setting_info(&mut self, entity: EntityId, setting: u32) -> Value {
        let own = self.info.settings.get(setting as usize).filter(|_| entity == SUBJECT);
        own.and_then(|field| serde_json::to_string(field).ok()).map_or(Value::Empty, Value::Text)
    }

    fn setting(&mut self, entity: EntityId, setting: u32, authored: bool) -> Value {
        let setting = self.entity(entity).and_then(|entity| entity.settings.get(setting as usize));
        setting.map_or(Value::Empty, |setting| if authored { &setting.authored } else { setting.value() }.clone())
    }

    fn override_setting(&mut self, entity: EntityId, setting: u32, value: &Value) -> Value {
        if let Some(setting) = self.entity_mut(entity).and_then(|entity| entity.settings.get_mut(setting as usize)) {
            setting.overridden = value.clone();
            self.needs_preparing |= entity == SUBJECT;
        }
        Value::Empty
    }

    fn scene_settings(&mut self, _: &str, _: &str) -> Value {
        Value::Empty
    }
}
