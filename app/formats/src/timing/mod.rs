//! Between other formats' ways of keeping time and ours.

mod measured;
mod ticks;

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

pub(crate) use measured::{TimedNote, TimingPoint, chart_in_time, map_through_beats, on_one_map};
pub(crate) use ticks::{Grid, Gridded, TickNote};

use crate::Remark;

/// The tempo at which a warp's beats go by: 60 nanoseconds each.
pub(crate) const WARP_TEMPO: f64 = *TempoMap::TEMPOS.end();
/// A delay is a stop this part of a beat early, since a note on a stop's own beat comes before the rest.
pub(crate) const DELAY_DIVISION: i64 = 192;

/// For a denominator that is known not to be 0.
pub(crate) fn fraction(numerator: i64, denominator: i64) -> Fraction {
    Fraction::new(numerator, denominator).unwrap_or_default()
}

/// A sum that is exact where 64 bits allow, and otherwise within a millionth.
pub(crate) fn plus(one: Fraction, other: Fraction) -> Fraction {
    one.checked_add(other).unwrap_or_else(|| nearest(one.to_f64() + other.to_f64(), 1_000_000))
}

pub(crate) fn minus(one: Fraction, other: Fraction) -> Fraction {
    plus(one, -other)
}

/// The nearest multiple of one part in `division`.
pub(crate) fn nearest(number: f64, division: i64) -> Fraction {
    fraction((number * division as f64).round() as i64, division)
}

/// A metre as a time signature: how many notes, and the power of 2 that they divide a whole note by.
pub(crate) fn signature(metre: Fraction) -> Option<(u8, u8)> {
    (2..=7).find_map(|power| {
        let count = metre.checked_mul(fraction(1 << power, 4))?.to_integer()?;
        Some((u8::try_from(count).ok()?, power))
    })
}

/// A tempo map that is being gathered. On one beat, what is said later replaces what was said before.
#[derive(Default)]
pub(crate) struct Changes(BTreeMap<Fraction, TempoChange>);

impl Changes {
    /// Starting with a tempo.
    pub fn from_tempo(tempo: f64) -> Self {
        let mut changes = Self::default();
        changes.at(Fraction::ZERO).tempo = Some(tempo);
        changes
    }

    pub fn at(&mut self, beat: Fraction) -> &mut TempoChange {
        self.0.entry(beat).or_insert(TempoChange { beat, ..TempoChange::default() })
    }

    /// The map, without what changes nothing.
    pub fn finish(self, first_beat: SongTime) -> Result<Arc<TempoMap>, Remark> {
        let (mut tempo, mut metre, mut bar_line) = (None, Fraction::from(4), Fraction::ZERO);
        let mut changes: Vec<_> = self.0.into_values().collect();
        changes.retain_mut(|change| {
            change.tempo = change.tempo.filter(|new| tempo.replace(*new) != Some(*new));
            let is_on_bar_line = || minus(change.beat, bar_line).checked_div(metre).and_then(Fraction::to_integer);
            change.metre = change.metre.filter(|new| *new != metre || is_on_bar_line().is_none());
            if let Some(new) = change.metre {
                (metre, bar_line) = (new, change.beat);
            }
            change.tempo.is_some() || change.metre.is_some() || change.stop != Micros::ZERO
        });
        TempoMap::new(first_beat, &changes).map(Arc::new).map_err(|error| {
            let beat = changes.get(error.change).map(|change| change.beat).unwrap_or_default();
            Remark::whole(format!("on beat {beat}, {error}"))
        })
    }
}
