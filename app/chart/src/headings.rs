//! The comment lines that give each difficulty and bar a place of its own, so that git merges charts cleanly.

use beatwright_table::{Anchor, Table};
use beatwright_time::{Fraction, TempoMap};

use crate::Columns;

/// The bar that a beat is in, counting from 1.
pub fn bar_number(map: &TempoMap, beat: Fraction) -> i64 {
    // Keeps a note on a bar line out of the bar before when the metre is no exact binary number.
    const SLACK: f64 = 1e-9;
    map.bar_at(beat.to_f64() + SLACK).bar.saturating_add(1)
}

/// What the comment above a bar's notes says. Bars count from 1.
pub fn heading(difficulty: &str, bar: i64) -> String {
    if difficulty.is_empty() { format!("Bar {bar}") } else { format!("{difficulty}, bar {bar}") }
}

/// The difficulty and the bar that a comment heads, if it is a heading.
pub(crate) fn read_heading(comment: &str) -> Option<(&str, i64)> {
    let (words, bar) = comment.rsplit_once(' ')?;
    let (difficulty, word) = words.rsplit_once(',').unwrap_or(("", words));
    word.trim().eq_ignore_ascii_case("bar").then_some((difficulty.trim(), bar.parse().ok()?))
}

/// The text of a chart with no notes, and a comment line for each difficulty and bar.
pub fn new_chart(columns: &Columns, difficulties: &[&str], bars: usize) -> String {
    let [beat, lane, length, difficulty] = columns.declared(difficulties);
    let mut declared = vec![beat, lane, columns.declared_kind(), length, difficulty];
    declared.retain(|column| !column.name.is_empty());
    let mut text = Table::new_text(&declared);
    let headed = Table::parse(&text).ok().and_then(|table| {
        let mut batch = table.batch();
        for difficulty in if difficulties.is_empty() { &[""] } else { difficulties } {
            for bar in (1..).take(bars.min(MAX_HEADED_BARS)) {
                batch.comment(Anchor::Start, &heading(difficulty, bar)).ok()?;
            }
        }
        batch.finish().ok()
    });
    headed.unwrap_or_default().apply(&mut text);
    text
}

/// Later bars get their lines with their notes, so that an absurd tempo cannot fill the file with comments.
const MAX_HEADED_BARS: usize = 10_000;
