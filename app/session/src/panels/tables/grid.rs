//! What the open table shows.

use std::ops::Range;
use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_project::find_named;
use beatwright_table::{Column, ColumnKind, Sheet, Table};
use beatwright_time::Fraction;

use super::{Filter, Selection, Sort, View};
use crate::Call;

/// What the first column is called.
pub const NAME_COLUMN: &str = "Name";

/// The open table.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    /// Its file.
    pub path: &'a str,
    /// Its values.
    pub sheet: &'a Arc<Sheet>,
    pub(super) view: &'a View,
}

/// What a cell of the grid shows.
pub struct CellView<'a> {
    /// Its value or, if it has none, what was typed.
    pub text: String,
    /// What there is to edit.
    pub source: String,
    /// The formula that it is worked out by.
    pub formula: Option<String>,
    /// Its value, unless it is a row's name or faulty.
    pub value: Option<&'a Value>,
    /// Why it has no value.
    pub error: Option<&'a str>,
}

impl<'a> Grid<'a> {
    /// The table as it is written.
    pub fn table(&self) -> &'a Arc<Table> {
        self.sheet.table()
    }

    /// How many rows it shows, without the empty one under them, and how many columns.
    pub fn size(&self) -> (usize, usize) {
        self.view.size()
    }

    /// The row of the file that is shown at a position.
    pub fn row_at(&self, position: usize) -> Option<usize> {
        self.view.row_at(position)
    }

    /// What is selected.
    pub fn selection(&self) -> &'a Selection {
        &self.view.selection
    }

    /// The positions of the selected rows, in order, without the empty one under the last.
    pub fn selected_positions(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.selection().positions(self.size().0)
    }

    /// The selected columns.
    pub fn selected_columns(&self) -> Range<usize> {
        self.selection().columns(self.size().1)
    }

    /// What it is sorted by, the weightiest first.
    pub fn sorts(&self) -> &'a [Sort] {
        &self.view.sorts
    }

    /// What it is filtered by.
    pub fn filters(&self) -> &'a [Filter] {
        &self.view.filters
    }

    /// How many rows have the name of an earlier one.
    pub fn namesake_count(&self) -> usize {
        self.view.namesake_count
    }

    /// A column as the file declares it. The names have no such thing.
    pub fn declared(&self, column: usize) -> Option<&'a Column> {
        self.table().columns().get(column.checked_sub(1)?)
    }

    /// What a column holds.
    pub fn kind(&self, column: usize) -> ColumnKind {
        self.declared(column).map_or(ColumnKind::Text, |column| column.kind)
    }

    /// A column's name. If the table has a column called Name, the rows' names go by their key in the file.
    pub fn heading(&self, column: usize) -> &'a str {
        heading(self.table(), column)
    }

    /// A cell, if it is there.
    pub fn cell(&self, position: usize, column: usize) -> Option<CellView<'a>> {
        let (row, table) = (self.row_at(position).filter(|_| column < self.size().1)?, self.table());
        let source = self.source(row, column);
        let Some(declared) = self.declared(column) else {
            return Some(CellView { text: source.clone(), source, formula: None, value: None, error: None });
        };
        let value = self.sheet.value(row, column - 1);
        let written = || if source.trim().is_empty() { declared.formula.clone() } else { Some(source.clone()) };
        Some(CellView {
            text: value.map_or_else(|_| written().unwrap_or_default(), Value::to_string),
            formula: table.is_formula(row, column - 1).then(written).flatten(),
            value: value.ok(),
            error: value.err(),
            source,
        })
    }

    /// The count, the sum and the average of the selected cells, if there are several. It takes as long as they are many.
    pub fn summary(&self) -> String {
        let (mut filled, mut numbers, mut exact, mut rough) = (0, 0, Some(Fraction::ZERO), 0.0);
        for row in self.selected_positions().filter_map(|position| self.row_at(position)) {
            for column in self.selected_columns().filter_map(|column| column.checked_sub(1)) {
                let value = self.sheet.value(row, column).unwrap_or(&Value::Empty);
                filled += usize::from(*value != Value::Empty);
                if let Some(number) = value.number() {
                    (numbers, rough) = (numbers + 1, rough + number);
                    exact = exact.and_then(|sum| sum.checked_add(value.fraction()?));
                }
            }
        }
        let shown = |exact: Option<Fraction>, rough: f64| exact.map_or(rough.to_string(), |exact| exact.to_string());
        match (filled, numbers) {
            (0 | 1, _) => String::new(),
            (_, 0) => format!("Count {filled}"),
            _ => {
                let average = shown(exact.and_then(|sum| sum.checked_div(numbers.into())), rough / numbers as f64);
                format!("Sum {}, average {average}, count {filled}", shown(exact, rough))
            }
        }
    }

    /// What was typed into a row's cell.
    pub(super) fn source(&self, row: usize, column: usize) -> String {
        let table = self.table();
        column.checked_sub(1).map_or_else(|| table.row_name(row).into(), |column| table.source(row, column))
    }

    /// The position that an argument gives, as a number from 1 or as a row's name.
    pub(super) fn position_in(&self, call: &Call, argument: &str) -> Result<Option<usize>, String> {
        let given = Some(call.get(argument)).filter(|given| **given != Value::Empty);
        let position = |given: &Value| {
            let by_name = given.text().and_then(|name| self.view.position_of(self.table().row(name)?));
            by_name.or_else(|| numbered(given, self.size().0 + 1)).ok_or_else(|| self.no_row(given))
        };
        given.map(position).transpose()
    }

    pub(super) fn no_row(&self, given: &Value) -> String {
        const MOST_LISTED: usize = 12;
        let (table, count) = (self.table(), self.table().row_count());
        let names: Vec<_> = (0..count.min(MOST_LISTED)).map(|row| table.row_name(row)).collect();
        let more = if count > MOST_LISTED { format!(" and {} more", count - MOST_LISTED) } else { String::new() };
        let known = if count == 0 { "none".into() } else { names.join(", ") };
        format!("the table has no row \"{given}\"; it has {known}{more}")
    }

    /// The column with a heading, in any spelling.
    pub(super) fn column_headed(&self, name: &str) -> Result<usize, String> {
        let headings = (0..self.size().1).map(|column| (column, self.heading(column)));
        let alike = || find_named(headings, |(_, heading)| heading, "column", name).map(|(column, _)| column);
        column_named(self.table(), name).map_or_else(alike, Ok)
    }

    /// The column that an argument gives, as a number from 1 or by name.
    pub(super) fn column_in(&self, call: &Call, argument: &str) -> Result<Option<usize>, String> {
        let given = Some(call.get(argument)).filter(|given| **given != Value::Empty);
        let column = |given: &Value| {
            let number = numbered(given, self.size().1);
            match number.filter(|_| given.text().is_none()) {
                Some(column) => Ok(column),
                None => self.column_headed(&given.to_string()).or_else(|cause| number.ok_or(cause)),
            }
        };
        given.map(column).transpose()
    }
}

pub(super) fn heading(table: &Table, column: usize) -> &str {
    match column.checked_sub(1) {
        Some(column) => &table.columns()[column].name,
        None if table.column(NAME_COLUMN).is_some() => "_name",
        None => NAME_COLUMN,
    }
}

pub(super) fn column_named(table: &Table, name: &str) -> Option<usize> {
    let is_names = || beatwright_project::alike(name, NAME_COLUMN).then_some(0);
    table.column(name).map(|column| column + 1).or_else(is_names)
}

/// A position that is given as a number from 1 to `count`.
fn numbered(given: &Value, count: usize) -> Option<usize> {
    usize::try_from(given.to_fraction().ok()?.to_integer()?).ok()?.checked_sub(1).filter(|position| *position < count)
}
