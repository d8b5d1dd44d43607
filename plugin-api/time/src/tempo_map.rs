//! Where each beat of a song falls.

use serde::{Deserialize, Serialize};

use crate::{Fraction, Micros, SongTime};

/// What changes at one beat. Whatever is `None` carries on as before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TempoChange {
    /// Where it applies.
    pub beat: Fraction,
    /// Beats a minute from here on.
    pub tempo: Option<f64>,
    /// How long the count rests here. A note on this very beat comes before the rest.
    pub stop: Micros,
    /// Beats a bar from here on. A new bar starts here.
    pub metre: Option<Fraction>,
}

/// Why changes make no tempo map. `change` is the position in the list that was given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct TempoError {
    /// The change at fault.
    pub change: usize,
    /// What is wrong with it.
    pub cause: String,
}

/// A place in the bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarPosition {
    /// The bar, counting from 0 at beat 0.
    pub bar: i64,
    /// Beats since the bar began.
    pub beats_in: f64,
    /// How many beats the bar has.
    pub metre: f64,
}

/// A stretch of one tempo and one metre.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Section {
    beat: f64,
    /// Unrounded microseconds, so that thousands of changes add up no error.
    start: f64,
    stop: f64,
    tempo: f64,
    metre: f64,
    metre_beat: f64,
    metre_bar: i64,
}

impl Section {
    fn micros_at(&self, beat: f64) -> f64 {
        let rest = if beat > self.beat { self.stop } else { 0.0 };
        self.start + rest + (beat - self.beat) * 60e6 / self.tempo
    }
}

/// Turns beats into positions in a song and back, through tempo changes, stops and metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredMap")]
pub struct TempoMap {
    first_beat: SongTime,
    changes: Vec<TempoChange>,
    #[serde(skip)]
    sections: Vec<Section>,
}

#[derive(Deserialize)]
struct StoredMap {
    first_beat: SongTime,
    changes: Vec<TempoChange>,
}

impl TryFrom<StoredMap> for TempoMap {
    type Error = TempoError;
    fn try_from(stored: StoredMap) -> Result<Self, TempoError> {
        Self::new(stored.first_beat, &stored.changes)
    }
}

impl TempoMap {
    /// The tempos that a map may hold, in beats a minute.
    pub const TEMPOS: std::ops::RangeInclusive<f64> = 0.001..=1e9;

    /// A map whose beat 0 falls at `first_beat`. The changes may be in any order. The earliest tempo also applies before
    /// its beat, and the metre is 4 until one is given.
    pub fn new(first_beat: SongTime, changes: &[TempoChange]) -> Result<Self, TempoError> {
        let mut order: Vec<usize> = (0..changes.len()).collect();
        order.sort_by_key(|&index| changes[index].beat);
        let tempo = order.iter().find_map(|&index| changes[index].tempo);
        let tempo = tempo.ok_or_else(|| TempoError { change: 0, cause: "no row gives a tempo".into() })?;
        let start = first_beat.0.0 as f64;
        let mut sections =
            vec![Section { beat: 0.0, start, stop: 0.0, tempo, metre: 4.0, metre_beat: 0.0, metre_bar: 0 }];
        let mut merged: Vec<TempoChange> = Vec::new();
        for index in order {
            merge(&mut merged, changes[index]).map_err(|cause| TempoError { change: index, cause })?;
        }
        for change in &merged {
            let before = sections[sections.len() - 1];
            if change.beat == Fraction::ZERO {
                sections.clear();
            }
            sections.push(section_after(before, change));
        }
        Ok(Self { first_beat, changes: merged, sections })
    }

    /// One tempo and one metre throughout.
    pub fn steady(first_beat: SongTime, tempo: f64, metre: Fraction) -> Result<Self, TempoError> {
        Self::new(first_beat, &[TempoChange { tempo: Some(tempo), metre: Some(metre), ..TempoChange::default() }])
    }

    /// Where beat 0 falls.
    pub fn first_beat(&self) -> SongTime {
        self.first_beat
    }

    /// The changes in order, one a beat.
    pub fn changes(&self) -> &[TempoChange] {
        &self.changes
    }

    /// Where an exact beat falls, rounded to the microsecond.
    #[inline]
    pub fn time_of(&self, beat: Fraction) -> SongTime {
        self.time_at(beat.to_f64())
    }

    /// Where any beat falls, rounded to the microsecond.
    #[inline]
    pub fn time_at(&self, beat: f64) -> SongTime {
        // `round` is a call into the maths library on most processors, and this runs for every note after each edit.
        let micros = self.section_at(beat).micros_at(beat);
        SongTime(Micros((micros + 0.5_f64.copysign(micros)) as i64))
    }

    /// The count at a position, with its fraction. It is negative before the first beat, and rests during a stop.
    pub fn beats_at(&self, time: SongTime) -> f64 {
        let micros = time.0.0 as f64;
        let section =
            &self.sections[self.sections.partition_point(|section| section.start <= micros).saturating_sub(1)];
        let since = micros - section.start;
        let moving = if since < 0.0 { since } else { (since - section.stop).max(0.0) };
        section.beat + moving * section.tempo / 60e6
    }

    /// The last whole beat that falls at or before `time`, by the same rounding as [`Self::time_of`].
    pub fn whole_beat_at(&self, time: SongTime) -> i64 {
        let nearest = self.beats_at(time).round() as i64;
        if self.time_at(nearest as f64) <= time { nearest } else { nearest.saturating_sub(1) }
    }

    /// Beats a minute at a beat.
    pub fn tempo_at(&self, beat: f64) -> f64 {
        self.section_at(beat).tempo
    }

    /// Which bar a beat is in, and how far into it.
    pub fn bar_at(&self, beat: f64) -> BarPosition {
        let Section { metre, metre_beat, metre_bar, .. } = *self.section_at(beat);
        let bars = ((beat - metre_beat) / metre).floor();
        BarPosition { bar: metre_bar.saturating_add(bars as i64), beats_in: beat - metre_beat - bars * metre, metre }
    }

    fn section_at(&self, beat: f64) -> &Section {
        &self.sections[self.sections.partition_point(|section| section.beat <= beat).saturating_sub(1)]
    }
}

/// 120 beats a minute in 4/4, from the very start.
impl Default for TempoMap {
    fn default() -> Self {
        Self::steady(SongTime::ZERO, 120.0, Fraction::from(4)).expect("120 in 4/4 is a valid tempo")
    }
}

/// Appends a change, joining it to the last one when they share a beat.
fn merge(merged: &mut Vec<TempoChange>, change: TempoChange) -> Result<(), String> {
    let beat = change.beat;
    if beat < Fraction::ZERO {
        return Err(format!("beat {beat} is before the first beat, which is 0"));
    }
    if let Some(tempo) = change.tempo.filter(|tempo| !TempoMap::TEMPOS.contains(tempo)) {
        return Err(format!("{tempo} is no usable tempo; it must be above 0 and at most a billion"));
    }
    if let Some(metre) = change.metre.filter(|metre| metre.to_f64() < 1.0 / 64.0) {
        return Err(format!("a bar cannot have {metre} beats"));
    }
    if change.stop < Micros::ZERO {
        return Err(format!("a stop cannot last {} seconds", change.stop.seconds()));
    }
    match merged.last_mut().filter(|last| last.beat == beat) {
        None => merged.push(change),
        Some(last) => {
            let stop = |change: &TempoChange| Some(change.stop).filter(|stop| *stop > Micros::ZERO);
            last.tempo = agreed(last.tempo, change.tempo, "tempos", beat)?;
            last.metre = agreed(last.metre, change.metre, "metres", beat)?;
            last.stop = agreed(stop(last), stop(&change), "stops", beat)?.unwrap_or_default();
        }
    }
    Ok(())
}

fn agreed<T: PartialEq>(first: Option<T>, second: Option<T>, what: &str, beat: Fraction) -> Result<Option<T>, String> {
    match (first, second) {
        (Some(first), Some(second)) if first != second => Err(format!("beat {beat} has two different {what}")),
        (first, second) => Ok(first.or(second)),
    }
}

fn section_after(before: Section, change: &TempoChange) -> Section {
    let beat = change.beat.to_f64();
    let tempo = change.tempo.unwrap_or(before.tempo);
    let section = Section { beat, start: before.micros_at(beat), stop: change.stop.0 as f64, tempo, ..before };
    match change.metre {
        None => section,
        Some(metre) => {
            // A bar that the new metre cuts short still counts as one.
            let bars = ((beat - before.metre_beat) / before.metre - 1e-9).ceil() as i64;
            Section {
                metre: metre.to_f64(),
                metre_beat: beat,
                metre_bar: before.metre_bar.saturating_add(bars),
                ..section
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn tempo(beat: i64, tempo: f64) -> TempoChange {
        TempoChange { beat: beat.into(), tempo: Some(tempo), ..TempoChange::default() }
    }

    #[test]
    fn a_hold_across_a_tempo_change_ends_early() {
        let map = TempoMap::new(SongTime::ZERO, &[tempo(4, 240.0), tempo(0, 120.0)]).unwrap();
        assert_eq!([2, 6].map(|beat| map.time_of(beat.into()).seconds()), [1.0, 2.5]);
        assert_eq!(map.beats_at(SongTime::from_seconds(-1.0)), -2.0);
    }

    #[test]
    fn the_count_rests_during_a_stop_and_its_own_beat_comes_first() {
        let stop = TempoChange { beat: 2.into(), stop: Micros::from_millis(300), ..TempoChange::default() };
        let map = TempoMap::new(SongTime::from_seconds(0.1), &[tempo(0, 120.0), stop]).unwrap();
        assert_eq!([2, 3].map(|beat| map.time_of(beat.into()).seconds()), [1.1, 1.9]);
        assert_eq!([1.1, 1.25, 1.4, 1.65].map(|at| map.beats_at(SongTime::from_seconds(at))), [2.0, 2.0, 2.0, 2.5]);
    }

    #[test]
    fn a_new_metre_starts_a_new_bar() {
        let waltz = TempoChange { beat: 6.into(), metre: Some(3.into()), ..TempoChange::default() };
        let map = TempoMap::new(SongTime::ZERO, &[tempo(0, 120.0), waltz]).unwrap();
        assert_eq!([-1.0, 0.0, 5.0, 6.0, 8.5, 9.0].map(|beat| map.bar_at(beat).bar), [-1, 0, 1, 2, 2, 3]);
        assert_eq!(map.bar_at(8.5).beats_in, 2.5);
    }

    #[test]
    fn bad_changes_are_refused_by_position() {
        let fault = |changes: &[TempoChange]| TempoMap::new(SongTime::ZERO, changes).unwrap_err();
        assert_eq!(fault(&[tempo(0, 120.0), tempo(4, 0.0)]).change, 1);
        assert_eq!(fault(&[tempo(0, 120.0), tempo(4, f64::NAN)]).change, 1);
        assert_eq!(fault(&[tempo(0, 120.0), tempo(0, 90.0)]).cause, "beat 0 has two different tempos");
        assert_eq!(fault(&[]).cause, "no row gives a tempo");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn beats_and_times_agree(tempos in prop::collection::vec(30.0..400.0_f64, 1..20), beat in -10..200_i64) {
            let changes: Vec<_> = tempos.iter().zip(0..).map(|(&bpm, index)| tempo(index * 7, bpm)).collect();
            let map = TempoMap::new(SongTime::from_seconds(0.25), &changes).unwrap();
            let time = map.time_of(beat.into());
            prop_assert!((map.beats_at(time) - beat as f64).abs() < 1e-5);
            prop_assert_eq!(map.whole_beat_at(time), beat);
            prop_assert_eq!(map.whole_beat_at(time - Micros(1)), beat - 1);
        }
    }
}
