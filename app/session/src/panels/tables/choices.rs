//! What there is to pick from, for a cell and for a filter.

use std::collections::HashSet;

use beatwright_project::FileKind;
use beatwright_table::ColumnKind;

use super::Grid;
use super::view::filter_values;
use crate::Workspace;

impl Grid<'_> {
    /// The different values of a column, hidden rows' too, in order. `None` if there are more than `most`.
    pub fn values_of(&self, column: usize, most: usize) -> Option<Vec<String>> {
        let (mut seen, mut rows) = (HashSet::new(), Vec::new());
        for row in 0..self.table().row_count() {
            let count = seen.len();
            filter_values(self.sheet, row, column, |value| _ = !seen.contains(value) && seen.insert(value.to_owned()));
            rows.extend((seen.len() > count).then_some(row));
            if seen.len() > most {
                return None;
            }
        }
        self.sheet.sort_rows(&mut rows, column.checked_sub(1), false);
        let mut values = Vec::new();
        rows.into_iter()
            .for_each(|row| filter_values(self.sheet, row, column, |value| values.extend(seen.take(value))));
        Some(values)
    }
}

impl Workspace {
    /// Up to `most` of the values that a column of the open table offers, of those that have `part` in them.
    pub fn cell_choices(&self, column: usize, part: &str, most: usize) -> Vec<String> {
        let Some((grid, declared)) = self.grid().and_then(|grid| Some((grid, grid.declared(column)?))) else {
            return Vec::new();
        };
        let part = part.trim().to_lowercase();
        let offer = |all: &mut dyn Iterator<Item = &str>| {
            all.filter(|text| !text.is_empty() && text.to_lowercase().contains(&part))
                .take(most)
                .map(Into::into)
                .collect()
        };
        let target =
            declared.table.as_ref().and_then(|name| self.table_sheet(self.project.find(FileKind::Table, name).ok()?));
        match (declared.kind, target.map(|sheet| sheet.table())) {
            (ColumnKind::Asset, _) => offer(&mut self.project.paths(|kind| kind != FileKind::Manifest)),
            (ColumnKind::Row, Some(table)) => offer(&mut (0..table.row_count()).map(|row| table.row_name(row))),
            _ if declared.options.is_empty() => {
                offer(&mut grid.values_of(column, most).iter().flatten().map(String::as_str))
            }
            _ => offer(&mut declared.options.iter().map(String::as_str)),
        }
    }
}
