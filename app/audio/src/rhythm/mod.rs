//! A song's attacks, and what follows from them: its tempo, its first beat, and how well a chart fits it.

mod alignment;
mod curve;
mod hearing;
mod phase;
mod pulse;
mod tempo;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use beatwright_time::{Micros, SongTime};

pub use self::alignment::Alignment;
use self::curve::{Curve, RATE, mean};
use self::hearing::Heard;
pub use self::tempo::Candidate;
use crate::Sound;

const TEMPOS: RangeInclusive<f64> = 60.0..=260.0;
/// The curves peak on a click, and about 4 ms after a drum begins. This many seconds lies between.
const LAG: f64 = 0.002;
/// An onset stands out from what lies within this many seconds of it.
const SURROUNDINGS: f64 = 0.25;
/// An onset this strong is clearly heard. The wavering of a held sound stays below it.
const CLEAR_ONSET: f32 = 0.03;
/// So many points of clear onsets make about three attacks.
const LEAST_CLEAR_POINTS: usize = 10;
/// The music has begun once it reaches this share of its mean level.
const OPENING_LEVEL: f32 = 0.15;

/// When something new sounds in a song.
pub struct Rhythm {
    heard: Heard,
    /// The rises of all registers, less those around them.
    onsets: Curve,
    /// The standard deviation of those.
    spread: f32,
    clear_points: usize,
}

/// The start of a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    /// How much it stands out, in standard deviations of the song's onsets.
    pub strength: f32,
    /// Near 0 for a kick drum, and near 1 for a cymbal.
    pub brightness: f32,
}

impl Rhythm {
    /// Reads the whole song, which is work for a job.
    pub fn of(sound: &Sound) -> Self {
        let heard = Heard::of(sound);
        let onsets = Curve::mean_of(&heard.rises).relief(SURROUNDINGS);
        let spread = mean(onsets.0.iter().map(|onset| onset * onset)).sqrt();
        let clear_points = onsets.0.iter().filter(|&&onset| onset >= CLEAR_ONSET).count();
        Self { heard, onsets, spread, clear_points }
    }

    /// The strongest clear attack within `reach` of a time.
    pub fn attack_near(&self, time: SongTime, reach: Micros) -> Option<Attack> {
        let [first, last] = [time - reach, time + reach].map(|time| ((time.seconds() + LAG) * RATE).round() as i64);
        let onset =
            |point: i64| usize::try_from(point).ok().and_then(|point| self.onsets.0.get(point)).map_or(0.0, |at| *at);
        let is_peak = |&point: &i64| onset(point) >= CLEAR_ONSET.max(onset(point - 1)).max(onset(point + 1));
        let top = (first..=last).filter(is_peak).max_by(|&one, &other| onset(one).total_cmp(&onset(other)))?;
        Some(Attack { strength: onset(top) / self.spread, brightness: self.heard.brightness.0[top as usize] })
    }

    fn seconds(&self) -> f64 {
        self.onsets.0.len() as f64 / RATE
    }

    fn has_attacks(&self) -> bool {
        self.clear_points >= LEAST_CLEAR_POINTS
    }

    /// When the music begins, in seconds.
    fn opening(&self) -> f64 {
        let levels = Curve::mean_of(&self.heard.levels).0;
        let least = OPENING_LEVEL * mean(levels.iter().copied());
        levels.iter().position(|&level| level > least).unwrap_or(0) as f64 / RATE
    }
}
