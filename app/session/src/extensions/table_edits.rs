//! A plugin's changes to a table's rows.

use std::collections::BTreeMap;

use beatwright_plugin::Value;
use beatwright_plugin::editor::wire::RowChange;
use beatwright_project::find_named;
use beatwright_table::{Anchor, Splice, Table};

use crate::Workspace;
use crate::command::Outcome;
use crate::panels::tables::{Namer, literal};

/// As a person would type them.
fn typed(table: &Table, cells: &BTreeMap<String, Value>) -> Result<Vec<(usize, String)>, String> {
    let column = |name| find_named(table.columns().iter().enumerate(), |(_, column)| &column.name, "column", name);
    cells.iter().map(|(name, value)| Ok((column(name)?.0, literal(&value.to_string())))).collect()
}

fn splice_of(table: &Table, changes: &[RowChange]) -> Result<Splice, String> {
    let (mut batch, mut namer, count) = (table.batch(), Namer::new(table, Default::default()), table.row_count());
    let existing = |row: usize| (row < count).then_some(row).ok_or_else(|| format!("it has only {count} rows"));
    for change in changes {
        let (outcome, place) = match change {
            RowChange::Set { row, cells } => (batch.set(existing(*row)?, &typed(table, cells)?), Some(*row)),
            RowChange::Remove { row } => (batch.remove(existing(*row)?), Some(*row)),
            RowChange::Add { above, name, cells } => {
                let last = count.checked_sub(1).filter(|_| name.is_empty()).map(|row| table.row_name(row));
                let name = namer.name_like(last.unwrap_or(name));
                (
                    batch.insert(
                        Anchor::before(above.map_or(count, |row| row.min(count))),
                        &name,
                        &typed(table, cells)?,
                    ),
                    None,
                )
            }
        };
        outcome
            .map_err(|error| format!("{}, {error}", place.map_or("a new row".into(), |row| table.row_label(row))))?;
    }
    batch.finish().map_err(|error| error.0)
}

impl Workspace {
    pub(super) fn change_rows(&mut self, name: &str, changes: &[RowChange]) -> Outcome {
        let path = self.project.find_table(name)?.to_owned();
        let sheet = self.project.document(&path).and_then(|document| document.sheet());
        let splice =
            sheet.ok_or_else(|| "it cannot be read".into()).and_then(|sheet| splice_of(sheet.table(), changes));
        self.change("", &path, &splice.map_err(|cause| format!("{path}: {cause}"))?, false)
    }
}
