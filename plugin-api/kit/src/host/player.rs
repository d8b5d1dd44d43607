//! The player's save data, settings, input and timing.

use beatwright_plugin::abi::PlayerHost;
use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{InputEvent, Value};

use super::list;
use crate::world::World;

impl PlayerHost for World {
    fn saved(&mut self, key: &str) -> Value {
        self.effects.saved.get(key).cloned().unwrap_or_default()
    }

    fn save(&mut self, key: &str, value: &Value) {
        if self.may_change {
            self.needs_preparing |= self.effects.saved.insert(key.into(), value.clone()).as_ref() != Some(value);
        }
    }

    fn player_setting(&mut self, name: &str) -> Value {
        self.player_settings.get(name).map_or(Value::Empty, |&value| value.into())
    }

    fn set_player_setting(&mut self, name: &str, value: f64) {
        if self.may_change {
            self.change_player_setting(name, value);
        }
    }

    fn prompt(&mut self, action: &str) -> Value {
        let action = self.input_actions.iter().find(|known| known.name == action);
        action.map_or(Value::Empty, |action| action.controls.first().cloned().unwrap_or_default().into())
    }

    // Nobody types in a rig.
    fn typed(&mut self) -> Value {
        Value::Empty
    }

    fn plan_input(&mut self, event: &InputEvent) {
        self.planned.push(event.clone());
    }

    fn record_timing(&mut self, time: GameTime, error: Micros) {
        if self.may_change {
            self.effects.timings.push((time, error));
        }
    }

    fn recent_timings(&mut self, since: GameTime) -> Value {
        let recent = self.effects.timings.iter().filter(|(time, _)| *time >= since);
        list(recent.flat_map(|(time, error)| [time.0.0, error.0]))
    }

    // These reach only the clipboard and the editor.
    fn copy_text(&mut self, _: &str) {}
    fn mark_note(&mut self, _: SongTime, _: u32, _: &Value) {}
}
