//! Running by time, or stepping to the beat as the player hears it.

use beatwright_plugin::time::{Micros, SongTime, TempoMap};
use beatwright_plugin::{Choice, Context, EntityId, STEPS_PER_SECOND};
use serde::{Deserialize, Serialize};

/// The length of one step.
pub const STEP_SECONDS: f64 = 1.0 / STEPS_PER_SECOND as f64;
/// Something that a beat shows or resumes starts a few steps after that beat, and should still step to it.
const GRACE: Micros = Micros::from_millis(55);
/// More ticks than this in one step come from a warp in the tempo map, and not from anything that is heard.
const MOST_TICKS: f64 = 16.0;
/// Keeps rounding from moving a tick that lies exactly on a step.
const SLACK: f64 = 1e-9;

/// So many seconds as whole steps, rounded up.
pub fn steps_in(seconds: f64) -> u32 {
    (seconds / STEP_SECONDS - SLACK).ceil() as u32
}

/// What a piece counts in.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Unit {
    /// Seconds for which it has been shown and not paused.
    #[default]
    Seconds,
    /// The music's beats as the player hears them. The first is 0.
    Beats,
    /// The music's bars likewise.
    Bars,
}

impl Unit {
    /// The tempo map to count by, while preparing.
    pub fn map(self, game: &Context<'_>) -> TempoMap {
        if self == Self::Seconds { TempoMap::default() } else { game.tempo(EntityId::NONE, "", "").map }
    }

    fn count_at(self, position: SongTime, map: &TempoMap) -> f64 {
        let beats = map.beats_at(position);
        if self == Self::Bars {
            let place = map.bar_at(beats);
            place.bar as f64 + place.beats_in / place.metre
        } else {
            beats
        }
    }
}

/// The part of the count that one step covers: after `from`, and up to `until`.
#[derive(Clone, Copy)]
pub struct Span {
    pub from: f64,
    pub until: f64,
    /// Whether the count has only now begun, or begun again with new music.
    pub is_fresh: bool,
}

impl Span {
    /// How many of the moments `start`, `start + every` and so on lie in it.
    pub fn ticks(self, start: f64, every: f64) -> usize {
        let passed = |count: f64| (((count - start) / every + SLACK).floor() + 1.0).max(0.0);
        (passed(self.until) - passed(self.from)).clamp(0.0, MOST_TICKS) as usize
    }
}

/// How far a piece has counted.
#[derive(Default, Serialize, Deserialize)]
pub struct Pacer {
    steps: u32,
    /// The serial number of the music that is being counted, and how far that has got.
    counted: Option<(u64, SongTime)>,
}

impl Pacer {
    /// Counts one step. The count never runs backwards, and skips what passed while the piece was not running.
    pub fn advance(&mut self, unit: Unit, map: &TempoMap, game: &Context<'_>) -> Span {
        let steps = f64::from(self.steps);
        self.steps += 1;
        if unit == Unit::Seconds {
            let from = if steps == 0.0 { -1e-6 } else { (steps - 1.0) * STEP_SECONDS };
            return Span { from, until: steps * STEP_SECONDS, is_fresh: steps == 0.0 };
        }
        let clock = game.clock(map);
        let (serial, heard) = (clock.music.serial, clock.heard(game.now()).position());
        let (from, until) = match self.counted {
            // Music that starts later in this same step would otherwise have its first beat counted twice.
            None => (heard - GRACE, heard - GRACE),
            Some((counting, until)) if counting == serial => (until.max(heard - GRACE), heard),
            Some(_) => ((clock.music.position - Micros(1)).max(heard - GRACE), heard),
        };
        let until = until.max(from);
        let is_fresh = self.counted.replace((serial, until)).is_none_or(|(counting, _)| counting != serial);
        Span { from: unit.count_at(from, map), until: unit.count_at(until, map), is_fresh }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tick_falls_in_exactly_one_step() {
        let span = |step: i32| {
            let until = f64::from(step) * STEP_SECONDS;
            Span { from: until - STEP_SECONDS, until, is_fresh: false }
        };
        let ticking: Vec<_> = (0..40).filter(|&step| span(step).ticks(0.2, 0.1) == 1).collect();
        assert_eq!(ticking, [12, 18, 24, 30, 36]);
        assert_eq!([0.0, 0.1, 0.101].map(steps_in), [0, 6, 7]);
    }
}
