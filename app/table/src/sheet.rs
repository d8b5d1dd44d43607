//! A table's values, and what is wrong with them.

mod query;

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use beatwright_plugin::Value;

use crate::evaluate::{Evaluation, Evaluator};
use crate::grid::{Grid, value_or_cause};
use crate::layout::count_lines;
use crate::table::{Cell, Role, Shape};
use crate::{Table, names};

/// One faulty formula of a column is an error in every row.
const MAX_LISTED_BYTES: usize = 4 << 20;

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
    grid: Grid,
    reads: Vec<String>,
    /// What each of those names gave.
    read_tables: BTreeMap<String, Option<Weak<Table>>>,
    rows_stand_alone: bool,
    depends_on_order: bool,
    /// The rows that have an error, in order.
    faulty_rows: Vec<usize>,
}

impl Sheet {
    /// Works out every cell. `others` finds a table by the name or the path that a formula or a `row` column gives.
    pub fn evaluate(table: Arc<Table>, others: &mut dyn FnMut(&str) -> Option<Arc<Table>>) -> Self {
        let Evaluation { values, reads: read_tables, rows_stand_alone, depends_on_order } =
            Evaluator::run(Arc::clone(&table), others);
        let grid = Grid::new(table.columns.len(), table.row_count(), values);
        let reads = read_tables.keys().cloned().collect();
        let mut sheet =
            Self { table, grid, reads, read_tables, rows_stand_alone, depends_on_order, faulty_rows: Vec::new() };
        sheet.faulty_rows = (0..sheet.table.row_count()).filter(|row| sheet.is_faulty(*row)).collect();
        sheet
    }

    /// What [`Self::evaluate`] makes of a table. If that was [spliced](Table::spliced) from this sheet's, and no formula
    /// reads another of its rows or a table that has changed, only the rows that differ are worked out.
    pub fn following(&self, table: Arc<Table>, others: &mut dyn FnMut(&str) -> Option<Arc<Table>>) -> Self {
        self.carried_over(&table, others).unwrap_or_else(|| Self::evaluate(table, others))
    }

    fn carried_over(&self, table: &Arc<Table>, others: &mut dyn FnMut(&str) -> Option<Arc<Table>>) -> Option<Self> {
        let origin = table.origin.as_ref().filter(|origin| origin.is(&self.table) && self.rows_stand_alone)?;
        let mut is_the_same = |(name, was): (&String, &Option<Weak<Table>>)| {
            others(name).as_ref().map(Arc::as_ptr) == was.as_ref().map(Weak::as_ptr)
        };
        if !self.read_tables.iter().all(&mut is_the_same) {
            return None;
        }
        let mut fresh = Self::evaluate(Arc::new(table.excerpt(&origin.fresh)), others);
        if !fresh.rows_stand_alone
            || fresh.read_tables.values().flatten().any(|read| read.as_ptr() == Arc::as_ptr(table))
        {
            return None;
        }
        fresh.read_tables.extend(self.read_tables.clone());
        fresh.reads = fresh.read_tables.keys().cloned().collect();
        let (mut grid, mut fresh_taken) = (Grid::empty(table.columns.len()), 0);
        let kept = origin.kept.iter().map(|kept| (kept.now, kept.before.clone()));
        for (now, before) in kept.chain([(table.row_count(), 0..0)]) {
            let gap = fresh_taken..fresh_taken + now - grid.row_count();
            fresh_taken = gap.end;
            grid.append(&fresh.grid, gap);
            grid.append(&self.grid, before);
        }
        let still_faulty = self.faulty_rows.iter().filter_map(|row| origin.row_now(*row));
        let fresh_rows: Vec<_> = origin.fresh_rows().collect();
        let mut faulty_rows: Vec<_> =
            still_faulty.chain(fresh.faulty_rows.iter().map(|row| fresh_rows[*row])).collect();
        faulty_rows.sort();
        Some(Self { table: Arc::clone(table), grid, faulty_rows, ..fresh })
    }

    /// The table that it was worked out from.
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// A cell's value, or why it has none.
    pub fn value(&self, row: usize, column: usize) -> Result<&Value, &str> {
        value_or_cause(&self.grid.row(row)[column])
    }

    /// All its values.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether a row has nothing in any cell, like one that has just been added.
    pub fn is_blank(&self, row: usize) -> bool {
        (0..self.table().columns().len()).all(|column| self.value(row, column) == Ok(&Value::Empty))
    }

    /// The other tables that were asked for, found or not, perhaps by a row that has since gone. The sheet is out of
    /// date once one of them changes.
    pub fn reads(&self) -> &[String] {
        &self.reads
    }

    /// Whether any formula reads a row by where it is, so that moving rows could change values.
    pub fn depends_on_order(&self) -> bool {
        self.depends_on_order
    }

    /// Every error and warning, in the order of their lines. Errors past some tens of thousands are only counted.
    pub fn problems(&self) -> Vec<CellProblem> {
        let table = &*self.table;
        let mut problems = table.remarks.clone();
        let mut listed_bytes = 0;
        for (listed, &row) in self.faulty_rows.iter().enumerate() {
            let (before, line) = (problems.len(), table.row_line(row));
            if listed_bytes > MAX_LISTED_BYTES {
                let (rest, last) = (self.faulty_rows.len() - listed, self.faulty_rows[self.faulty_rows.len() - 1]);
                let message = format!("{rest} more rows have errors, of which only the last one's are listed");
                problems.push(CellProblem { line, is_error: true, message });
                self.add_errors(last, &mut problems);
                break;
            }
            self.add_errors(row, &mut problems);
            listed_bytes += problems[before..].iter().map(|problem| problem.message.len()).sum::<usize>();
        }
        problems.extend(table.namesakes().into_iter().map(|(row, first)| {
            let first_line = table.row_line(first);
            let message = format!("{}: the row on line {first_line} has the same name", table.row_label(row));
            CellProblem { line: table.row_line(row), is_error: false, message }
        }));
        problems.sort_by_key(|problem| problem.line);
        problems
    }

    fn is_faulty(&self, row: usize) -> bool {
        self.grid.row(row).iter().any(Result::is_err) || self.table.cells_of(row).iter().any(is_misplaced)
    }

    fn add_errors(&self, row: usize, problems: &mut Vec<CellProblem>) {
        let table = &*self.table;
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
        for cell in table.cells_of(row).iter().filter(|cell| is_misplaced(cell)) {
            let key = &table.keys[cell.key as usize];
            let cause = match cell.role {
                Role::Repeat => "the row has this key twice, in different letter case".into(),
                Role::Name => "a name must be text".into(),
                _ => format!("there is no such column{}", names::suggestion(table.column_names(), key)),
            };
            report(Some(cell), key, &cause);
        }
    }
}

/// Whether a cell is neither a column's value nor its row's name.
fn is_misplaced(cell: &Cell) -> bool {
    match cell.role {
        Role::Column(_) => false,
        Role::Name => cell.shape != Shape::Scalar,
        Role::Stray | Role::Repeat => true,
    }
}
