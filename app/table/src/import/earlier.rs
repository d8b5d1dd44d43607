//! What an import takes over from the table that it replaces: whatever a spreadsheet cannot carry.

use std::collections::{HashMap, VecDeque};

use beatwright_plugin::Value;

use super::cell::quoted;
use super::known::{CHART, Known};
use super::{Imported, Remark, Row};
use crate::{Column, Sheet, names};

/// Columns whose cells name the rows of a file that has no `_name`, if they are all there and all different.
const NAMING_COLUMNS: [&str; 3] = ["Name", "ID", "Key"];
/// A number with fewer is taken to be meant as it stands.
const LEAST_ROUNDED_DECIMALS: usize = 6;

impl Imported<'_> {
    pub(super) fn follow_earlier(&mut self) {
        self.take_names_from_cells();
        let Some(sheet) = self.earlier else { return };
        self.match_rows(sheet);
        self.arrange_columns(sheet);
    }

    fn take_names_from_cells(&mut self) {
        if self.rows.iter().any(|row| !row.name.is_empty()) {
            return;
        }
        for column in NAMING_COLUMNS.map(|name| self.column(name)).into_iter().flatten() {
            let names: Vec<_> = self.rows.iter().map(|row| row.values[column].to_string().trim().to_owned()).collect();
            let mut seen = foldhash::HashSet::default();
            if names.iter().all(|name| !name.is_empty() && seen.insert(names::folded(name))) {
                return self.rows.iter_mut().zip(names).for_each(|(row, name)| row.name = name);
            }
            // One slip must not rename all the rows of a table that this column has named before.
            if self
                .earlier
                .is_some_and(|sheet| names.iter().any(|name| !name.is_empty() && sheet.table().row(name).is_some()))
            {
                seen.clear();
                for (row, name) in self.rows.iter_mut().zip(names).filter(|(_, name)| !name.is_empty()) {
                    match seen.insert(names::folded(&name)) {
                        true => row.name = name,
                        false => self.remarks.push(Remark::new(
                            row.line,
                            format!("an earlier row is {} too, so this one gets another name", quoted(&name)),
                        )),
                    }
                }
                return;
            }
        }
    }

    /// A row with a name takes the place of its namesake. One without takes the place, and the name, of the same note
    /// or of a row with the same values.
    fn match_rows(&mut self, sheet: &Sheet) {
        let table = sheet.table();
        let mut is_taken = vec![false; table.row_count()];
        let mut by_name = queues((0..table.row_count()).map(|row| (table.row_name(row), row)));
        for row in self.rows.iter_mut().filter(|row| !row.name.is_empty()) {
            row.earlier = by_name.get_mut(row.name.as_str()).and_then(VecDeque::pop_front);
            row.earlier.into_iter().for_each(|earlier| is_taken[earlier] = true);
        }
        let is_chart = Known::with_header(self.columns.iter().map(|column| &column.name)) == Some(CHART);
        let identifies = |column: &Column| {
            !is_chart || ["Beat", "Lane", "Difficulty"].iter().any(|name| names::alike(name, &column.name))
        };
        let shared = self.columns.iter().enumerate().filter(|(_, column)| identifies(column));
        let shared: Vec<_> = shared.filter_map(|(now, column)| Some((now, table.column(&column.name)?))).collect();
        if shared.is_empty() {
            return;
        }
        let values_of = |row| {
            shared
                .iter()
                .map(|(_, before)| sheet.value(row, *before).map(Value::to_string).unwrap_or_default())
                .collect()
        };
        let mut by_values =
            queues::<Vec<_>>((0..table.row_count()).filter(|row| !is_taken[*row]).map(|row| (values_of(row), row)));
        for row in self.rows.iter_mut().filter(|row| row.name.is_empty()) {
            let values: Vec<_> = shared.iter().map(|(now, _)| row.values[*now].to_string()).collect();
            row.earlier = by_values.get_mut(&values).and_then(VecDeque::pop_front);
            row.name = row.earlier.map_or("", |earlier| table.row_name(earlier)).to_owned();
        }
    }

    /// Puts the columns in the earlier table's order, with those that its formulas fill, and says what changes.
    fn arrange_columns(&mut self, sheet: &Sheet) {
        let table = sheet.table();
        let gone = self.gone_columns();
        let mut order = Vec::new();
        for before in table.columns() {
            let keeps_formula = before.formula.as_ref().is_some_and(|formula| !reads_any(formula, &gone));
            let mut say =
                |what: String| self.remarks.push(Remark::new(0, format!("column {} {what}", quoted(&before.name))));
            match self.columns.iter().position(|column| column.name == before.name) {
                Some(index) => {
                    let column = &mut self.columns[index];
                    if column.kind != before.kind {
                        say(format!("changes its type from {} to {}", before.kind, column.kind));
                    }
                    column.formula = column.formula.take().filter(|_| keeps_formula);
                    if before.formula.is_some() && column.formula.is_none() {
                        say("loses its formula, which no longer fits the columns".into());
                    }
                    order.push((column.clone(), Some(index)));
                }
                None if keeps_formula => order.push((before.clone(), None)),
                None => say("is not in the file, and is removed".into()),
            }
        }
        let is_placed = |index: usize| order.iter().any(|(_, from)| *from == Some(index));
        let added: Vec<_> = (0..self.columns.len()).filter(|index| !is_placed(*index)).collect();
        order.extend(added.into_iter().map(|index| (self.columns[index].clone(), Some(index))));
        for row in &mut self.rows {
            let mut values = std::mem::take(&mut row.values);
            row.values = order
                .iter()
                .map(|(_, from)| from.map(|from| std::mem::take(&mut values[from])).unwrap_or_default())
                .collect();
        }
        self.columns = order.into_iter().map(|(column, _)| column).collect();
        let removed = table.row_count() - self.rows.iter().filter(|row| row.earlier.is_some()).count();
        if removed > 0 {
            let are = if removed == 1 { "is" } else { "are" };
            self.remarks.push(Remark::new(
                0,
                format!("{removed} of the table's rows {are} not in the file, and {are} removed"),
            ));
        }
    }

    /// The folded names of the earlier table's columns that neither the file nor a formula fills.
    pub(super) fn gone_columns(&self) -> Vec<String> {
        let columns = self.earlier.map_or(&[][..], |sheet| sheet.table().columns());
        let gone = columns.iter().filter(|column| column.formula.is_none() && self.column(&column.name).is_none());
        gone.map(|column| names::folded(&column.name)).collect()
    }
}

/// What stood in a cell of the earlier table, if the file has the value that it gave. So a formula outlasts a trip
/// through a spreadsheet, and so does a fraction too fine to be recognised in a decimal.
pub(super) fn unchanged_source(sheet: &Sheet, row: &Row, now: usize, before: usize, gone: &[String]) -> Option<String> {
    let source = sheet.table().source(row.earlier?, before);
    let is_unchanged = is_same(sheet.value(row.earlier?, before).ok()?, &row.values[now]);
    (is_unchanged && !(source.trim_start().starts_with('=') && reads_any(&source, gone))).then_some(source)
}

/// Whether two values are equal, as far as the digits of a spreadsheet tell.
pub(super) fn is_same(one: &Value, other: &Value) -> bool {
    let is_rounded = |value: &Value| !matches!(value, Value::Exact(exact) if exact.denominator() < 100_000);
    let is_near = |(one, other): (f64, f64)| (one - other).abs() <= one.abs() * 1e-14;
    // A CSV file has a number as its cell showed it, which is often to nine decimals.
    let is_as_shown = |(one, shown): (f64, f64)| {
        let decimals = other.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        decimals >= LEAST_ROUNDED_DECIMALS && (one - shown).abs() * libm::exp10(decimals as f64) <= 0.5
    };
    let is_near = |numbers| is_near(numbers) || is_as_shown(numbers);
    one == other || (is_rounded(one) || is_rounded(other)) && one.number().zip(other.number()).is_some_and(is_near)
}

fn reads_any(formula: &str, folded_names: &[String]) -> bool {
    let formula = names::folded(formula);
    let is_word_at = |(at, name): (usize, &str)| {
        !formula[..at].ends_with(char::is_alphanumeric)
            && !formula[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    folded_names.iter().any(|name| formula.match_indices(name.as_str()).any(is_word_at))
}

fn queues<K: Eq + std::hash::Hash>(rows: impl Iterator<Item = (K, usize)>) -> HashMap<K, VecDeque<usize>> {
    let mut queues = HashMap::<K, VecDeque<_>>::new();
    rows.for_each(|(key, row)| queues.entry(key).or_default().push_back(row));
    queues
}
