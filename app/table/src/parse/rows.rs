//! Indexes rows and their cells.

use std::collections::BTreeSet;

use super::document::{Entry, Node};
use super::{Builder, Fault, MAX_CELLS, duplicate, record, scalar, too_many_cells};
use crate::column::NAME_KEY;
use crate::layout::{Container, count_lines};
use crate::table::{Cell, Role, Row, Shape};
use crate::{Table, names};

impl Builder<'_> {
    pub(super) fn add_row(&mut self, row: &Entry<'_>) -> Result<(), Fault> {
        let table = &mut self.table;
        let (index, first_cell) = (table.rows.len(), table.cells.len());
        if index.max(first_cell / 2) > MAX_CELLS {
            return Err(too_many_cells(row.span.start));
        }
        if matches!(row.node, Node::Section { .. }) {
            table.row_container = Container::Sections;
        }
        for entry in record(row, "{ _name = \"Easy 1\", Beat = 0 }")? {
            let key = match self.keys.get_mut(&*entry.key) {
                Some((_, last_row)) if *last_row == index => return duplicate(entry),
                Some((key, last_row)) => {
                    *last_row = index;
                    *key
                }
                None => {
                    let key = table.keys.len() as u32;
                    table.keys.push(entry.key.to_string());
                    self.keys.insert(entry.key.to_string(), (key, index));
                    key
                }
            };
            let source_start = table.sources.len();
            let shape = write_source(entry, self.text, &mut table.sources);
            let (value, source) = (entry.span.clone().into(), (source_start..table.sources.len()).into());
            table.cells.push(Cell { key, role: Role::Stray, shape, start: entry.start as u32, value, source });
        }
        let (from, line) = table.rows.last().map_or((0, 1), |last| (last.span.range().start, last.line));
        let line = line + count_lines(self.text.as_bytes().get(from..row.span.start).unwrap_or_default()) as u32;
        table.rows.push(Row { span: row.span.clone().into(), line, cells: (first_cell..table.cells.len()).into() });
        Ok(())
    }
}

pub(super) fn write_source(entry: &Entry<'_>, text: &str, sources: &mut String) -> Shape {
    let items =
        |items: &[Entry<'_>]| Some(items.iter().map(|item| scalar(item).ok()).collect::<Option<Vec<_>>>()?.join(", "));
    match &entry.node {
        Node::Scalar(source) => {
            sources.push_str(source);
            Shape::Scalar
        }
        Node::List(list) if let Some(joined) = items(list) => {
            sources.push_str(&joined);
            Shape::List
        }
        _ => {
            sources.push_str(text.get(entry.span.clone()).unwrap_or_default());
            Shape::Nested
        }
    }
}

/// Columns may come after the rows in the file, so keys get their meaning last.
pub(super) fn assign_roles(table: &mut Table) {
    let meaning = |key: &String| match table.column(key) {
        Some(column) => (Role::Column(column as u16), table.columns[column].name == *key),
        None if names::alike(key, NAME_KEY) => (Role::Name, key == NAME_KEY),
        None => (Role::Stray, true),
    };
    let meanings: Vec<_> = table.keys.iter().map(meaning).collect();
    let is_exact = |cell: &Cell| meanings[cell.key as usize].1;
    for row in &table.rows {
        let cells = &mut table.cells[row.cells.range()];
        cells.iter_mut().for_each(|cell| cell.role = meanings[cell.key as usize].0);
        if !cells.iter().all(is_exact) {
            let mut taken: BTreeSet<_> = cells.iter().filter(|cell| is_exact(cell)).map(|cell| cell.role).collect();
            for cell in cells.iter_mut().filter(|cell| !is_exact(cell)) {
                if !taken.insert(cell.role) {
                    cell.role = Role::Repeat;
                }
            }
        }
    }
}
