//! How far some times lie from a song's attacks.

use beatwright_time::{Micros, SongTime};

use super::curve::{mean, vertex};
use super::{LAG, Rhythm};

/// Shifts are tried up to this many milliseconds each way, so many apart.
const FURTHEST: i32 = 250;
const STEP: i32 = 2;
/// Music repeats, so a shift by a whole note fits about as well. The furthest has to fit this much better than none.
const RELUCTANCE: f32 = 0.3;
/// More times than this tell no more.
const MOST_TIMES: usize = 1500;
const LEAST_TIMES: usize = 4;
/// The best shift has to stand this many standard errors above what any times would find.
const LEAST_CERTAINTY: f32 = 3.5;

/// Where some times lie against a song's attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alignment {
    /// How much later than the attacks they are, on the whole.
    pub lateness: Micros,
    /// How much later the last third of them is than the first, if both follow the song.
    pub drift: Option<Micros>,
}

impl Rhythm {
    /// Compares times, in rising order, with the attacks. `None` if no shift of up to 250 ms puts them on attacks.
    pub fn alignment(&self, times: &[SongTime]) -> Option<Alignment> {
        let heard = times.iter().map(|time| time.seconds() + LAG).filter(|time| (0.0..self.seconds()).contains(time));
        let times: Vec<_> = heard.step_by(times.len().div_ceil(MOST_TIMES).max(1)).collect();
        let third = times.len() / 3;
        let whole = self.lateness(&times, 0.0);
        let [early, late] =
            [&times[..third], &times[times.len() - third..]].map(|times| self.lateness(times, whole.unwrap_or(0.0)));
        let drift = early.zip(late).map(|(early, late)| Micros::from_seconds(late - early));
        Some(Alignment { lateness: Micros::from_seconds(whole?), drift })
    }

    /// In seconds. Of shifts that fit alike, it is the one nearest `expected`.
    fn lateness(&self, times: &[f64], expected: f64) -> Option<f64> {
        if times.len() < LEAST_TIMES || !self.has_attacks() {
            return None;
        }
        let shifts: Vec<_> =
            (-FURTHEST..=FURTHEST).step_by(STEP as usize).map(|shift| f64::from(shift) / 1000.0).collect();
        let fits: Vec<_> =
            shifts.iter().map(|shift| mean(times.iter().map(|time| self.onsets.at(time - shift)))).collect();
        let distance = |index: usize| ((shifts[index] - expected).abs() * 1000.0) as f32 / FURTHEST as f32;
        let appeal = |index: usize| fits[index] / (1.0 + RELUCTANCE * distance(index));
        let is_peak = |&index: &usize| fits[index] >= fits[index - 1].max(fits[index + 1]);
        let best = (1..fits.len() - 1).filter(is_peak).max_by(|&one, &other| appeal(one).total_cmp(&appeal(other)))?;
        let top = shifts[best] + vertex([fits[best - 1], fits[best], fits[best + 1]]) * f64::from(STEP) / 1000.0;
        (fits[best] > LEAST_CERTAINTY * self.spread / (times.len() as f32).sqrt()).then_some(top)
    }
}
