//! A table as charts.

use std::sync::Arc;

use beatwright_notes::ChartColumns;
use beatwright_plugin::Value;
use beatwright_table::Sheet;
use beatwright_time::TempoMap;

use super::LANES;
use crate::song::{check_counts, check_lanes};
use crate::{Chart, Note, Remark};

/// A chart for each difficulty, or one without a name if no note names any. Unless the table says, they have
/// `usual_lanes`, or more if the notes need more. A row that is no note is refused, since it would be lost.
pub fn charts_in_sheet(sheet: &Sheet, map: &Arc<TempoMap>, usual_lanes: u32) -> Result<Vec<Chart>, Remark> {
    let table = sheet.table();
    if let Some(problem) = sheet.problems().into_iter().find(|problem| problem.is_error) {
        return Err(Remark::at(problem.line, problem.message));
    }
    let cells = |name: &str| {
        let column = table.column(name)?;
        Some(
            (0..table.row_count()).map(|row| sheet.value(row, column).cloned().unwrap_or_default()).collect::<Vec<_>>(),
        )
    };
    let columns =
        ChartColumns::fetch(cells).map_err(|name| Remark::at(1, format!("it is no chart: it has no {name} column")))?;
    let rows = beatwright_notes::Chart::read(&columns);
    if let Some(fault) = rows.faults.first() {
        return Err(Remark::at(table.row_line(fault.row), &fault.cause));
    }
    let stated = cells(LANES).iter().flatten().filter_map(Value::integer).max();
    let mut lanes = check_lanes(1, stated.unwrap_or(usual_lanes.into()))?;
    for note in &rows.notes {
        let fault = || Remark::at(table.row_line(note.row), format!("there is no lane {}", note.lane));
        lanes = lanes.max(check_lanes(0, note.lane).map_err(|_| fault())?);
    }
    let options = table.column("Difficulty").map_or(&[][..], |column| &table.columns()[column].options);
    let mut names = rows.difficulties();
    check_counts(names.len().max(options.len()), 0)?;
    let is_shared = |option: &&String| rows.spelling_of(option).is_none() && rows.notes_in(option).next().is_some();
    match names.is_empty() {
        true => names.push(""),
        false => names.extend(options.iter().filter(is_shared).map(String::as_str)),
    }
    names.sort_by_key(|name| options.iter().position(|option| option.eq_ignore_ascii_case(name)).unwrap_or(usize::MAX));
    let known = ["Beat", "Lane", "Hold", "Difficulty", LANES].map(|name| table.column(name));
    let further: Vec<_> = (0..table.columns().len()).filter(|column| !known.contains(&Some(*column))).collect();
    let note = |note: &beatwright_notes::Note| {
        let cell = |column: &usize| {
            let value = sheet.value(note.row, *column).ok().filter(|value| **value != Value::Empty)?;
            Some((table.columns()[*column].name.clone(), value.clone()))
        };
        Note {
            cells: further.iter().filter_map(cell).collect(),
            ..Note::on(note.lane as u32, note.beat, note.end, map)
        }
    };
    let mut count = 0;
    let chart = |name: &str| {
        let notes: Vec<_> = rows.notes_in(name).map(note).collect();
        count += notes.len();
        check_counts(1, count)?;
        Ok(Chart { difficulty: name.into(), lanes, map: Arc::clone(map), notes, ..Chart::default() })
    };
    names.into_iter().map(chart).collect()
}
