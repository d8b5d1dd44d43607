//! The Tables panel: one table as a spreadsheet. Its first column is the rows' names, and under its last row is an empty
//! one, where typing adds a row.
//!
//! A *position* counts the rows as they are shown, after sorting and filtering. A *row* counts them as the file has them.

mod cells;
mod choices;
mod clipboard;
mod columns;
mod exchange;
mod files;
mod grid;
mod notes;
mod records;
mod renaming;
mod rows;
mod search;
mod selection;
mod sorting;
mod tab_text;
mod travel;
mod view;
mod writing;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_project::FileKind;

pub use self::columns::MISFITS;
pub use self::exchange::{IMPORT_OPTIONS, ImportOption};
pub use self::grid::{CellView, Grid, NAME_COLUMN};
pub use self::search::Search;
pub use self::selection::{Place, Selection};
use self::view::View;
pub use self::view::{Filter, Sort};
pub(crate) use self::{cells::literal, writing::Namer};
use super::chart::Slot;
use super::{PanelKind, Properties, lines};
use crate::command::Outcome;
use crate::{Command, Commands, Request, Workspace};

#[derive(Default)]
pub(crate) struct State {
    path: String,
    view: View,
    /// The views of the tables that were open before, by path.
    closed: HashMap<String, View>,
    copied: Option<clipboard::Copied>,
    importing: Option<exchange::Importing>,
    search: Option<Search>,
    question: Option<Question>,
    /// What the last command did, where the grid does not show it.
    message: String,
    /// The Chart panel's selection when the two panels last agreed.
    notes: BTreeSet<Slot>,
    /// Whether the selection has changed here since then.
    leads_chart: bool,
}

/// What a command that was run without arguments needs to know. Running it with them answers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// For `Tables.New`.
    NewTable,
    /// For `Tables.Rename`.
    RenameTable,
    /// For `Tables.Delete`.
    DeleteTable,
    /// For `Tables.AddColumn`, with the column of the grid that it is to become.
    NewColumn(usize),
    /// For `Tables.ChangeColumn`, with a column of the grid.
    Column(usize),
    /// For `Tables.FinishImport`, with the name that the table would get.
    Import(String),
}

impl Workspace {
    /// The path of the open table, which is empty if the project has none.
    pub fn table_path(&self) -> &str {
        &self.tables.path
    }

    /// The open table, if it can be read or once could.
    pub fn grid(&self) -> Option<Grid<'_>> {
        let (State { path, view, .. }, sheet) = (&self.tables, self.project.document(&self.tables.path)?.sheet()?);
        view.sheet.as_ref().is_some_and(|shown| Arc::ptr_eq(shown, sheet)).then_some(Grid { path, sheet, view })
    }

    /// What the Tables panel is asking.
    pub fn table_question(&self) -> Option<&Question> {
        self.tables.question.as_ref()
    }

    /// What is being looked for, while the find bar is open.
    pub fn table_search(&self) -> Option<&Search> {
        self.tables.search.as_ref()
    }

    /// What the panel's last command did, where the grid does not show it.
    pub fn table_message(&self) -> &str {
        &self.tables.message
    }

    /// Keeps the view in step with its table. With none open it opens one, preferring a chart or data to a tempo map.
    pub(crate) fn follow_tables(&mut self) {
        if self.project.document(&self.tables.path).is_none() {
            let first = self.project.paths(FileKind::is_table).min_by_key(|path| FileKind::of(path) == FileKind::Tempo);
            (self.tables.path, self.tables.view) = (first.unwrap_or_default().into(), View::default());
        }
        if let Some(sheet) = self.project.document(&self.tables.path).and_then(|document| document.sheet()) {
            self.tables.view.follow(sheet, None);
        }
    }

    /// Opens a table at the row that a line of its file is in.
    pub(crate) fn open_table_at(&mut self, path: &str, line: usize) {
        self.open_table(path);
        let Some(table) = self.grid().map(|grid| Arc::clone(grid.table())) else { return };
        let row = table.rows_above(line.saturating_add(1)).saturating_sub(1);
        let view = &mut self.tables.view;
        if row < table.row_count() {
            view.reveal(row);
            view.selection = Selection::at((view.position_of(row).unwrap_or(0), view.selection.active.1));
        }
    }

    fn open_table(&mut self, path: &str) {
        let State { path: open, view, closed, .. } = &mut self.tables;
        if open != path {
            let next = closed.remove(path).unwrap_or_default();
            closed.insert(std::mem::replace(open, path.into()), std::mem::replace(view, next));
        }
        self.follow_tables();
    }

    fn open_grid(&self) -> Result<Grid<'_>, String> {
        self.grid().ok_or_else(|| "no table that can be read is open".into())
    }

    fn ask_in_tables(&mut self, question: Question) -> Outcome {
        self.tables.question = Some(question);
        self.requests.push(Request::Show(PanelKind::Tables));
        Ok(())
    }
}

fn has_grid(workspace: &Workspace) -> bool {
    workspace.grid().is_some()
}

fn has_rows_selected(workspace: &Workspace) -> bool {
    workspace.grid().is_some_and(|grid| grid.selected_positions().next().is_some())
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let Some(grid) = workspace.grid() else { return vec![("Table", Value::Empty)] };
    let ((rows, columns), (position, column)) = (grid.size(), grid.selection().active);
    let cell = grid.cell(position, column);
    let text = |text: Option<&str>| text.map_or(Value::Empty, Into::into);
    let name_at = |position| grid.row_at(position).map(|row| grid.table().row_name(row));
    let sort = |sort: &Sort| format!("{}{}", sort.column, if sort.descending { ", descending" } else { "" });
    vec![
        ("Table", grid.path.into()),
        ("Rows", (rows as i64).into()),
        ("Columns", lines((0..columns).map(|column| grid.heading(column)))),
        ("Row", (position as i64 + 1).into()),
        ("Column", grid.heading(column).into()),
        ("Cell", text(cell.as_ref().map(|cell| &*cell.text))),
        ("Source", text(cell.as_ref().map(|cell| &*cell.source))),
        ("Error", text(cell.as_ref().and_then(|cell| cell.error))),
        ("SelectedRows", lines(grid.selected_positions().filter_map(name_at))),
        ("SelectedColumns", lines(grid.selected_columns().map(|column| grid.heading(column)))),
        ("Summary", grid.summary().into()),
        ("Sort", lines(grid.sorts().iter().map(sort))),
        ("Filters", lines(grid.filters().iter().map(|filter| &filter.column))),
        ("Namesakes", (grid.namesake_count() as i64).into()),
        ("Message", workspace.table_message().into()),
    ]
}

pub(super) fn add_commands(commands: &mut Commands) {
    files::add_commands(commands);
    exchange::add_commands(commands);
    rows::add_commands(commands);
    records::add_commands(commands);
    columns::add_commands(commands);
    cells::add_commands(commands);
    search::add_commands(commands);
    sorting::add_commands(commands);
    selection::add_commands(commands);
    travel::add_commands(commands);
    clipboard::add_commands(commands);
    commands.add(Command::new(
        "Tables.Dismiss",
        "Closes the panel's dialog or, with none, its find bar.",
        |workspace, _| {
            workspace.tables.importing = None;
            if workspace.tables.question.take().is_none() {
                workspace.tables.search = None;
            }
            Ok(())
        },
    ));
}
