//! One difficulty of a chart, timed and sorted into its lanes.

use std::ops::Range;

use beatwright_plugin::time::{Micros, SongTime, TempoMap};
use serde::{Deserialize, Serialize};

use crate::{Chart, Genre};

/// The song waits for notes that come before it, back to here.
pub const EARLIEST_NOTE: SongTime = SongTime(Micros::from_millis(-30_000));

/// A note, by where it is in the song.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedNote {
    /// When it is to be hit.
    pub time: SongTime,
    /// Where a hold ends.
    pub end: Option<SongTime>,
    /// Its lane, from 0.
    pub lane: usize,
    /// Its place among the genre's kinds.
    pub kind: usize,
    /// Its row in the table.
    pub row: usize,
}

impl TimedNote {
    /// The part to draw it as, by which level events find it.
    pub fn part(&self) -> u32 {
        self.row as u32 + 1
    }

    /// The end of its hold, or else its time.
    pub fn last_moment(&self) -> SongTime {
        self.end.unwrap_or(self.time)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Each lane's notes, in order, no two at one moment.
    pub lanes: Vec<Vec<TimedNote>>,
    /// The notes of the kinds that are not judged, in order.
    pub unjudged: Vec<TimedNote>,
    /// Where the last note ends.
    pub end: SongTime,
    longest_hold: Micros,
}

impl Track {
    /// The notes of a difficulty that a genre can play. Two at one moment of a lane become one.
    pub fn new(chart: &Chart, difficulty: &str, genre: &Genre, map: &TempoMap) -> Self {
        let (mut lanes, mut unjudged) = (vec![Vec::<TimedNote>::new(); genre.lanes.len()], Vec::new());
        for note in chart.notes_in(difficulty) {
            let (Some(lane), Ok(kind)) = (note.lane_among(lanes.len()), chart.kind_of(note, &genre.kinds)) else {
                continue;
            };
            let (time, end) = (map.time_of(note.beat), note.end.map(|end| map.time_of(end)));
            let is_judged = genre.kinds.get(kind).is_none_or(|kind| kind.is_judged);
            let notes = if is_judged { &mut lanes[lane] } else { &mut unjudged };
            match notes.last_mut().filter(|last| (last.time, last.lane) == (time, lane)) {
                None if time < EARLIEST_NOTE => {}
                None => notes.push(TimedNote { time, end, lane, kind, row: note.row }),
                Some(last) => last.end = last.end.max(end),
            }
        }
        Self::of(lanes, unjudged)
    }

    pub fn of(lanes: Vec<Vec<TimedNote>>, unjudged: Vec<TimedNote>) -> Self {
        let notes = || lanes.iter().flatten().chain(&unjudged);
        let end = notes().map(TimedNote::last_moment).max().unwrap_or_default();
        let longest_hold = notes().map(|note| note.last_moment() - note.time).max().unwrap_or_default();
        Self { lanes, unjudged, end, longest_hold }
    }

    /// Where the first note is, or 0 if there is none.
    pub fn start(&self) -> SongTime {
        let firsts = self.lanes.iter().chain([&self.unjudged]).filter_map(|notes| notes.first());
        firsts.map(|note| note.time).min().unwrap_or_default()
    }

    pub fn note_count(&self) -> usize {
        self.lanes.iter().map(Vec::len).sum::<usize>() + self.unjudged.len()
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
        self.overlapping(self.after(lane, done), span)
    }

    /// The notes that are not judged of which some part lies in a span.
    pub fn unjudged_within(&self, span: Range<SongTime>) -> impl Iterator<Item = &TimedNote> {
        self.overlapping(&self.unjudged, span)
    }

    fn overlapping<'a>(
        &self,
        notes: &'a [TimedNote],
        span: Range<SongTime>,
    ) -> impl Iterator<Item = &'a TimedNote> + use<'a> {
        let candidates = notes[notes.partition_point(|note| note.time + self.longest_hold < span.start)..].iter();
        candidates.take_while(move |note| note.time < span.end).filter(move |note| note.last_moment() >= span.start)
    }
}
