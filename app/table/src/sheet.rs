//! A table's values, and what is wrong with them.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::Value;

use crate::evaluate::{Evaluator, Failure};
use crate::layout::count_lines;
use crate::table::{Cell, Role, Shape};
use crate::{Table, names};

/// Something wrong in a table that loads all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellProblem {
    /// Where, from 1.
    pub line: usize,
    /// Whether data is missing because of it. Otherwise it is a warning.
    pub is_error: bool,
    /// The row, the column and the cause.
    pub message: String,
}

/// A table with its formulas worked out and each cell typed by its column.
#[derive(Clone, Debug)]
pub struct Sheet {
    table: Arc<Table>,
    /// Row after row.
    values: Vec<Result<Value, Arc<Failure>>>,
    reads: Vec<String>,
}

impl Sheet {
    /// Works out every cell. `others` finds a table by the name or the path that a formula or a `row` column gives.
    pub fn evaluate(table: Arc<Table>, others: &mut dyn FnMut(&str) -> Option<Arc<Table>>) -> Self {
        let (values, reads) = Evaluator::run(Arc::clone(&table), others);
        Self { table, values, reads }
    }

    /// The table that it was worked out from.
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// A cell's value, or why it has none.
    pub fn value(&self, row: usize, column: usize) -> Result<&Value, &str> {
        let width = self.table.columns.len();
        self.values[row * width..][..width][column].as_ref().map_err(|failure| failure.cause.as_str())
    }

    /// Whether a row has nothing in any cell, like one that has just been added.
    pub fn is_blank(&self, row: usize) -> bool {
        (0..self.table().columns().len()).all(|column| self.value(row, column) == Ok(&Value::Empty))
    }

    /// The other tables that were asked for, found or not. The sheet is out of date once one of them changes.
    pub fn reads(&self) -> &[String] {
        &self.reads
    }

    /// Every error and warning, in the order of their lines.
    pub fn problems(&self) -> Vec<CellProblem> {
        let table = &*self.table;
        let mut problems = table.remarks.clone();
        let mut first_lines = HashMap::with_capacity(table.row_count());
        for row in 0..table.row_count() {
            let mut report = |cell: Option<&Cell>, column: &str, cause: &str| {
                let start = table.rows[row].span.range().start;
                let above = &table.text[start..cell.map_or(start, |cell| cell.range().start)];
                let line = table.row_line(row) + count_lines(above.as_bytes());
                let message = format!("{}: {cause}", table.cell_label(row, column));
                problems.push(CellProblem { line, is_error: true, message });
            };
            for (column, name) in table.column_names().enumerate() {
                if let Err(cause) = self.value(row, column) {
                    report(table.cell(row, Role::Column(column as u16)), name, cause);
                }
            }
            for cell in table.cells_of(row) {
                let key = &table.keys[cell.key as usize];
                let cause = match cell.role {
                    Role::Stray => format!("there is no such column{}", names::suggestion(table.column_names(), key)),
                    Role::Repeat => "the row has this key twice, in different letter case".into(),
                    Role::Name if cell.shape != Shape::Scalar => "a name must be text".into(),
                    _ => continue,
                };
                report(Some(cell), key, &cause);
            }
            let (name, line) = (table.row_name(row), table.row_line(row));
            let (first_row, first_line) = *first_lines.entry(name).or_insert((row, line));
            if first_row != row && !name.is_empty() {
                let message = format!("{}: the row on line {first_line} has the same name", table.row_label(row));
                problems.push(CellProblem { line, is_error: false, message });
            }
        }
        problems.sort_by_key(|problem| problem.line);
        problems
    }
}
