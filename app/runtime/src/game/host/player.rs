//! The player's save data, settings, input and timing.

use beatwright_plugin::abi::{MusicHost, Phase, PlayerHost};
use beatwright_plugin::{InputEvent, Value};
use beatwright_project::PlayerSetting;
use beatwright_time::{GameTime, Micros, SongTime};

use super::Call;
use crate::facts::{Fact, Question};
use crate::{NoteMark, Timing};

impl PlayerHost for Call<'_, '_> {
    fn saved(&mut self, key: &str) -> Value {
        self.ask_value(Question::Saved(key.into()))
    }

    fn save(&mut self, key: &str, value: &Value) {
        let has_room = self.shared.replaying || self.outside.saves.admits(key, value);
        if has_room && self.overwrite(Question::Saved(key.into()), value) {
            self.outside.saves.set(key, value.clone());
        }
    }

    fn player_setting(&mut self, name: &str) -> Value {
        PlayerSetting::named(name).map_or(Value::Empty, |setting| self.shared.player_setting(setting).into())
    }

    fn set_player_setting(&mut self, name: &str, value: f64) {
        let Ok(setting) = PlayerSetting::named(name) else { return };
        if self.overwrite(Question::Setting(setting), &setting.nearest(value).into()) {
            self.outside.saves.set_setting(setting, value);
        }
    }

    fn prompt(&mut self, action: &str) -> Value {
        let bindings = self.shared.bindings();
        let bound = bindings.iter().find(|(name, _)| name == action);
        bound.map_or(Value::Empty, |(_, controls)| self.shared.state.hands.prompt(controls).into())
    }

    fn typed(&mut self) -> Value {
        if self.may_change() { self.shared.post.typed.as_str().into() } else { Value::Empty }
    }

    fn copy_text(&mut self, text: &str) {
        if self.may_change() && !self.shared.replaying {
            self.shared.post.copied = Some(text.into());
        }
    }

    fn plan_input(&mut self, event: &InputEvent) {
        if self.phase == Phase::PLAN {
            self.shared.planned.push(event.clone());
        }
    }

    fn record_timing(&mut self, time: GameTime, error: Micros) {
        if self.may_change() {
            let (position, audio_offset) = (self.music().position_at(time), self.shared.state.times.audio_offset);
            self.shared.log.timings.push(Timing { time, position, error, audio_offset });
        }
    }

    fn recent_timings(&mut self, since: GameTime) -> Value {
        let timings = &self.shared.log.timings;
        let recent = &timings[timings.iter().rposition(|timing| timing.time < since).map_or(0, |older| older + 1)..];
        Value::List(recent.iter().flat_map(|timing| [timing.time.0.0.into(), timing.error.0.into()]).collect())
    }

    fn mark_note(&mut self, position: SongTime, lane: u32, error: &Value) {
        if self.may_change() {
            self.shared.log.marks.push(NoteMark { position, lane, error: error.integer().map(Micros) });
        }
    }
}

impl Call<'_, '_> {
    /// Changes an answer from within the game. Returns whether the outside is to be told as well.
    fn overwrite(&mut self, question: Question, value: &Value) -> bool {
        if !self.may_change() || value.number().is_some_and(|number| !number.is_finite()) {
            return false;
        }
        let fact = Fact::Value(value.clone());
        self.shared.needs_preparing |= self.shared.state.shelf.insert(question, fact.clone()) != Some(fact);
        !self.shared.replaying
    }
}
