//! Which clicks and ticks go with a part of the song.

use std::ops::Range;

use beatwright_audio::SoundId;
use beatwright_time::{Fraction, Micros, SongTime};

use super::{ChartPanel, OpenChart, Switch};

const MOST_TICKS_A_FRAME: usize = 64;
/// Clear of the ids that games and auditions use.
pub(super) const CLICK: SoundId = SoundId(1 << 30);
pub(super) const TICK: SoundId = SoundId(1 << 30 | 1);

impl ChartPanel {
    /// Each tick and click between two positions, with its sound and its gain.
    pub(super) fn ticks(
        &self,
        open: &OpenChart,
        positions: &Range<SongTime>,
        take_from: Option<Fraction>,
    ) -> Vec<(SongTime, SoundId, f32)> {
        let (map, mut ticks) = (open.map(), Vec::new());
        let beats = map.whole_beat_at(positions.start - Micros(1)).saturating_add(1)
            ..=map.whole_beat_at(positions.end - Micros(1));
        for beat in beats.take(MOST_TICKS_A_FRAME).map(|beat| beat as f64) {
            let time = map.time_at(beat);
            // Where there is no song yet to get into time by, clicks count a take in.
            let counts_in =
                take_from.is_some_and(|from| beat < from.to_f64() && (beat < 0.0 || self.song.sound().is_none()));
            if counts_in || self.is_on(Switch::Metronome) || self.song.sound().is_none() {
                ticks.push((time, CLICK, if map.bar_at(beat).beats_in == 0.0 { 1.0 } else { 0.55 }));
            }
        }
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
