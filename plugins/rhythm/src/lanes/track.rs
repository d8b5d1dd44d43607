//! One difficulty of a chart, timed and sorted into its lanes.

use beatwright_notes::{Chart, Fault};
use beatwright_plugin::time::{Micros, SongTime, TempoMap};
use serde::{Deserialize, Serialize};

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
    /// The notes of a difficulty that lie in these lanes, and those that were left out for lying on another.
    pub fn new(chart: &Chart, difficulty: &str, lane_count: usize, map: &TempoMap) -> (Self, Vec<Fault>) {
        let mut lanes = vec![Vec::<TimedNote>::new(); lane_count];
        let mut doubles = Vec::new();
        for note in chart.notes.iter().filter(|note| note.is_in(difficulty)) {
            let Some(lane) = usize::try_from(note.lane.saturating_sub(1)).ok().and_then(|lane| lanes.get_mut(lane))
            else {
                continue;
            };
            let timed =
                TimedNote { time: map.time_of(note.beat), end: note.end.map(|end| map.time_of(end)), row: note.row };
            match lane.last_mut().filter(|last| last.time == timed.time) {
                None => lane.push(timed),
                Some(last) => {
                    last.end = last.end.max(timed.end);
                    let cause =
                        format!("lane {} has another note on beat {}; they are played as one", note.lane, note.beat);
                    doubles.push(Fault { row: note.row, cause });
                }
            }
        }
        (Self::of(lanes), doubles)
    }

    pub fn of(lanes: Vec<Vec<TimedNote>>) -> Self {
        let notes = || lanes.iter().flatten();
        let end = notes().map(TimedNote::last_moment).max().unwrap_or_default();
        let longest_hold = notes().map(|note| note.last_moment() - note.time).max().unwrap_or_default();
        Self { lanes, end, longest_hold }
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

    /// A lane's notes of which some part lies between two moments.
    pub fn between(&self, lane: usize, from: SongTime, until: SongTime) -> impl Iterator<Item = &TimedNote> {
        let candidates = self.after(lane, from - self.longest_hold).iter().take_while(move |note| note.time <= until);
        candidates.filter(move |note| note.last_moment() >= from)
    }
}
