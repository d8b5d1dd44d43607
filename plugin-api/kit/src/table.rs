//! A table that a test writes out in code.

use std::ops::Range;

use beatwright_plugin::Value;
use beatwright_plugin::abi::HostedTable;

/// The column that holds a row's name, as in a `.table` file.
const NAME: &str = "_name";

pub(crate) struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    pub revision: u64,
}

impl Table {
    pub fn row_names(&self) -> impl Iterator<Item = String> {
        let column = self.column_named(NAME);
        self.rows
            .iter()
            .map(move |row| column.and_then(|column| row.get(column)).map(Value::to_string).unwrap_or_default())
    }

    /// Each column's name, followed by the type of its first value.
    pub fn column_names_and_types(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().enumerate().filter(|(_, name)| *name != NAME).flat_map(|(column, name)| {
            let kind = match self.rows.iter().filter_map(|row| row.get(column)).find(|value| **value != Value::Empty) {
                Some(Value::Exact(_)) => "number",
                Some(Value::Bool(_)) => "bool",
                Some(Value::Color(_)) => "color",
                _ => "text",
            };
            [name, kind]
        })
    }

    pub fn cell(&self, row: &str, column: &str) -> Option<&Value> {
        self.rows[self.row_names().position(|name| name == row)?].get(self.column_named(column)?)
    }
}

impl HostedTable for Table {
    fn row_count(&self) -> usize {
        self.rows.len()
    }

    fn column_named(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.eq_ignore_ascii_case(name))
    }

    fn read_column<'a>(&'a self, column: usize, rows: Range<usize>, take: &mut dyn FnMut(Option<&'a Value>)) {
        for row in &self.rows[rows] {
            take(Some(row.get(column).unwrap_or(&Value::Empty)));
        }
    }
}

/// Reads a cell as a spreadsheet would: a number, an exact fraction, a truth or a colour if it spells one, or else text.
pub(crate) fn typed(text: &str) -> Value {
    match text.trim() {
        "" => Value::Empty,
        text => (text.parse().map(Value::Exact).ok())
            .or_else(|| text.parse().map(Value::Bool).ok())
            .or_else(|| text.parse().map(Value::Color).ok().filter(|_| text.starts_with('#')))
            .unwrap_or_else(|| text.into()),
    }
}
