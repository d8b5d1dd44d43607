//! One difficulty of a chart, timed and sorted into its lanes.

use std::ops::Range;

use beatwright_notes::Chart;
use beatwright_plugin::time::{Micros, SongTime, TempoMap};
use serde::{Deserialize, Serialize};

/// The song waits for notes that come before it, back to here.
pub const EARLIEST_NOTE: SongTime = SongTime(Micros::from_millis(-30_000));

/// A note, by where it is in the song.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedNote {
    pub time: SongTime,
    /// Where a hold ends.
    pub end: Option<SongTime>,
    /// Its row in the table.
    pub row: usize,
}

impl TimedNote {
    pub fn last_moment(&self) -> SongTime {
        self.end.unwrap_or(self.time)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Each lane's notes, in order, no two at one moment.
    pub lanes: Vec<Vec<TimedNote>>,
    /// Where the last note ends.
    pub end: SongTime,
    longest_hold: Micros,
}

impl Track {
    /// The notes of a difficulty that lie in these lanes. Two at one moment of a lane become one.
    pub fn new(chart: &Chart, difficulty: &str, lane_count: usize, map: &TempoMap) -> Self {
        let mut lanes = vec![Vec::<TimedNote>::new(); lane_count];
        for note in chart.notes_in(difficulty) {
            let Some(lane) = note.lane_among(lane_count).map(|lane| &mut lanes[lane]) else { continue };
            let timed =
                TimedNote { time: map.time_of(note.beat), end: note.end.map(|end| map.time_of(end)), row: note.row };
            match lane.last_mut().filter(|last| last.time == timed.time) {
                None if timed.time < EARLIEST_NOTE => {}
                None => lane.push(timed),
                Some(last) => last.end = last.end.max(timed.end),
            }
        }
        Self::of(lanes)
    }

    pub fn of(lanes: Vec<Vec<TimedNote>>) -> Self {
        let notes = || lanes.iter().flatten();
        let end = notes().map(TimedNote::last_moment).max().unwrap_or_default();
        let longest_hold = notes().map(|note| note.last_moment() - note.time).max().unwrap_or_default();
        Self { lanes, end, longest_hold }
    }

    /// Where the first note is, or 0 if there is none.
    pub fn start(&self) -> SongTime {
        self.lanes.iter().filter_map(|lane| lane.first()).map(|note| note.time).min().unwrap_or_default()
    }

    pub fn note_count(&self) -> usize {
        self.lanes.iter().map(Vec::len).sum()
    }

    /// A lane's notes that start after a moment.
    pub fn after(&self, lane: usize, moment: SongTime) -> &[TimedNote] {
        let notes = self.lanes.get(lane).map_or(&[][..], Vec::as_slice);
        &notes[notes.partition_point(|note| note.time <= moment)..]
    }

    /// A lane's note that starts at exactly this moment.
    pub fn at(&self, lane: usize, moment: SongTime) -> Option<&TimedNote> {
        self.after(lane, moment - Micros(1)).first().filter(|note| note.time == moment)
    }

    /// Of a lane's notes that start after `done`, those of which some part lies in a span.
    pub fn within(&self, lane: usize, done: SongTime, span: Range<SongTime>) -> impl Iterator<Item = &TimedNote> {
        let candidates = self.after(lane, done.max(span.start - self.longest_hold)).iter();
        candidates.take_while(move |note| note.time < span.end).filter(move |note| note.last_moment() >= span.start)
    }
}
