//! The crate as its users see it.

mod edits;
mod exports;
mod formulas;
mod layouts;
mod reading;
mod rereading;

use std::sync::Arc;

use crate::{Sheet, Table};

const CHART: &str = r#"format = 1

columns = [
  { name = "Beat", type = "number" },
  { name = "Lane", type = "integer" },
  { name = "Hold", type = "number" },
  { name = "Difficulty", type = "choices", options = ["Easy", "Normal", "Hard"] },
]

rows = [
  # Easy, bar 1
  { _name = "Easy 1", Beat = 0, Lane = 1, Difficulty = "Easy" },
  # Easy, bar 2
  # Hard, bar 1
  { _name = "Hard 1", Beat = "1 1/3", Lane = 2, Hold = 1.5, Difficulty = "Normal, Hard" },
  # Hard, bar 5
  { _name = "Chorus 1", Beat = "=4 * 4 + 0.5", Lane = 3 },
]
"#;

fn table(text: &str) -> Arc<Table> {
    Arc::new(Table::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}")))
}

fn sheet(text: &str) -> Sheet {
    Sheet::evaluate(table(text), &mut |_| None)
}

/// A cell's value, or its cause after a `!`.
fn shown(sheet: &Sheet, row: usize, column: usize) -> String {
    sheet.value(row, column).map_or_else(|cause| format!("!{cause}"), ToString::to_string)
}

/// Each row's name and values.
fn grid(sheet: &Sheet) -> Vec<Vec<String>> {
    let table = sheet.table();
    let values = |row| (0..table.columns().len()).map(move |column| shown(sheet, row, column));
    (0..table.row_count())
        .map(|row| [table.row_name(row).to_owned()].into_iter().chain(values(row)).collect())
        .collect()
}

fn problems(sheet: &Sheet) -> Vec<String> {
    let severity = |is_error| if is_error { "error" } else { "warning" };
    sheet
        .problems()
        .iter()
        .map(|found| format!("{} {}: {}", severity(found.is_error), found.line, found.message))
        .collect()
}
