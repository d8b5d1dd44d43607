//! Which clicks and ticks go with a part of the song.

use std::ops::Range;

use beatwright_audio::SoundId;
use beatwright_time::{Fraction, Micros, SongTime, TempoMap};

use super::{ChartPanel, OpenChart, Switch};

const MOST_TICKS_A_FRAME: usize = 64;
/// Clear of the ids that games and auditions use.
pub(super) const CLICK: SoundId = SoundId(1 << 30);
pub(super) const TICK: SoundId = SoundId(1 << 30 | 1);

/// A click on each of a map's beats between two positions that is wanted, louder where a bar begins.
pub(super) fn clicks(
    map: &TempoMap,
    positions: &Range<SongTime>,
    is_wanted: impl Fn(f64) -> bool,
) -> impl Iterator<Item = (SongTime, SoundId, f32)> {
    let [before, last] = [positions.start, positions.end].map(|time| map.whole_beat_at(time - Micros(1)));
    let beats = (before.saturating_add(1)..=last).take(MOST_TICKS_A_FRAME).map(|beat| beat as f64);
    let click = |beat| (map.time_at(beat), CLICK, if map.bar_at(beat).beats_in == 0.0 { 1.0 } else { 0.55 });
    beats.filter(move |&beat| is_wanted(beat)).map(click)
}

impl ChartPanel {
    /// Each tick and click between two positions, with its sound and its gain.
    pub(super) fn ticks(
        &self,
        open: &OpenChart,
        positions: &Range<SongTime>,
        take_from: Option<Fraction>,
    ) -> Vec<(SongTime, SoundId, f32)> {
        // Where there is no song yet to get into time by, clicks count a take in.
        let counts_in = |beat: f64| take_from.is_some_and(|from| beat < from.to_f64() && beat < 0.0);
        let is_clicked = |beat| counts_in(beat) || self.is_on(Switch::Metronome) || self.song.sound().is_none();
        let mut ticks: Vec<_> = clicks(open.map(), positions, is_clicked).collect();
        if self.is_on(Switch::Ticks) && take_from.is_none() {
            let marks = open
                .strips
                .own
                .iter()
                .flat_map(|strip| strip.between(positions.start.seconds()..positions.end.seconds()));
            let times = marks.map(|mark| SongTime::from_seconds(mark.time)).filter(|time| positions.contains(time));
            ticks.extend(times.take(MOST_TICKS_A_FRAME).map(|time| (time, TICK, 1.0)));
        }
        ticks.sort_by_key(|&(time, sound, _)| (time, sound.0));
        ticks.dedup();
        ticks
    }
}
