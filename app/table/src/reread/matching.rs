//! Finds the rows that a splice has left as they were, also among those that it spans.

use std::collections::HashMap;
use std::ops::Range;

use crate::Table;
use crate::splice::common_prefix;

/// How much of a row's line it is looked up by. All the rows may share one line.
const MOST_KEY_BYTES: usize = 256;

/// A stretch of the new list of rows.
pub(super) enum Piece {
    /// One or more rows of the old table, each with all that follows it up to the next, which now start at `at`.
    Kept { rows: Range<usize>, at: usize },
    /// A range of the new text.
    New(Range<usize>),
}

/// Cuts up all that is between the brackets of `list` in `text`, which is the old table's with one range replaced.
pub(super) fn pieces(old: &Table, list: &Range<usize>, replaced: &Range<usize>, text: &str) -> Vec<Piece> {
    let count = old.row_count();
    let first_touched = old.first_row_from(replaced.start + 1).checked_sub(1);
    // A row that starts just where the splice ends may have been commented out by it.
    let first_after = old.first_row_from(replaced.end + 1);
    let old_end = if first_after < count { old.row_start(first_after) } else { list.end - 1 };
    let end = old_end + text.len() - old.text.len();
    // The last row need not have a comma, so it is kept only in its place.
    let matcher = Matcher { old, end_row: first_after.min(count.saturating_sub(1)), text: &text.as_bytes()[..end] };

    let mut pieces = Vec::new();
    let (mut row, mut at) = first_touched.map_or((0, list.start + 1), |row| (row, old.row_start(row)));
    if row > 0 {
        pieces.push(Piece::Kept { rows: 0..row, at: old.row_start(0) });
    }
    while let Some((same_row, same_at)) = matcher.next_match(row, at) {
        let old_start = old.row_start(same_row);
        let length = common_prefix(&old.text.as_bytes()[old_start..], &matcher.text[same_at..]);
        row = (old.first_row_from(old_start + length + 1) - 1).min(matcher.end_row);
        pieces.extend([Piece::New(at..same_at), Piece::Kept { rows: same_row..row, at: same_at }]);
        at = same_at + old.row_start(row) - old_start;
    }
    pieces.push(Piece::New(at..end));
    if first_after < count {
        pieces.push(Piece::Kept { rows: first_after..count, at: end });
    }
    pieces
}

struct Matcher<'a> {
    old: &'a Table,
    /// Only the rows before this one are looked for.
    end_row: usize,
    text: &'a [u8],
}

impl Matcher<'_> {
    /// The nearest row from `first_row` on that the text has from `from` on, and where. It walks both sides in step, so
    /// it costs only as much as they differ.
    fn next_match(&self, first_row: usize, from: usize) -> Option<(usize, usize)> {
        let old_text = self.old.text.as_bytes();
        let mut rows = (first_row..self.end_row).map(|row| (key(&old_text[self.old.row_start(row)..]), row));
        let mut places = self.line_starts(from).map(|at| (key(&self.text[at..]), at));
        let is_match = |&(row, at): &(usize, usize)| {
            self.text[at..].starts_with(&old_text[self.old.row_start(row)..self.old.row_start(row + 1)])
        };
        let (mut rows_seen, mut places_seen) = (HashMap::new(), HashMap::new());
        loop {
            let (row, place) = (rows.next(), places.next());
            if row.is_none() && place.is_none() {
                return None;
            }
            rows_seen.extend(row);
            places_seen.extend(place);
            let by_row = row.and_then(|(key, row)| Some((row, *places_seen.get(key)?)));
            let by_place = place.and_then(|(key, at)| Some((*rows_seen.get(key)?, at)));
            if let Some(found) = by_row.into_iter().chain(by_place).find(is_match) {
                return Some(found);
            }
        }
    }

    /// Where each line starts, after its indent.
    fn line_starts(&self, from: usize) -> impl Iterator<Item = usize> {
        self.text[from..].split_inclusive(|byte| *byte == b'\n').scan(from, |end, line| {
            *end += line.len();
            Some(*end - line.trim_ascii_start().len())
        })
    }
}

fn key(text: &[u8]) -> &[u8] {
    &text[..text.iter().take(MOST_KEY_BYTES).take_while(|byte| **byte != b'\n').count()]
}
