//! Many edits of a table as one splice.

use std::collections::{BTreeMap, BTreeSet};

use super::{CommentLine, EditError, check_cell_count, written_cell, written_name};
use crate::table::Role;
use crate::{Column, ColumnKind, Splice, Table, names};

/// Where rows and comments are put. Those with one anchor follow each other in the order in which they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor<'t> {
    /// Before the first row.
    Start,
    /// Directly below where this row is now, even if the batch removes or moves it.
    After(usize),
    /// Directly below a comment line.
    Under(CommentLine<'t>),
    /// Directly above a comment line.
    Above(CommentLine<'t>),
}

impl Anchor<'_> {
    /// Directly below the row that comes before this one.
    pub fn before(row: usize) -> Self {
        row.checked_sub(1).map_or(Self::Start, Self::After)
    }
}

/// The TOML of some of a row's cells. `None` empties one.
pub(super) type Cells = BTreeMap<Role, Option<String>>;

pub(super) enum Entry {
    Comment(String),
    New(Cells),
    Copy(usize, Cells),
    Moved(usize),
}

/// Edits that are made together, in time linear in the file. Rows keep the numbers that they have before any of it.
/// Cells are given by column, as a person would type them.
pub struct Batch<'t> {
    pub(super) table: &'t Table,
    pub(super) columns: Vec<Column>,
    pub(super) removed_columns: BTreeSet<usize>,
    pub(super) renamed: BTreeMap<usize, String>,
    pub(super) changed: BTreeMap<usize, Cells>,
    pub(super) removed: BTreeSet<usize>,
    pub(super) moved: BTreeSet<usize>,
    pub(super) entries: Vec<(Anchor<'t>, Entry)>,
}

impl Table {
    /// A batch that changes nothing yet.
    pub fn batch(&self) -> Batch<'_> {
        let (removed_columns, renamed, changed, removed, moved, entries) = Default::default();
        Batch { table: self, columns: self.columns.clone(), removed_columns, renamed, changed, removed, moved, entries }
    }
}

impl<'t> Batch<'t> {
    /// The columns as they will be.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The number of the column with this one's name. If there is none, this one is added after the others.
    pub fn column_or_add(&mut self, column: Column) -> Result<usize, EditError> {
        if let Some(index) = names::position(self.columns.iter().map(|column| column.name.as_str()), &column.name) {
            return Ok(index);
        }
        self.columns.push(self.table.new_column(&self.columns, column)?);
        Ok(self.columns.len() - 1)
    }

    /// Lets a `choice` or `choices` column hold all of these in one cell: it gains the options that it lacks, and a
    /// `choice` becomes `choices` for more than one. Other columns are left alone.
    pub fn allow_choices(&mut self, column: usize, choices: &[&str]) {
        let is_choice = |column: &&mut Column| matches!(column.kind, ColumnKind::Choice | ColumnKind::Choices);
        let Some(column) = self.columns.get_mut(column).filter(is_choice) else { return };
        if choices.len() > 1 {
            column.kind = ColumnKind::Choices;
        }
        for choice in choices {
            if !column.options.is_empty() && !column.options.iter().any(|option| names::alike(option, choice)) {
                column.options.push((*choice).to_owned());
            }
        }
    }

    /// Sets some cells of a row.
    pub fn set(&mut self, row: usize, cells: &[(usize, String)]) -> Result<(), EditError> {
        self.table.check_row(row)?;
        let cells = self.written(None, cells)?;
        self.changed.entry(row).or_default().extend(cells);
        Ok(())
    }

    /// Gives a row a name, whether or not another has it. Formulas are left to [`Self::follow`].
    pub fn rename(&mut self, row: usize, name: &str) -> Result<(), EditError> {
        self.table.check_row(row)?;
        let cells = self.written(Some(name), &[])?;
        if name.trim() != self.table.row_name(row) {
            self.changed.entry(row).or_default().extend(cells);
            self.renamed.insert(row, name.trim().to_owned());
        }
        Ok(())
    }

    /// Removes a row, and leaves any comments in or beside it.
    pub fn remove(&mut self, row: usize) -> Result<(), EditError> {
        self.table.check_row(row)?;
        self.check_present(row)?;
        self.removed.insert(row);
        Ok(())
    }

    /// Moves a row, with the comments in it and on its line.
    pub fn move_to(&mut self, anchor: Anchor<'t>, row: usize) -> Result<(), EditError> {
        self.table.check_row(row)?;
        self.check_present(row)?;
        self.put(anchor, Entry::Moved(row))?;
        self.moved.insert(row);
        Ok(())
    }

    /// Adds a row.
    pub fn insert(&mut self, anchor: Anchor<'t>, name: &str, cells: &[(usize, String)]) -> Result<(), EditError> {
        self.put(anchor, Entry::New(self.written(Some(name), cells)?))
    }

    /// Adds a row that is written like `row` is now, apart from its name and these cells.
    pub fn copy_to(
        &mut self,
        anchor: Anchor<'t>,
        row: usize,
        name: &str,
        cells: &[(usize, String)],
    ) -> Result<(), EditError> {
        self.table.check_row(row)?;
        self.put(anchor, Entry::Copy(row, self.written(Some(name), cells)?))
    }

    /// Adds a comment line. Control characters, which a comment cannot hold, become spaces.
    pub fn comment(&mut self, anchor: Anchor<'t>, text: &str) -> Result<(), EditError> {
        self.put(anchor, Entry::Comment(text.replace(char::is_control, " ")))
    }

    /// The one splice that makes every edit.
    pub fn finish(self) -> Result<Splice, EditError> {
        let added = self.entries.iter().filter(|(_, entry)| matches!(entry, Entry::New(_) | Entry::Copy(..))).count();
        check_cell_count(self.table.row_count() + added - self.removed.len(), self.columns.len())?;
        self.table.within_size(self.splice())
    }

    fn check_present(&self, row: usize) -> Result<(), EditError> {
        if self.removed.contains(&row) || self.moved.contains(&row) {
            return Err(EditError(format!("{} is moved or removed twice", self.table.row_label(row))));
        }
        Ok(())
    }

    fn put(&mut self, anchor: Anchor<'t>, entry: Entry) -> Result<(), EditError> {
        if let Anchor::After(row) = anchor {
            self.table.check_row(row)?;
        }
        self.entries.push((anchor, entry));
        Ok(())
    }

    fn written(&self, name: Option<&str>, cells: &[(usize, String)]) -> Result<Cells, EditError> {
        let name = name.map(|name| Ok((Role::Name, Some(written_name(name.trim())?))));
        let cell = |(column, typed): &(usize, String)| {
            Ok((Role::Column(*column as u16), written_cell(&self.columns, *column, typed)?))
        };
        name.into_iter().chain(cells.iter().map(cell)).collect()
    }
}
