//! Finds the cells that a formula names.

use std::sync::Arc;

use beatwright_plugin::Value;

use crate::column::NAME_KEY;
use crate::evaluate::{Address, Evaluator, Stop};
use crate::number::{Calculated, Number};
use crate::{ColumnKind, names};

/// `Beat`, `[Hard 1].Beat`, `Enemy.Health`, `Enemies!Slime.Health` or `*.Beat`.
#[derive(Default)]
pub(crate) struct Reference {
    pub table: Option<String>,
    /// The names between the dots, of which there is at least one. The last is a column.
    pub path: Vec<String>,
    pub is_whole_column: bool,
}

impl Reference {
    pub(super) fn value(&self, cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
        if self.is_whole_column {
            return Err("a whole column belongs inside a function such as SUM, COUNTIF or XLOOKUP".to_owned().into());
        }
        let (mut table, mut row, mut path) = (self.table(cells, here)?, here.row, &self.path[..]);
        let own = cells.table(table);
        let is_link = |name: &str| own.column(name).is_some_and(|column| own.columns[column].kind == ColumnKind::Row);
        if path.len() > 1 && !is_link(&path[0]) {
            cells.look_beyond_row(table);
        }
        match (&self.table, path) {
            (Some(table), [name]) => {
                return Err(format!("name a row and a column of the table, as in {table}!{name}.Column").into());
            }
            (None, [first, _, ..]) if own.leads_by_column(first) => {}
            (None, [first, _, ..]) if own.row(first).is_none() => {
                let links = own.columns.iter().filter(|column| column.kind == ColumnKind::Row);
                let suggestion = names::suggestion(links.map(|link| link.name.as_str()).chain(own.row_names()), first);
                return Err(format!("there is no row or row column \"{first}\"{suggestion}").into());
            }
            (_, [first, _, ..]) => {
                row = only_row(cells, table, first)?;
                path = &path[1..];
            }
            _ => {}
        }
        while let [link, _, ..] = path {
            let column = cells.column_named(table, link)?;
            let source = Arc::clone(cells.table(table));
            let Some(target) = &source.columns[column].table else {
                return Err(format!("\"{link}\" must be a row column that says which table it is of").into());
            };
            let Value::Text(name) = cells.value(Address { table, row, column })?.clone() else {
                return Ok(Value::Empty);
            };
            table = cells.table_named(target)?;
            row = only_row(cells, table, &name)?;
            path = &path[1..];
        }
        if names::alike(&path[0], NAME_KEY) {
            return Ok(cells.table(table).row_name(row).into());
        }
        cells.value(Address { table, row, column: cells.column_named(table, &path[0])? }).cloned()
    }

    /// Sums up a whole column once, however many cells ask, and goes on from where an unfinished cell stopped it.
    pub(super) fn summary(&self, cells: &mut Evaluator<'_>, here: Address) -> Result<Summary, Stop> {
        let (table, column) = self.whole_column(cells, here)?;
        let mut summary = cells.summaries.remove(&(table, column)).unwrap_or_default();
        let outcome = (summary.seen..cells.table(table).row_count())
            .try_for_each(|row| cells.value(Address { table, row, column }).map(|value| summary.add(value)));
        cells.summaries.insert((table, column), summary.clone());
        outcome.map(|()| summary)
    }

    /// The numbers of the table and of the column.
    pub(super) fn whole_column(&self, cells: &mut Evaluator<'_>, here: Address) -> Result<(usize, usize), String> {
        let table = self.table(cells, here)?;
        cells.look_beyond_row(table);
        Ok((table, cells.column_named(table, &self.path[0])?))
    }

    fn table(&self, cells: &mut Evaluator<'_>, here: Address) -> Result<usize, String> {
        self.table.as_ref().map_or(Ok(here.table), |name| cells.table_named(name))
    }
}

fn only_row(cells: &Evaluator<'_>, table: usize, name: &str) -> Result<usize, String> {
    let (row, rows) = (cells.row_named(table, name)?, cells.table(table));
    match rows.rows_named(name).nth(1).map(|other| rows.row_line(other)) {
        Some(line) => Err(format!("the rows on lines {} and {line} are both called \"{name}\"", rows.row_line(row))),
        None => Ok(row),
    }
}

/// What SUM, MIN, MAX, AVERAGE and COUNT need to know of their values.
#[derive(Clone)]
pub(crate) struct Summary {
    seen: usize,
    /// How many were not empty.
    pub(super) count: i64,
    /// Fails for good at the first value that is no number.
    pub(super) sum: Calculated,
    pub(super) least: Option<Number>,
    pub(super) greatest: Option<Number>,
}

impl Default for Summary {
    fn default() -> Self {
        Self { seen: 0, count: 0, sum: Ok(Number::whole(0)), least: None, greatest: None }
    }
}

impl Summary {
    pub(super) fn add(&mut self, value: &Value) {
        self.seen += 1;
        if *value != Value::Empty {
            let sum = Number::of(value);
            let number = sum.as_ref().ok().copied();
            self.merge(Self { seen: 0, count: 1, sum, least: number, greatest: number });
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.count += other.count;
        if let Ok(sum) = self.sum {
            self.sum = other.sum.and_then(|other| sum.plus(other));
        }
        self.least = self.least.into_iter().chain(other.least).min_by(|one, other| one.compare(*other));
        self.greatest = self.greatest.into_iter().chain(other.greatest).max_by(|one, other| one.compare(*other));
    }
}
