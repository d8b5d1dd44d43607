//! Importing a spreadsheet as a table. If it is a chart, each note goes under the comment for its difficulty and bar.

use std::collections::BTreeMap;

use beatwright_table::Sheet;
use beatwright_table::import::{Entry, Imported, Options, Remark, Row, USUAL_DIFFICULTIES, Written};
use beatwright_time::{Micros, SongTime, TempoMap};

use crate::Columns;
use crate::headings::{bar_number, heading, read_heading};
use crate::note::folded;

/// How many bars have a comment line when the song's length in bars is not known.
const USUAL_BARS: i64 = 64;
/// Beyond this many, only bars that have notes get a line, so that one far note cannot fill the file with comments.
const MAX_HEADINGS: i64 = 40_000;

/// What is known of the song that a chart is for.
#[derive(Clone, Debug, Default)]
pub struct Song {
    /// Its tempo map. Without one, a bar has four beats.
    pub map: Option<TempoMap>,
    /// How long it is.
    pub length: Option<Micros>,
}

impl Song {
    fn bars(&self) -> i64 {
        let Some(length) = self.length else { return USUAL_BARS };
        let map = self.map.clone().unwrap_or_default();
        let bars = map.bar_at(map.beats_at(SongTime(length))).bar.saturating_add(1);
        if self.map.is_some() { bars } else { bars.max(USUAL_BARS) }
    }
}

/// The table that a CSV file, a TSV file or a workbook holds. `earlier` is the table that it replaces, and `song` is
/// asked only for a chart.
pub fn import_table(
    bytes: &[u8],
    options: &Options,
    earlier: Option<&Sheet>,
    song: impl FnOnce() -> Song,
) -> Result<Written, Remark> {
    let (mut imported, columns) = (Imported::read(bytes, options, earlier)?, Columns::default());
    let Some(beat) = imported.column(&columns.lane).and(imported.column(&columns.beat)) else {
        return imported.write_in_order();
    };
    let song = song();
    let (song_bars, map) = (song.bars(), song.map.unwrap_or_default());
    let column = imported.column(&columns.difficulty);
    let mut difficulties = column.map(|column| imported.columns()[column].options.clone()).unwrap_or_default();
    if difficulties.is_empty() {
        difficulties = USUAL_DIFFICULTIES.map(str::to_owned).into();
    }
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    // A row whose beat a formula will give stays with the row above it.
    let mut bar = 1;
    for (index, row) in imported.rows().iter().enumerate() {
        bar = row.values[beat].fraction().map_or(bar, |beat| bar_number(&map, beat));
        sections.entry((difficulty_of(row, column, &mut difficulties), bar)).or_default().push(index);
    }
    let last_bar = sections.keys().map(|(_, bar)| *bar).fold(song_bars, i64::max);
    let headed_bars = last_bar.min(MAX_HEADINGS / difficulties.len() as i64);
    for place in (0..difficulties.len()).flat_map(|difficulty| (1..=headed_bars).map(move |bar| (difficulty, bar))) {
        sections.entry(place).or_default();
    }
    let (mut entries, mut stems) = (Vec::new(), Vec::new());
    for ((difficulty, bar), rows) in sections {
        let name = difficulties[difficulty].as_str();
        entries.push(Entry::Heading(heading(name, bar)));
        entries.extend(rows.iter().copied().map(Entry::Row));
        stems.extend(rows.into_iter().map(|row| (row, if name.is_empty() { "Note" } else { name })));
    }
    imported.name_rows(stems.into_iter());
    imported.write(&entries, |comment| read_heading(comment).is_some())
}

/// Which difficulty a row goes under: the last that it names. Those that name none have a part of their own.
fn difficulty_of(row: &Row, column: Option<usize>, difficulties: &mut Vec<String>) -> usize {
    let cell = column.and_then(|column| row.values[column].text()).unwrap_or("");
    let name = cell.rsplit([',', ';']).map(str::trim).find(|name| !name.is_empty()).unwrap_or("");
    let exact = difficulties.iter().position(|other| other == name);
    exact.or_else(|| difficulties.iter().position(|other| folded(other) == folded(name))).unwrap_or_else(|| {
        difficulties.push(name.to_owned());
        difficulties.len() - 1
    })
}
