//! A song and its charts, as every format is read into and written from.

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_plugin::editor::{ImportedChart, ImportedNote, ImportedSong};
use beatwright_time::{Fraction, Micros, SongTime, TempoMap};

use crate::mixdown::KeySounds;
use crate::text::one_line;
use crate::timing::plus;
use crate::{Remark, Remarks};

/// How many lanes a chart may have.
pub const MOST_LANES: u32 = 32;
pub(crate) const MOST_NOTES: usize = 1_000_000;
pub(crate) const MOST_CHARTS: usize = 256;
/// The same as the checks of a chart allow.
pub(crate) const LAST_BEAT: i64 = 1_000_000;
const LONGEST_HOURS: f64 = 24.0;

/// What one file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Song {
    /// Its title, or empty.
    pub title: String,
    /// Who made the music, or empty.
    pub artist: String,
    /// In the file's order.
    pub charts: Vec<Chart>,
    /// What was left out of them.
    pub remarks: Remarks,
    pub(crate) key_sounds: KeySounds,
}

/// One difficulty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// As the file names it. It may be empty, and need not be the only one of its name.
    pub difficulty: String,
    /// How many lanes it is played on.
    pub lanes: u32,
    /// Where its beats fall.
    pub map: Arc<TempoMap>,
    /// By beat, then lane.
    pub notes: Vec<Note>,
    /// The name of its song's file, or empty.
    pub audio: String,
    /// StepMania's step type, if it came with one.
    pub style: String,
}

/// A tap or a hold.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// When it is hit.
    pub start: Moment,
    /// When a hold ends.
    pub end: Option<Moment>,
    /// From 1.
    pub lane: u32,
    /// What a plugin's genre keeps in further columns.
    pub cells: BTreeMap<String, Value>,
}

/// A place in a song. In a format that counts milliseconds the time is the file's own, and the beat's time may differ
/// from it by the rounding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// On the chart's tempo map.
    pub beat: Fraction,
    /// From the start of the audio.
    pub time: SongTime,
}

impl Moment {
    /// Exactly on a beat.
    pub fn on(beat: Fraction, map: &TempoMap) -> Self {
        Self { beat, time: map.time_of(beat) }
    }
}

impl Note {
    /// An end that is not after the start makes it a tap.
    pub fn new(lane: u32, start: Moment, end: Option<Moment>) -> Self {
        let end = end.filter(|end| end.beat > start.beat || end.time > start.time);
        Self { start, end, lane, cells: BTreeMap::new() }
    }

    /// Exactly on its beats.
    pub fn on(lane: u32, beat: Fraction, end: Option<Fraction>, map: &TempoMap) -> Self {
        Self::new(lane, Moment::on(beat, map), end.map(|end| Moment::on(end, map)))
    }

    /// The end of its hold, or else its start.
    pub fn last(&self) -> Moment {
        self.end.unwrap_or(self.start)
    }
}

impl Chart {
    /// Has everything happen later by so much.
    pub(crate) fn delay(&mut self, by: Micros) {
        let moved = TempoMap::new(self.map.first_beat() + by, self.map.changes());
        self.map = Arc::new(moved.expect("the changes of a map make a map"));
        for moment in self.notes.iter_mut().flat_map(|note| [Some(&mut note.start), note.end.as_mut()]).flatten() {
            moment.time = moment.time + by;
        }
    }
}

impl Song {
    /// With these charts, once their notes are in order and found to be within the limits.
    pub fn of(title: &str, charts: Vec<Chart>, remarks: Remarks) -> Result<Self, Remark> {
        let mut song = Self { title: one_line(title).trim().into(), charts, remarks, ..Self::default() };
        check_counts(song.charts.len(), song.charts.iter().map(|chart| chart.notes.len()).sum())?;
        for chart in &mut song.charts {
            check_lanes(0, chart.lanes.into())?;
            chart.notes.sort_by_key(|note| (note.start.beat, note.lane));
            for note in &chart.notes {
                check_time(0, note.start.time.seconds())?;
                check_time(0, note.last().time.seconds())?;
                if note.last().beat.floor().abs() > LAST_BEAT {
                    return Err(Remark::whole(format!("a note is past the limit of {LAST_BEAT} beats")));
                }
                if !(1..=chart.lanes).contains(&note.lane) {
                    return Err(Remark::whole(format!("a note is in lane {} of {}", note.lane, chart.lanes)));
                }
            }
        }
        Ok(song)
    }

    pub(crate) fn by(self, artist: &str) -> Self {
        Self { artist: artist.trim().into(), ..self }
    }

    /// Keeps only one chart, counting from 1.
    pub fn keep_chart(&mut self, number: usize) -> Result<(), Remark> {
        let count = self.charts.len();
        if !(1..=count).contains(&number) {
            return Err(Remark::whole(format!("there is no chart {number}; it has {count}")));
        }
        self.charts = vec![self.charts.swap_remove(number - 1)];
        Ok(())
    }
}

/// What a plugin's importer has read.
impl TryFrom<ImportedSong> for Song {
    type Error = Remark;

    fn try_from(ImportedSong { title, audio, charts, warnings }: ImportedSong) -> Result<Self, Remark> {
        let mut remarks = Remarks::default();
        warnings.iter().for_each(|warning| remarks.add(0, warning));
        let chart = |ImportedChart { difficulty, lanes, tempo, notes }| {
            let note = |ImportedNote { beat, lane, length, cells }| Note {
                cells,
                ..Note::on(lane, beat, Some(plus(beat, length)), &tempo)
            };
            let notes = notes.into_iter().map(note).collect();
            Chart { difficulty, lanes, map: Arc::new(tempo), notes, audio: audio.clone(), style: String::new() }
        };
        Self::of(&title, charts.into_iter().map(chart).collect(), remarks)
    }
}

pub(crate) fn check_counts(charts: usize, notes: usize) -> Result<(), Remark> {
    match (charts, notes) {
        (_, notes) if notes > MOST_NOTES => Err(Remark::whole(format!("it is over the limit of {MOST_NOTES} notes"))),
        (charts, _) if charts > MOST_CHARTS => {
            Err(Remark::whole(format!("it is over the limit of {MOST_CHARTS} charts")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_lanes(line: usize, lanes: i64) -> Result<u32, Remark> {
    let within = u32::try_from(lanes).ok().filter(|lanes| (1..=MOST_LANES).contains(lanes));
    within.ok_or_else(|| Remark::at(line, format!("a chart has 1 to {MOST_LANES} lanes, not {lanes}")))
}

pub(crate) fn check_time(line: usize, seconds: f64) -> Result<SongTime, Remark> {
    match seconds.abs() <= LONGEST_HOURS * 3600.0 {
        true => Ok(SongTime::from_seconds(seconds)),
        false => Err(Remark::at(line, format!("a time of {seconds} s is past the limit of {LONGEST_HOURS} hours"))),
    }
}
