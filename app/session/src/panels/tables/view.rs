//! Which rows are shown, and in what order.
//!
//! As in a spreadsheet, sorting and filtering are done when asked for. A row that is edited afterwards stays where it is,
//! so it does not leave from under the cursor, and an edit costs no new sort.

use std::collections::BTreeSet;
use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_table::{ColumnKind, RowsSince, Sheet};

use super::Selection;
use super::grid::column_named;

/// Past this many rows that arrive at once, sorting afresh is quicker than finding each a place.
const MOST_ROWS_SLOTTED: usize = 64;

/// A column that the rows are shown in the order of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sort {
    /// Its heading.
    pub column: String,
    /// Whether the greatest is first.
    pub descending: bool,
}

/// What a column's cell has to be for its row to be shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// The column's heading.
    pub column: String,
    /// Such as `>=4`, or text to look for. It may be empty.
    pub condition: String,
    /// The values that are not shown. A cell of several choices is shown if any of them is.
    pub hidden: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct View {
    pub sheet: Option<Arc<Sheet>>,
    pub selection: Selection,
    pub sorts: Vec<Sort>,
    pub filters: Vec<Filter>,
    pub namesake_count: usize,
    /// The row at each position, and each row's position, unless all rows are shown as the file has them.
    order: Option<(Vec<usize>, Vec<Option<u32>>)>,
}

/// The values that a filter can hide a cell by.
pub(super) fn filter_values(sheet: &Sheet, row: usize, column: usize, mut each: impl FnMut(&str)) {
    let Some(column) = column.checked_sub(1) else { return each(sheet.table().row_name(row)) };
    match sheet.value(row, column) {
        Ok(Value::Text(text)) if sheet.table().columns()[column].kind == ColumnKind::Choices => {
            text.split(", ").for_each(each)
        }
        Ok(Value::Text(text)) => each(text),
        Ok(other) => each(&other.to_string()),
        Err(_) => each(&sheet.table().source(row, column)),
    }
}

impl View {
    pub fn size(&self) -> (usize, usize) {
        let table = self.sheet.as_ref().map(|sheet| sheet.table());
        let (rows, columns) = table.map_or((0, 0), |table| (table.row_count(), table.columns().len()));
        (self.order.as_ref().map_or(rows, |(shown, _)| shown.len()), columns + 1)
    }

    pub fn row_at(&self, position: usize) -> Option<usize> {
        match &self.order {
            Some((shown, _)) => shown.get(position).copied(),
            None => (position < self.size().0).then_some(position),
        }
    }

    pub fn position_of(&self, row: usize) -> Option<usize> {
        self.order.as_ref().map_or(Some(row), |(_, positions)| Some((*positions.get(row)?)? as usize))
    }

    /// Drops the filters if they hide this row.
    pub fn reveal(&mut self, row: usize) {
        if self.position_of(row).is_none() {
            self.filters.clear();
            self.apply();
        }
    }

    /// Sorts and filters afresh. The active cell stays on its row if that is still shown.
    pub fn apply(&mut self) {
        let Some(sheet) = self.sheet.clone() else { return };
        let (position, column) = self.selection.active;
        let active = self.row_at(position);
        self.show(self.arranged(&sheet));
        self.selection = Selection::at((active.and_then(|row| self.position_of(row)).unwrap_or(0), column));
    }

    /// Takes up a later state of its table, and says what the earlier rows have become. `added` are rows that were added
    /// here, which are shown at that position whatever they hold.
    pub fn follow(&mut self, sheet: &Arc<Sheet>, added: Option<(usize, &[usize])>) -> Option<RowsSince> {
        if self.sheet.as_ref().is_some_and(|shown| Arc::ptr_eq(shown, sheet)) {
            return None;
        }
        self.namesake_count = sheet.table().namesakes().len();
        let (old_count, selected) = (self.size().0, self.selection.clone());
        let old_rows: Vec<_> = selected.marks().map(|position| self.row_at(position)).collect();
        let Some(before) = self.sheet.replace(Arc::clone(sheet)) else {
            self.selection = Selection::at((0, self.size().1.min(2) - 1));
            return None;
        };
        let since = sheet.table().rows_since(before.table());
        let (exists, count) = (|name: &str| column_named(sheet.table(), name).is_some(), self.filters.len());
        self.sorts.retain(|sort| exists(&sort.column));
        self.filters.retain(|filter| exists(&filter.column));
        let shown = match self.order.take().filter(|_| self.filters.len() == count && self.is_arranged()) {
            Some((shown, _)) => self.carried_over(sheet, &shown, &since, added),
            None => self.arranged(sheet),
        };
        self.show(shown);
        let (rows, columns) = self.size();
        let moved = selected.marks().zip(old_rows).map(|(position, row)| match row {
            _ if position >= old_count => rows,
            row => {
                row.and_then(|row| self.position_of(since.now(row)?)).unwrap_or(position.min(rows.saturating_sub(1)))
            }
        });
        self.selection = selected.with_marks(moved, columns);
        Some(since)
    }

    fn is_arranged(&self) -> bool {
        !self.sorts.is_empty() || !self.filters.is_empty()
    }

    fn show(&mut self, shown: Option<Vec<usize>>) {
        let count = self.sheet.as_ref().map_or(0, |sheet| sheet.table().row_count());
        self.order = shown.map(|shown| {
            let mut positions = vec![None; count];
            (0..).zip(&shown).for_each(|(position, row)| positions[*row] = Some(position));
            (shown, positions)
        });
    }

    fn arranged(&self, sheet: &Sheet) -> Option<Vec<usize>> {
        let mut shown: Vec<_> = self.is_arranged().then(|| (0..sheet.table().row_count()).collect())?;
        self.filter(sheet, &mut shown);
        for (column, descending) in self.sort_columns(sheet).rev() {
            sheet.sort_rows(&mut shown, column, descending);
        }
        Some(shown)
    }

    fn carried_over(
        &self,
        sheet: &Sheet,
        before: &[usize],
        since: &RowsSince,
        added: Option<(usize, &[usize])>,
    ) -> Option<Vec<usize>> {
        let (position, added) = added.unwrap_or_default();
        let (above, below) = before.split_at(position.min(before.len()));
        let [above, below] = [above, below].map(|rows| rows.iter().filter_map(|row| since.now(*row)));
        let mut shown: Vec<_> = above.chain(added.iter().copied()).chain(below).collect();
        let added: BTreeSet<_> = added.iter().collect();
        let mut arrived: Vec<_> = since.arrived.iter().filter(|row| !added.contains(row)).copied().collect();
        self.filter(sheet, &mut arrived);
        if self.sorts.is_empty() {
            shown.extend(arrived);
            shown.sort();
        } else if arrived.len() > MOST_ROWS_SLOTTED {
            return self.arranged(sheet);
        } else {
            for row in arrived {
                let is_before = |other: &usize| {
                    let orders = self.sort_columns(sheet).map(|(by, down)| sheet.compare_rows(*other, row, by, down));
                    orders.chain([other.cmp(&row)]).find(|order| order.is_ne()).is_some_and(|order| order.is_lt())
                };
                shown.insert(shown.partition_point(is_before), row);
            }
        }
        Some(shown)
    }

    fn sort_columns(&self, sheet: &Sheet) -> impl DoubleEndedIterator<Item = (Option<usize>, bool)> {
        self.sorts
            .iter()
            .filter_map(|sort| Some((column_named(sheet.table(), &sort.column)?.checked_sub(1), sort.descending)))
    }

    fn filter(&self, sheet: &Sheet, rows: &mut Vec<usize>) {
        for Filter { column, condition, hidden } in &self.filters {
            let Some(column) = column_named(sheet.table(), column) else { continue };
            if !condition.trim().is_empty() {
                let holds = sheet.condition(column.checked_sub(1), condition);
                rows.retain(|row| holds(*row));
            }
            if !hidden.is_empty() {
                rows.retain(|row| {
                    let mut is_shown = false;
                    filter_values(sheet, *row, column, |value| is_shown |= !hidden.contains(value));
                    is_shown
                });
            }
        }
    }
}
