//! Finds the line that names the columns, below whatever titles and notes come first.

use super::Remark;
use super::cell::{Raw, Record, quoted};
use super::known::Known;
use crate::column::NAME_KEY;
use crate::names;

/// How many records down the header is looked for, and how many below one tell what it is.
const SAMPLE: usize = 30;

/// Whether it names the columns of one of our exports, or of a table that the engine reads.
pub(super) fn is_known_header(record: &Record<'_>) -> bool {
    let words = record.filled().map(Raw::text);
    words.clone().any(|word| names::alike(&word, NAME_KEY)) || Known::with_header(words).is_some()
}

pub(super) fn find_header(records: &[Record<'_>]) -> Result<usize, Remark> {
    let first = records.first().ok_or_else(|| Remark::new(0, "the file is empty: it has no header and no rows"))?;
    // A row of words may happen to have Action and Down in it, but it is no wider than its header, and heads no numbers.
    let is_known = |index: &usize| {
        let (record, below) = (&records[*index], &records[index + 1..]);
        let has_numbers = |(field, cell): (usize, &Raw<'_>)| cell.is_filled() && holds_numbers(below, field);
        let is_widest = records[..*index].iter().all(|above| above.width() < record.width());
        is_known_header(record)
            && (is_widest || record.cells.iter().enumerate().any(has_numbers) && record.filled().all(Raw::is_word))
    };
    if let Some(known) = (0..records.len().min(SAMPLE)).find(is_known) {
        return Ok(known);
    }
    let is_words = |record: &Record<'_>| record.filled().all(Raw::is_word);
    let (mut header, mut widest) = (0, first.width());
    for (index, record) in records.iter().enumerate().take(SAMPLE).skip(1) {
        let below = &records[index + 1..records.len().min(index + 1 + SAMPLE)];
        let is_set_off = record.follows_gap || widest == 1 || !is_words(&records[header]);
        let starts_table = if record.width() > widest {
            heads_numbers(record, below) || is_set_off && is_most(below, |row| row.width() > widest)
        } else {
            let has_rows = (0..record.cells.len()).any(|field| holds_numbers(&records[header + 1..index], field));
            record.width() == widest
                && record.follows_gap
                && !(has_rows && is_words(&records[header]))
                && heads_numbers(record, below)
                && record.cells != records[header].cells
        };
        if starts_table && is_words(record) {
            header = index;
        }
        widest = widest.max(record.width());
    }
    let found = &records[header];
    let is_alike_below =
        |(field, cell): (usize, &Raw<'_>)| cell.is_number() && holds_numbers(&records[header + 1..], field);
    if found.filled().any(Raw::is_word) && !found.cells.iter().enumerate().any(is_alike_below) {
        return Ok(header);
    }
    let value = quoted(&found.filled().find(|cell| !cell.is_word()).map(Raw::text).unwrap_or_default());
    let cause = format!(
        "{value} is a value, so this line does not look like a header; add a line that names the columns, or give \
         --header-line {} if these are their names",
        found.line
    );
    Err(Remark::new(found.line, cause))
}

pub(super) fn is_most<T>(items: &[T], counts: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| counts(item)).count() > items.len()
}

pub(super) fn holds_numbers(rows: &[Record<'_>], field: usize) -> bool {
    let mut cells = rows.iter().take(SAMPLE).map(|row| row.cell(field)).filter(|cell| cell.is_filled()).peekable();
    cells.peek().is_some() && cells.all(Raw::is_number)
}

/// Whether a record has a word above a column of numbers.
pub(super) fn heads_numbers(record: &Record<'_>, below: &[Record<'_>]) -> bool {
    record.cells.iter().enumerate().any(|(field, cell)| cell.is_word() && holds_numbers(below, field))
}
