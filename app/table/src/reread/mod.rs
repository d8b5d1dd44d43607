//! Reads a table again after a splice, parsing only the text that is new.
//!
//! Where a row of a list starts, the parser is always in one state: it expects an item. So the text from one row's start
//! to another's means the same wherever it stands, as long as what comes before it also ends in that state. New text is
//! parsed to prove that it does. Whenever the proof fails, the whole file is read afresh.

mod matching;
mod tracking;

use std::ops::Range;
use std::sync::{Arc, Weak};

use self::matching::Piece;
pub use self::tracking::RowsSince;
use crate::layout::{Container, count_lines};
use crate::table::{Cell, Row};
use crate::{MAX_BYTES, MAX_CELLS, Splice, Table, TableError};

/// Follows each stretch of new text. It is read as a row only if that text leaves no string, comment or bracket open.
const PROBE: &str = "{},";

/// Rows that a splice left as they were.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub before: Range<usize>,
    /// The number that the first of them has now.
    pub now: usize,
}

/// How a table's rows relate to those of the table that it was spliced from. Both have the same columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// Stands for the earlier table without keeping it alive.
    text: Weak<String>,
    /// In the order of the rows, which is the same in both tables.
    pub kept: Vec<Kept>,
    /// All the other rows.
    pub fresh: Vec<Range<usize>>,
}

impl Origin {
    pub fn is(&self, table: &Table) -> bool {
        std::ptr::eq(self.text.as_ptr(), Arc::as_ptr(&table.text))
    }

    /// The number that a row of the earlier table has now, if it was kept.
    pub fn row_now(&self, row: usize) -> Option<usize> {
        let kept = self.kept.get(self.kept.partition_point(|kept| kept.before.end <= row))?;
        Some(kept.now + row.checked_sub(kept.before.start)?)
    }

    pub fn fresh_rows(&self) -> impl Iterator<Item = usize> {
        self.fresh.iter().cloned().flatten()
    }
}

impl Table {
    /// What [`Self::parse`] makes of this table's text after a splice. In a list of rows, only those that differ are read.
    pub fn spliced(&self, splice: &Splice) -> Result<Self, TableError> {
        let text = Arc::new(splice.applied_to(&self.text));
        self.reread(&splice.range, &text).map_or_else(|| Self::parse_shared(text), Ok)
    }

    /// As [`Self::spliced`], given the whole of the new text.
    pub fn changed_to(&self, text: &str) -> Result<Self, TableError> {
        self.spliced(&Splice::between(&self.text, text))
    }

    fn reread(&self, replaced: &Range<usize>, text: &Arc<String>) -> Option<Self> {
        let Container::List(list) = &self.row_container else { return None };
        let is_inside = list.start < replaced.start && replaced.end < list.end;
        let list_line = || 1 + count_lines(&self.text.as_bytes()[..list.start]);
        let moves_nothing_else = self.column_spans.last().is_some_and(|column| column.end <= list.start)
            && self.remarks.iter().all(|remark| remark.line < list_line());
        if !is_inside || !moves_nothing_else || text.len() > MAX_BYTES {
            return None;
        }
        let pieces = matching::pieces(self, list, replaced, text);
        let (added, added_starts) = self.read_new_text(&pieces, text)?;
        let mut table = Self {
            text: Arc::clone(text),
            sources: String::with_capacity(self.sources.len() + added.sources.len()),
            keys: added.keys.clone(),
            cells: Vec::with_capacity(self.cells.len() + added.cells.len()),
            rows: Vec::with_capacity(self.rows.len() + added.rows.len()),
            row_container: Container::List(list.start..list.end + text.len() - self.text.len()),
            columns: self.columns.clone(),
            column_spans: self.column_spans.clone(),
            column_container: self.column_container.clone(),
            remarks: self.remarks.clone(),
            ..Self::default()
        };
        let mut origin = Origin { text: Arc::downgrade(&self.text), ..Origin::default() };
        let mut added_starts = added_starts.into_iter();
        for piece in pieces {
            let now = table.row_count();
            match piece {
                Piece::Kept { rows, at } => {
                    table.append_at(self, rows.clone(), at);
                    origin.kept.push(Kept { before: rows, now });
                }
                Piece::New(range) => {
                    let start = added_starts.next()?;
                    let rows = added.first_row_from(start)..added.first_row_from(start + range.len());
                    if !rows.is_empty() {
                        table.append_at(&added, rows.clone(), range.start + added.row_start(rows.start) - start);
                        origin.fresh.push(now..table.row_count());
                    }
                }
            }
        }
        if let Some(index) = self.name_index.get() {
            table.name_index = index.following(&origin, &table).into();
        }
        table.origin = Some(origin);
        (table.row_count() <= MAX_CELLS / table.columns.len()).then_some(table)
    }

    /// Parses all the new text as one list of rows, and says where in that each piece starts.
    fn read_new_text(&self, pieces: &[Piece], text: &str) -> Option<(Self, Vec<usize>)> {
        let (mut list, mut starts, mut probes) = (String::from("rows=["), Vec::new(), Vec::new());
        for (index, piece) in pieces.iter().enumerate() {
            if let Piece::New(range) = piece {
                starts.push(list.len());
                list.push_str(&text[range.clone()]);
                // The last piece is followed by the closing bracket, before which a comma is optional.
                if index + 1 < pieces.len() {
                    probes.push(list.len());
                    list.push_str(PROBE);
                }
            }
        }
        list.push(']');
        let added = self.parse_rows(&list)?;
        let is_row = |at: &usize| added.rows.binary_search_by_key(at, |row| row.span.range().start).is_ok();
        probes.iter().all(is_row).then_some((added, starts))
    }

    fn row_start(&self, row: usize) -> usize {
        self.rows[row].span.range().start
    }

    /// The first row that starts at or after a place in the text.
    fn first_row_from(&self, at: usize) -> usize {
        self.rows.partition_point(|row| row.span.range().start < at)
    }

    /// Some rows alone, to be worked out. It has no text, so its places and lines mean nothing.
    pub(crate) fn excerpt(&self, rows: &[Range<usize>]) -> Self {
        let mut excerpt = Self { columns: self.columns.clone(), ..Self::default() };
        rows.iter().for_each(|rows| excerpt.append(self, rows.clone(), 0, 0));
        excerpt
    }

    /// Adds rows of another table, the first of which starts at `at` in this one's text.
    fn append_at(&mut self, from: &Self, rows: Range<usize>, at: usize) {
        let (above, line) = self.rows.last().map_or((0, 1), |last| (last.span.range().start, last.line as usize));
        let line = line + count_lines(&self.text.as_bytes()[above..at]);
        let (bytes, lines) = (distance(from.row_start(rows.start), at), distance(from.row_line(rows.start), line));
        self.append(from, rows, bytes, lines);
    }

    /// Adds one or more rows of another table, so many bytes and lines further on.
    fn append(&mut self, from: &Self, rows: Range<usize>, bytes: i32, lines: i32) {
        let rows = &from.rows[rows];
        let cell_range = rows[0].cells.range().start..rows[rows.len() - 1].cells.range().end;
        let cells = &from.cells[cell_range.clone()];
        let sources = cells.first().zip(cells.last());
        let sources = sources.map_or(0..0, |(first, last)| first.source.range().start..last.source.range().end);
        let cell_shift = distance(cell_range.start, self.cells.len());
        let source_shift = distance(sources.start, self.sources.len());
        self.sources.push_str(&from.sources[sources]);
        self.cells.extend(cells.iter().map(|cell| Cell {
            start: cell.start.wrapping_add_signed(bytes),
            value: cell.value.moved(bytes),
            source: cell.source.moved(source_shift),
            ..*cell
        }));
        self.rows.extend(rows.iter().map(|row| Row {
            span: row.span.moved(bytes),
            line: row.line.wrapping_add_signed(lines),
            cells: row.cells.moved(cell_shift),
        }));
    }
}

/// The limit on a file's size keeps it within 32 bits.
fn distance(from: usize, to: usize) -> i32 {
    to as i32 - from as i32
}
