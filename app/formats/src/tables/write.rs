//! Charts as tables.

use beatwright_chart::{Columns, bar_number, counted, heading, new_chart, tempo_text};
use beatwright_plugin::TimelineInfo;
use beatwright_table::{Anchor, Batch, Column, ColumnKind, EditError, Table};
use beatwright_time::{Micros, SongTime};

use super::LANES;
use crate::playable::{keep_counted, keep_from, untangle};
use crate::text::one_line;
use crate::timing::minus;
use crate::{Chart, Remark, Remarks, Song};

/// As long as the lanes hold a song back for a note.
const EARLIEST_NOTE: SongTime = SongTime(Micros::from_millis(-30_000));
/// Later bars get a comment line only if they have notes, so that one far note cannot fill the file.
const MOST_HEADED_BARS: i64 = 2000;
/// As many as a chart's notes are checked against each other in.
const MOST_DIFFICULTIES: usize = 64;

/// The charts of a song that share their lanes, timing and audio.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartTable {
    /// The `.table` file.
    pub text: String,
    /// The `.tempo` file.
    pub tempo_text: String,
    /// How many lanes it has.
    pub lanes: u32,
    /// Its charts' audio.
    pub audio: String,
    /// Each difficulty's name in the table, and how many notes it has.
    pub difficulties: Vec<(String, usize)>,
}

impl ChartTable {
    /// The names that it may have, of which it takes the first that is free: the song's, then such as `Song [7K]`.
    pub fn names(&self, song: &str) -> impl Iterator<Item = String> {
        let further = (2..).map(move |number| format!("{song} [{}K {number}]", self.lanes));
        [song.into(), format!("{song} [{}K]", self.lanes)].into_iter().chain(further)
    }

    /// Such as `4 lanes; Easy: 120 notes, Hard: 431 notes`.
    pub fn summary(&self) -> String {
        let parts = self.difficulties.iter().map(|(name, notes)| format!("{name}: {}", counted(*notes, "note")));
        format!(
            "{}; {}",
            counted(self.lanes as usize, "lane"),
            parts.collect::<Vec<_>>().join(", ").trim_start_matches(": ")
        )
    }
}

/// Takes a song's charts, and adds what is lost to its remarks. They are for Note Lanes, unless a genre is given.
pub fn tables_of(song: &mut Song, genre: Option<&TimelineInfo>) -> Result<Vec<ChartTable>, Remark> {
    let (mut groups, remarks) = (Vec::<Vec<Chart>>::new(), &mut song.remarks);
    let has_notes = song.charts.iter().any(|chart| !chart.notes.is_empty());
    for mut chart in std::mem::take(&mut song.charts) {
        keep_from(&mut chart, EARLIEST_NOTE, "a note more than 30 seconds before the song is left out", remarks);
        keep_counted(&mut chart, remarks);
        untangle(&mut chart, remarks);
        if chart.notes.is_empty() && (has_notes || !groups.is_empty()) {
            remarks.add(0, &format!("the chart \"{}\" has no notes, and is left out", chart.difficulty));
            continue;
        }
        let fits = |group: &&mut Vec<Chart>| {
            (group[0].lanes, &group[0].audio, &group[0].map) == (chart.lanes, &chart.audio, &chart.map)
                && group.len() < MOST_DIFFICULTIES
        };
        match groups.iter_mut().find(fits) {
            Some(group) => group.push(chart),
            None => groups.push(vec![chart]),
        }
    }
    let mut tables = Vec::<ChartTable>::new();
    for mut charts in groups {
        name_apart(&mut charts, remarks);
        let Chart { lanes, map, audio, .. } = &charts[0];
        let too_large = |error: EditError| Remark::whole(format!("it does not fit in a table: {}", error.0));
        tables.push(ChartTable {
            text: table_text(&charts, genre).map_err(too_large)?,
            tempo_text: tempo_text(None, map).map_err(Remark::whole)?,
            lanes: *lanes,
            audio: audio.clone(),
            difficulties: charts.iter().map(|chart| (chart.difficulty.clone(), chart.notes.len())).collect(),
        });
    }
    if tables.is_empty() { Err(Remark::whole("no note of it is left to play")) } else { Ok(tables) }
}

/// Gives each chart a name that one cell can hold, and that no other has.
fn name_apart(charts: &mut [Chart], remarks: &mut Remarks) {
    let (is_alone, mut taken) = (charts.len() == 1, Vec::new());
    let folded = |name: &str| name.to_lowercase().replace([' ', '_'], "");
    for chart in charts {
        let plain = one_line(&chart.difficulty).replace([',', ';'], " ");
        let plain = plain.trim_start_matches(['=', '\'', ' ']).split_whitespace().collect::<Vec<_>>().join(" ");
        let stem = if plain.is_empty() && !is_alone { "Chart".into() } else { plain };
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} ({number})")));
        let name = names.find(|name| !taken.contains(&folded(name))).unwrap_or_default();
        if name != chart.difficulty {
            remarks.add(0, &format!("a chart named \"{}\" becomes \"{name}\"", one_line(&chart.difficulty)));
        }
        taken.push(folded(&name));
        chart.difficulty = name;
    }
}

fn table_text(charts: &[Chart], genre: Option<&TimelineInfo>) -> Result<String, EditError> {
    let names: Vec<_> = charts.iter().map(|chart| chart.difficulty.as_str()).filter(|name| !name.is_empty()).collect();
    let columns = genre.map(Columns::from).unwrap_or_default();
    let mut text = new_chart(&columns, &names, 0);
    let table = Table::parse(&text).map_err(|error| EditError(error.to_string()))?;
    let mut batch = table.batch();
    if genre.is_none() {
        let formula = Some(format!("={}", charts[0].lanes));
        batch.column_or_add(Column { formula, ..Column::new(LANES, ColumnKind::Integer) })?;
    }
    let places = columns.declared(&[]).map(|column| table.column(&column.name));
    charts.iter().try_for_each(|chart| add_rows(&mut batch, chart, places))?;
    batch.finish()?.apply(&mut text);
    Ok(text)
}

/// Each bar has a comment line, which keeps two people's edits apart for git.
fn add_rows(batch: &mut Batch<'_>, chart: &Chart, columns: [Option<usize>; 4]) -> Result<(), EditError> {
    let (name, mut headed) = (chart.difficulty.as_str(), 0);
    let stem = if name.is_empty() { "Note" } else { name };
    let mut cells = Vec::new();
    for (number, note) in (1..).zip(&chart.notes) {
        let bar = bar_number(&chart.map, note.start.beat);
        for bar in (headed + 1..bar.min(MOST_HEADED_BARS)).chain((bar > headed).then_some(bar)) {
            batch.comment(Anchor::Start, &heading(name, bar))?;
        }
        headed = bar;
        cells.clear();
        let own = [
            Some(note.start.beat.to_string()),
            Some(note.lane.to_string()),
            note.end.map(|end| minus(end.beat, note.start.beat).to_string()),
            (!name.is_empty()).then(|| name.to_owned()),
        ];
        cells.extend(columns.into_iter().zip(own).filter_map(|(column, cell)| column.zip(cell)));
        for (column, value) in &note.cells {
            let kind = if value.fraction().is_some() { ColumnKind::Number } else { ColumnKind::Text };
            let text = value.to_string();
            let typed = if text.starts_with('=') { format!("'{text}") } else { text };
            cells.push((batch.column_or_add(Column::new(column, kind))?, typed));
        }
        batch.insert(Anchor::Start, &format!("{stem} {number}"), &cells)?;
    }
    Ok(())
}
