//! A table's text, and where in it everything is.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::column::NAME_KEY;
use crate::layout::Container;
use crate::name_index::NameIndex;
use crate::reread::Origin;
use crate::{CellProblem, Column, ColumnKind, names};

/// A range in half the room, which the limit on a file's size allows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn moved(self, by: i32) -> Self {
        Self { start: self.start.wrapping_add_signed(by), end: self.end.wrapping_add_signed(by) }
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// What a key of a row stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Name,
    Column(u16),
    /// It names no column.
    Stray,
    /// It names, in another letter case, what another key of the row names.
    Repeat,
}

/// What kind of TOML value a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Scalar,
    /// A list of scalars, whose source is them joined by commas.
    List,
    Nested,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// Its place in `Table::keys`.
    pub key: u32,
    pub role: Role,
    pub shape: Shape,
    /// Where its key starts in the text.
    pub start: u32,
    /// Where its value is in the text.
    pub value: Span,
    /// Where its value is in `Table::sources`.
    pub source: Span,
}

impl Cell {
    /// Its key and its value.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.value.range().end
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub span: Span,
    pub line: u32,
    /// Its part of `Table::cells`.
    pub cells: Span,
}

/// A `.table` file as it is written. Rows and columns count from 0, and asking for one past the end panics.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(crate) text: Arc<String>,
    /// The decoded values of all cells, end to end.
    pub(crate) sources: String,
    /// Every key that some row has, or had before a splice.
    pub(crate) keys: Vec<String>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) rows: Vec<Row>,
    pub(crate) row_container: Container,
    pub(crate) columns: Vec<Column>,
    pub(crate) column_spans: Vec<Range<usize>>,
    pub(crate) column_container: Container,
    /// What was found outside the rows that does not stop the table from loading.
    pub(crate) remarks: Vec<CellProblem>,
    pub(crate) name_index: OnceLock<NameIndex>,
    pub(crate) origin: Option<Origin>,
}

impl Table {
    /// The whole file, byte for byte.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same, for whoever needs to keep it without a copy.
    pub fn shared_text(&self) -> &Arc<String> {
        &self.text
    }

    /// The columns, in the file's order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The column with exactly this name or, failing that, with this name apart from letter case and stray spaces.
    pub fn column(&self, name: &str) -> Option<usize> {
        names::position(self.column_names(), name)
    }

    /// How many rows there are.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The first row with this name, matched as in [`Self::column`].
    pub fn row(&self, name: &str) -> Option<usize> {
        self.rows_named(name).next()
    }

    /// A row's name, which is empty if it has none.
    pub fn row_name(&self, row: usize) -> &str {
        self.cell(row, Role::Name).map_or("", |cell| self.source_of(cell))
    }

    /// The line on which a row starts, from 1.
    pub fn row_line(&self, row: usize) -> usize {
        self.rows[row].line as usize
    }

    /// How many rows start above a line.
    pub fn rows_above(&self, line: usize) -> usize {
        self.rows.partition_point(|row| (row.line as usize) < line)
    }

    /// What a person would edit: the formula or the typed value. Empty where the column's formula fills the cell.
    pub fn source(&self, row: usize, column: usize) -> String {
        self.cell(row, Role::Column(column as u16)).map_or("", |cell| self.source_of(cell)).to_owned()
    }

    /// Whether a cell is worked out, by its own formula or by its column's.
    pub fn is_formula(&self, row: usize, column: usize) -> bool {
        self.formula(row, column).is_some()
    }

    /// A name that no row has: `like` if it is free, and otherwise one that counts on from its number.
    pub fn unused_row_name(&self, like: &str) -> String {
        Self::free_name(like, |name| self.row(name).is_some())
    }

    /// `like` or, if that is taken, a name that counts on from its number.
    pub fn free_name(like: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let like = if like.trim().is_empty() { "Row 1" } else { like.trim() };
        if !is_taken(like) {
            return like.to_owned();
        }
        let stem = like.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (stem, mut taken) = match like[stem.len()..].parse::<u32>() {
            Ok(number) => (stem.to_owned(), u64::from(number)),
            Err(_) => (format!("{like} "), 1),
        };
        // Strides that double and then halve find the end of a long run of numbers without trying each.
        let (name, mut stride) = (|number: u64| format!("{stem}{number}"), 1);
        while is_taken(&name(taken + stride)) {
            (taken, stride) = (taken + stride, stride * 2);
        }
        while stride > 1 {
            stride /= 2;
            taken += if is_taken(&name(taken + stride)) { stride } else { 0 };
        }
        name(taken + 1)
    }

    /// Each row that has exactly the name of an earlier one, with that one, in order.
    pub fn namesakes(&self) -> Vec<(usize, usize)> {
        let (mut first_rows, mut namesakes) = (HashMap::new(), Vec::new());
        for row in self.name_index().possible_namesakes().filter(|row| !self.row_name(*row).is_empty()) {
            let first_row = *first_rows.entry(self.row_name(row)).or_insert(row);
            namesakes.extend((first_row != row).then_some((row, first_row)));
        }
        namesakes.sort_unstable();
        namesakes
    }

    /// How a formula reads a cell of its own row or, with `row`, of that one. `None` for a column is the row's name.
    pub fn reference(&self, row: Option<usize>, column: Option<usize>) -> String {
        let column = column.map_or(NAME_KEY, |column| &self.columns[column].name);
        let names = row.map(|row| self.row_name(row)).into_iter().chain([column]);
        names.map(crate::formula::spelt).collect::<Vec<_>>().join(".")
    }

    /// The name of a table, a row or a column as a formula has it: in brackets unless it can stand bare.
    pub fn spelt(name: &str) -> String {
        crate::formula::spelt(name)
    }

    /// Whether a name before a dot in a formula means a column, and not a row.
    pub(crate) fn leads_by_column(&self, name: &str) -> bool {
        self.column(name).is_some_and(|column| self.columns[column].kind == ColumnKind::Row || self.row(name).is_none())
    }

    pub(crate) fn column_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.columns.iter().map(|column| column.name.as_str())
    }

    pub(crate) fn row_names(&self) -> impl Iterator<Item = &str> {
        (0..self.row_count()).map(|row| self.row_name(row))
    }

    /// The rows with exactly this name or, if there are none, those whose name is alike.
    pub(crate) fn rows_named(&self, name: &str) -> impl Iterator<Item = usize> {
        let alike = self.name_index().candidates(name).filter(move |row| names::alike(self.row_name(*row), name));
        let any_exact = alike.clone().any(|row| self.row_name(row) == name);
        alike.filter(move |row| !any_exact || self.row_name(*row) == name)
    }

    pub(crate) fn name_index(&self) -> &NameIndex {
        self.name_index.get_or_init(|| NameIndex::of(self))
    }

    pub(crate) fn cells_of(&self, row: usize) -> &[Cell] {
        &self.cells[self.rows[row].cells.range()]
    }

    pub(crate) fn cell(&self, row: usize, role: Role) -> Option<&Cell> {
        self.cells_of(row).iter().find(|cell| cell.role == role)
    }

    pub(crate) fn source_of(&self, cell: &Cell) -> &str {
        &self.sources[cell.source.range()]
    }

    /// The formula that gives a cell its value, without the `=`, and whether it is the cell's own.
    pub(crate) fn formula(&self, row: usize, column: usize) -> Option<(&str, bool)> {
        let source = self.cell(row, Role::Column(column as u16)).map_or("", |cell| self.source_of(cell));
        match self.columns[column].significant(source) {
            "" => {
                self.columns[column].formula.as_deref().map(|formula| (formula.trim().trim_start_matches('='), false))
            }
            source => source.strip_prefix('=').map(|formula| (formula, true)),
        }
    }

    /// A row as messages name it.
    pub fn row_label(&self, row: usize) -> String {
        match self.row_name(row) {
            "" => format!("row {}", row + 1),
            name => format!("row \"{}\"", shortened(name)),
        }
    }

    /// A cell as messages name it.
    pub(crate) fn cell_label(&self, row: usize, column: &str) -> String {
        format!("{}, column \"{}\"", self.row_label(row), shortened(column))
    }
}

/// A name is in the message of each of its cells, so a very long one would be multiplied.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 200;
    if name.len() > LONGEST { format!("{}…", &name[..name.floor_char_boundary(LONGEST)]) } else { name.into() }
}
