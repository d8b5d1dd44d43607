//! Turns cells and new rows into one step: names are kept distinct, a chart's rows go under their bar's comment line,
//! and whatever names a renamed thing follows.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use beatwright_table::{Anchor, Batch, EditError, Sheet, Table};

use super::Grid;
use crate::Workspace;
use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};

/// By column of the grid, as a person would type them.
pub(super) type Cells = BTreeMap<usize, String>;

#[derive(Default)]
pub(super) struct NewRow {
    /// The row that it is written like, apart from `cells`.
    pub like: Option<usize>,
    pub cells: Cells,
}

/// Where new rows go.
#[derive(Clone, Copy, Default)]
pub(super) enum Beside {
    Above(usize),
    Below(usize),
    #[default]
    End,
}

#[derive(Default)]
pub(super) struct Writing {
    /// By row.
    pub changed: BTreeMap<usize, Cells>,
    pub added: Vec<NewRow>,
    pub beside: Beside,
    /// Whether it is one cell that the user has typed, which a refusal need not name, and which is taken as it is.
    pub is_typed: bool,
    /// Whether the next step of the same label joins this one.
    pub dragging: bool,
}

impl Writing {
    /// Past the last position it adds rows.
    pub fn put(&mut self, grid: &Grid<'_>, (position, column): super::Place, typed: String) {
        let cells = match grid.row_at(position) {
            Some(row) => self.changed.entry(row).or_default(),
            None => {
                let index = position - grid.size().0;
                self.added.resize_with(self.added.len().max(index + 1), NewRow::default);
                &mut self.added[index].cells
            }
        };
        // A cell that is given what it has keeps the way that it is written.
        if grid.row_at(position).is_none_or(|row| grid.source(row, column) != typed) {
            cells.insert(column, typed);
        }
    }

    /// The position that the first new row gets.
    pub fn position(&self, grid: &Grid<'_>) -> usize {
        match self.beside {
            Beside::Above(position) => position,
            Beside::Below(position) => position + 1,
            Beside::End => grid.size().0,
        }
    }
}

/// Hands out names that no row will have.
pub(crate) struct Namer<'t> {
    table: &'t Table,
    /// The rows that give up their names.
    freed: HashSet<usize>,
    given: HashSet<String>,
    /// For each name without its number, the last one that had to be counted on.
    counted: HashMap<String, String>,
}

impl<'t> Namer<'t> {
    pub fn new(table: &'t Table, freed: HashSet<usize>) -> Self {
        Self { table, freed, given: HashSet::new(), counted: HashMap::new() }
    }

    pub fn name_like(&mut self, like: &str) -> String {
        let is_taken = |name: &str| {
            self.given.contains(&name.to_lowercase())
                || self.table.row(name).is_some_and(|row| !self.freed.contains(&row))
        };
        let like = if like.trim().is_empty() { "Row 1" } else { like.trim() };
        let mut name = like.to_owned();
        if is_taken(like) {
            let stem = like.trim_end_matches(|letter: char| letter.is_ascii_digit());
            name = Table::free_name(self.counted.get(stem).map_or(like, String::as_str), is_taken);
            self.counted.insert(stem.to_owned(), name.clone());
        }
        self.given.insert(name.to_lowercase());
        name
    }
}

fn typed_name(cells: &Cells) -> Option<&str> {
    cells.get(&0).map(|name| name.trim()).filter(|name| !name.is_empty())
}

fn declared(cells: &Cells) -> Vec<(usize, String)> {
    cells.range(1..).map(|(column, typed)| (column - 1, typed.clone())).collect()
}

impl Workspace {
    /// Makes the step, and gives the positions that the changed rows and then the new ones have afterwards.
    pub(super) fn write_cells(&mut self, label: &str, mut writing: Writing) -> Result<Vec<usize>, String> {
        let grid = self.open_grid()?;
        self.inherit_difficulty(&grid, &mut writing);
        let (position, (edits, names)) = (writing.position(&grid), self.edits_for(&grid, &writing)?);
        self.await_edits(&edits)?;
        match &edits[..] {
            [(path, FileEdit::Splice(splice))] => self.change_by(label, path, Arc::clone(splice), writing.dragging)?,
            [] => self.change(label, &self.tables.path.clone(), &Default::default(), writing.dragging)?,
            _ => self.change_files(label, &edits)?,
        }
        let sheet = Arc::clone(self.table_sheet(&self.tables.path).ok_or("the table is gone")?);
        let added: Vec<_> = names.iter().filter_map(|name| sheet.table().row(name)).collect();
        let view = &mut self.tables.view;
        let since = view.follow(&sheet, Some((position, &added)));
        let changed =
            writing.changed.keys().filter_map(|row| since.as_ref().map_or(Some(*row), |since| since.now(*row)));
        self.tables.leads_chart = true;
        self.tables.message.clear();
        Ok(changed.chain(added).filter_map(|row| view.position_of(row)).collect())
    }

    /// The edits, and the new rows' names.
    fn edits_for(&self, grid: &Grid<'_>, writing: &Writing) -> Result<(FileEdits, Vec<String>), String> {
        let (table, position) = (grid.table(), writing.position(grid));
        let refusal =
            |row: String, error: EditError| if writing.is_typed { error.0 } else { format!("{row}, {error}") };
        let chart = self.chart_of(grid);
        let mut batch = table.batch();

        let new_name = |(row, cells)| Some((row, typed_name(cells).filter(|name| *name != table.row_name(row))?));
        let renamed: Vec<_> = writing.changed.iter().map(|(row, cells)| (*row, cells)).filter_map(new_name).collect();
        let mut namer = Namer::new(table, renamed.iter().map(|(row, _)| *row).collect());
        for (row, name) in renamed {
            let name = if writing.is_typed { name.to_owned() } else { namer.name_like(name) };
            batch.rename(row, &name).map_err(|error| error.0)?;
        }
        for (&row, cells) in &writing.changed {
            batch.set(row, &declared(cells)).map_err(|error| refusal(table.row_label(row), error))?;
        }
        let neighbour = grid.row_at(position.saturating_sub(1)).or(table.row_count().checked_sub(1));
        let mut names: Vec<String> = Vec::new();
        for new in &writing.added {
            let near = names.last().map(String::as_str).or(neighbour.map(|row| table.row_name(row)));
            let like = typed_name(&new.cells).or(new.like.map(|row| table.row_name(row))).or(near);
            names.push(namer.name_like(like.unwrap_or_default()));
        }

        let rows: Vec<_> = writing.changed.keys().copied().collect();
        let filed = chart.as_ref().map(|chart| self.filed(chart, grid, writing)).unwrap_or_default();
        let anchor = match writing.beside {
            Beside::Above(position) => grid.row_at(position).map(|row| table.above(row)),
            Beside::Below(position) => grid.row_at(position).map(Anchor::After),
            Beside::End => None,
        };
        let anchor = anchor.unwrap_or(Anchor::before(table.row_count()));
        let placed: HashSet<_> = filed.iter().map(|filed| filed.index).collect();
        let unfiled = (rows.len()..rows.len() + names.len()).filter(|index| !placed.contains(index));
        let places = unfiled.map(|index| (index, anchor, None));
        for (index, anchor, heading) in places.chain(filed.into_iter().map(|at| (at.index, at.anchor, at.heading))) {
            heading.map_or(Ok(()), |heading| batch.comment(anchor, &heading)).map_err(|error| error.0)?;
            let Some(index) = index.checked_sub(rows.len()) else {
                batch.move_to(anchor, rows[index]).map_err(|error| error.0)?;
                continue;
            };
            let (new, name) = (&writing.added[index], &names[index]);
            let outcome = match new.like {
                Some(row) => batch.copy_to(anchor, row, name, &declared(&new.cells)),
                None => batch.insert(anchor, name, &declared(&new.cells)),
            };
            outcome.map_err(|error| refusal(format!("new row {}", position + index + 1), error))?;
        }
        Ok((self.edits_of(batch)?, names))
    }

    /// Makes a batch of edits of the open table as one step.
    pub(super) fn edit_table(
        &mut self,
        label: &str,
        edit: impl for<'t> FnOnce(&Grid<'t>, &mut Batch<'t>) -> Result<(), EditError>,
    ) -> Outcome {
        let grid = self.open_grid()?;
        let mut batch = grid.table().batch();
        edit(&grid, &mut batch).map_err(|error| error.0)?;
        let edits = self.edits_of(batch)?;
        self.await_edits(&edits)?;
        self.change_files(label, &edits)?;
        self.tables.message.clear();
        Ok(())
    }

    /// Puts the call off if it edits only a table that is too long for a frame.
    fn await_edits(&mut self, edits: &FileEdits) -> Outcome {
        let [(path, FileEdit::Splice(splice))] = &edits[..] else { return Ok(()) };
        self.await_work(path, || crate::panels::chart::Work::Splice(splice.clone())).map(drop)
    }

    pub(super) fn table_sheet(&self, path: &str) -> Option<&Arc<Sheet>> {
        self.project.document(path)?.sheet()
    }
}
