//! The crate as its users see it.

mod clipboard;
mod edits;
mod grids;
mod model;
mod reading;
mod stacks;
mod takes;
mod tempo;

use std::sync::Arc;

use beatwright_table::{Sheet, Table};
use beatwright_time::{Fraction, TempoMap};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

use crate::{ChartView, Columns, Edit, Placed};

const COLUMNS: &str = r#"format = 1

columns = [
  { name = "Beat", type = "number" },
  { name = "Lane", type = "integer" },
  { name = "Hold", type = "number" },
  { name = "Difficulty", type = "choices", options = ["Easy", "Normal", "Hard"] },
  { name = "ID", type = "text" },
]

"#;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A chart with these lines in its list of rows.
fn chart(lines: &[&str]) -> String {
    format!("{COLUMNS}rows = [\n{}]\n", lines.iter().map(|line| format!("  {line}\n")).collect::<String>())
}

fn sheet(text: &str) -> Arc<Sheet> {
    let table = Table::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None))
}

fn view(text: &str) -> ChartView {
    ChartView::read(&sheet(text), &Columns::default())
}

fn beats(text: &str) -> Fraction {
    text.parse().unwrap()
}

fn hold(beat: &str, lane: i64, length: &str) -> Placed {
    Placed { beat: beats(beat), lane, length: beats(length) }
}

fn tap(beat: &str, lane: i64) -> Placed {
    hold(beat, lane, "0")
}

fn adding(notes: &[Placed]) -> Edit {
    Edit { add: notes.iter().map(|note| (*note).into()).collect(), ..Edit::default() }
}

fn edited(text: &str, difficulty: &str, edit: &Edit) -> String {
    let mut result = text.to_owned();
    view(text).edit(difficulty, &TempoMap::default(), edit).unwrap().apply(&mut result);
    result
}

fn played(text: &str, difficulty: &str) -> Vec<Placed> {
    let view = view(text);
    view.notes_in(view.difficulty(difficulty)).map(|note| note.placed).collect()
}
