//! An action's sounds and messages.

use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{Context, Cue, STEPS_PER_SECOND, Value, Voice};
use serde::{Deserialize, Serialize};

use super::Actor;
use super::performing::Count;
use crate::data::{Moment, Occasion};
use crate::moveset::Move;

/// Sounds on the beat are sent to the mixer ahead of it, so that they start on its very sample.
#[derive(Default, Serialize, Deserialize)]
pub struct BeatSounds {
    /// Beats up to here have been seen to.
    until: GameTime,
    waiting: Vec<(GameTime, Voice)>,
}

impl BeatSounds {
    /// Keeps those of an action that is over from starting.
    pub fn call_off(&mut self, game: &Context<'_>) {
        self.waiting.drain(..).filter(|(at, _)| *at > game.now()).for_each(|(_, voice)| game.stop_sound(voice));
        self.until = GameTime::ZERO;
    }
}

impl Actor {
    fn set_off(&self, action: &Move, is_due: impl Fn(&Occasion) -> bool, with_sounds: bool, game: &Context<'_>) {
        let is_due = |occasion: &Occasion| is_due(occasion) && occasion.when.hold_in(self.body.facts(self.steering));
        for sound in action.sound.iter().filter(|sound| with_sounds && is_due(&sound.occasion)) {
            game.play_sound(&sound.file, Cue::now(sound.volume));
        }
        for message in action.message.iter().filter(|message| is_due(&message.occasion)) {
            let data =
                if message.value == 0.0 { Value::Empty } else { beatwright_plugin::Field::to_value(&message.value) };
            game.send(&message.send, data, game.now());
        }
    }

    pub(super) fn signal(&self, action: &Move, moment: Moment, game: &Context<'_>) {
        self.set_off(action, |occasion| occasion.on == moment, true, game);
    }

    pub(super) fn signal_frame(&self, action: &Move, frame: u32, game: &Context<'_>) {
        self.set_off(action, |occasion| occasion.on == Moment::Frame && occasion.frames.contains(frame), true, game);
    }

    pub(super) fn keep_the_beat(&mut self, action: &Move, count: Count, game: &Context<'_>) {
        if count.has_passed(1.0) {
            self.set_off(action, |occasion| occasion.on == Moment::Beat, false, game);
        }
        let mut sounds = action.sound.iter().filter(|sound| sound.occasion.on == Moment::Beat).peekable();
        if sounds.peek().is_none() {
            return;
        }
        let (music, earliest) = (game.music(), game.times().schedulable);
        // Two steps ahead, since the earliest moment does not move on by exactly one each time.
        let until = earliest + Micros::from_frames(2, STEPS_PER_SECOND);
        let from = std::mem::replace(&mut self.beat_sounds.until, until).max(earliest - Micros(1)).min(until);
        let [before, beat] = [from, until].map(|moment| self.map.whole_beat_at(music.position_at(moment)));
        if beat > before {
            let (at, facts) = (music.moment_of(self.map.time_of(beat.into())), self.body.facts(self.steering));
            let due = sounds.filter(|sound| sound.occasion.when.hold_in(facts));
            let started = due.map(|sound| (at, game.play_sound(&sound.file, Cue { at, ..Cue::now(sound.volume) })));
            self.beat_sounds.waiting = started.collect();
        }
    }
}
