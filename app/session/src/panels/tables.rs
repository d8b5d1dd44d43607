//! The Tables panel: one table as a grid. Its first column is the rows' names.

use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_project::{Document, FileKind, find_named, stem};
use beatwright_table::{ColumnKind, EditError, Sheet, Splice, Table};

use super::{Properties, lines};
use crate::command::Outcome;
use crate::history::Way;
use crate::{Call, Command, Commands, Workspace};

/// What the first column is called.
pub const NAME_COLUMN: &str = "Name";

#[derive(Default)]
pub(crate) struct State {
    path: String,
    cursor: (usize, usize),
}

/// The open table.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    /// Its file.
    pub path: &'a str,
    /// That file's state.
    pub document: &'a Document,
    /// Its values, unless it has never been readable.
    pub sheet: Option<&'a Arc<Sheet>>,
    /// The row and the column of the selected cell, unless there are no rows.
    pub cursor: Option<(usize, usize)>,
}

/// What a cell of the grid shows.
pub struct CellView<'a> {
    /// Its value or, if it has none, what was typed.
    pub text: String,
    /// What there is to edit.
    pub source: String,
    /// The formula that it is worked out by.
    pub formula: Option<String>,
    /// Why it has no value.
    pub error: Option<&'a str>,
    /// Whether its column holds numbers.
    pub is_numeric: bool,
}

impl<'a> Grid<'a> {
    /// How many rows and columns it has.
    pub fn size(&self) -> (usize, usize) {
        self.sheet.map_or((0, 0), |sheet| (sheet.table().row_count(), sheet.table().columns().len() + 1))
    }

    /// A column's name and its type.
    pub fn heading(&self, column: usize) -> (&'a str, &'static str) {
        let declared =
            self.sheet.zip(column.checked_sub(1)).and_then(|(sheet, column)| sheet.table().columns().get(column));
        declared.map_or((NAME_COLUMN, ""), |column| (&column.name, column.kind.name()))
    }

    /// A cell, if it is there.
    pub fn cell(&self, row: usize, column: usize) -> Option<CellView<'a>> {
        let (rows, columns) = self.size();
        let sheet = self.sheet.filter(|_| row < rows && column < columns)?;
        let table = sheet.table();
        let Some(column) = column.checked_sub(1) else {
            let name = table.row_name(row);
            return Some(CellView {
                text: name.into(),
                source: name.into(),
                formula: None,
                error: None,
                is_numeric: false,
            });
        };
        let (source, value, declared) = (table.source(row, column), sheet.value(row, column), &table.columns()[column]);
        let formula = if source.is_empty() { declared.formula.clone() } else { Some(source.clone()) };
        Some(CellView {
            text: value.map_or_else(|_| formula.clone().unwrap_or_default(), Value::to_string),
            formula: formula.filter(|_| table.is_formula(row, column)),
            error: value.err(),
            is_numeric: matches!(declared.kind, ColumnKind::Number | ColumnKind::Integer),
            source,
        })
    }
}

impl Workspace {
    /// The open table, if the project has any.
    pub fn grid(&self) -> Option<Grid<'_>> {
        let document = self.project.document(&self.tables.path)?;
        let grid = Grid { path: &self.tables.path, document, sheet: document.sheet(), cursor: None };
        let ((rows, columns), (row, column)) = (grid.size(), self.tables.cursor);
        Some(Grid { cursor: (rows > 0).then(|| (row.min(rows - 1), column.min(columns - 1))), ..grid })
    }

    /// Opens a table if none is, preferring a chart or data to a tempo map.
    pub(crate) fn follow_tables(&mut self) {
        if self.grid().is_none() {
            let first = self.project.paths(FileKind::is_table).min_by_key(|path| FileKind::of(path) == FileKind::Tempo);
            self.tables = State { path: first.unwrap_or_default().into(), cursor: (0, 1) };
        }
    }

    /// Opens a table at the row that a line of its file is in.
    pub(crate) fn open_table_at(&mut self, path: &str, line: usize) {
        self.tables = State { path: path.into(), cursor: (0, 1) };
        if let Some(table) = self.grid().and_then(|grid| grid.sheet).map(|sheet| Arc::clone(sheet.table())) {
            self.tables.cursor.0 = (0..table.row_count()).rfind(|&row| table.row_line(row) <= line).unwrap_or(0);
        }
    }

    /// The cell that a call names, by positions from 1 or by names. What it leaves out is as selected.
    fn cell_in(&self, call: &Call) -> Result<(Arc<Table>, usize, usize), String> {
        let grid = self.grid().ok_or("no table is open")?;
        let (table, (row, column)) =
            (grid.sheet.ok_or("the table cannot be read")?.table(), grid.cursor.ok_or("the table has no rows")?);
        let position =
            |argument: &str, selected: usize, count: usize, by_name: &dyn Fn(&str) -> Option<usize>| match call
                .get(argument)
            {
                Value::Empty => Ok(selected),
                given => {
                    let numbered = given
                        .integer()
                        .and_then(|number| usize::try_from(number - 1).ok())
                        .filter(|&position| position < count);
                    numbered
                        .or_else(|| by_name(given.text()?))
                        .ok_or_else(|| format!("the table has no {argument} \"{given}\""))
                }
            };
        let (rows, columns) = grid.size();
        let column_named =
            |name: &str| table.column(name).map(|column| column + 1).or((name == NAME_COLUMN).then_some(0));
        Ok((
            Arc::clone(table),
            position("row", row, rows, &|name| table.row(name))?,
            position("column", column, columns, &column_named)?,
        ))
    }

    fn edit_table(&mut self, label: &str, splice: Result<Splice, EditError>) -> Outcome {
        let path = self.tables.path.clone();
        self.change(label, &path, &splice.map_err(|error| error.0)?, false)
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let Some(grid) = workspace.grid() else { return vec![("Table", Value::Empty)] };
    let (rows, columns) = grid.size();
    let (row, column) = grid.cursor.unzip();
    vec![
        ("Table", grid.path.into()),
        ("Rows", (rows as i64).into()),
        ("Columns", lines((0..columns).map(|column| grid.heading(column).0))),
        ("Row", row.map_or(Value::Empty, |row| (row as i64 + 1).into())),
        ("Column", column.map_or(Value::Empty, |column| grid.heading(column).0.into())),
        (
            "Cell",
            grid.cursor.and_then(|(row, column)| grid.cell(row, column)).map_or(Value::Empty, |cell| cell.text.into()),
        ),
    ]
}

fn open(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (paths, wanted) = (workspace.project.paths(FileKind::is_table), call.text("table"));
    let exact = paths.clone().find(|path| *path == wanted);
    let path = exact.map_or_else(|| find_named(paths, |path| stem(path), "table", &wanted), Ok)?.to_owned();
    workspace.open_table_at(&path, 0);
    Ok(())
}

fn set_cell(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (table, row, column) = workspace.cell_in(call)?;
    let (name, typed) = (table.row_name(row), call.text("value"));
    match column.checked_sub(1) {
        None => workspace.edit_table(&format!("Rename {name}"), table.rename_row(row, &typed)),
        Some(column) => workspace.edit_table(
            &format!("Set {} of {name}", table.columns()[column].name),
            table.set_cell(row, column, &typed),
        ),
    }
}

/// The new row goes under the selected one, and starts in the same groups, such as its difficulty.
fn add_row(workspace: &mut Workspace, _: &Call) -> Outcome {
    let grid = workspace.grid().ok_or("no table is open")?;
    let (table, above) =
        (Arc::clone(grid.sheet.ok_or("the table cannot be read")?.table()), grid.cursor.map(|(row, _)| row));
    let groups = table
        .columns()
        .iter()
        .enumerate()
        .filter(|(_, column)| matches!(column.kind, ColumnKind::Choice | ColumnKind::Choices));
    let cells: Vec<_> = groups.filter_map(|(column, _)| Some((column, table.source(above?, column)))).collect();
    let (name, row) =
        (table.unused_row_name(above.map_or("", |row| table.row_name(row))), above.map_or(0, |row| row + 1));
    workspace.edit_table(&format!("Add {name}"), table.insert_row(row, &name, &cells))?;
    workspace.tables.cursor = (row, 1);
    Ok(())
}

fn remove_row(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (table, row, _) = workspace.cell_in(call)?;
    workspace.edit_table(&format!("Delete {}", table.row_name(row)), table.remove_row(row))
}

pub(super) fn add_commands(commands: &mut Commands) {
    commands.add(Command::new("Tables.Open", "Opens a table by its name or path.", open).taking(&["table"]));
    let select =
        Command::new("Tables.Select", "Selects a cell, by positions from 1 or by names.", |workspace, call| {
            let (_, row, column) = workspace.cell_in(call)?;
            workspace.tables.cursor = (row, column);
            Ok(())
        });
    commands.add(select.taking(&["row", "column"]));
    let doc = "Puts a value or a formula in a cell, as if typed. No value clears it.";
    commands.add(Command::new("Tables.SetCell", doc, set_cell).taking(&["row", "column", "value"]));
    let add = Command::new("Tables.AddRow", "Adds a row under the selected one.", add_row);
    commands
        .add(add.when(|workspace| workspace.grid().is_some_and(|grid| grid.sheet.is_some())).in_menu("Data/Add row"));
    let remove = Command::new("Tables.RemoveRow", "Deletes a row.", remove_row).taking(&["row"]);
    commands.add(
        remove.when(|workspace| workspace.grid().is_some_and(|grid| grid.cursor.is_some())).in_menu("Data/Delete row"),
    );
    let going = |id, doc, way| {
        Command::new(id, doc, move |workspace, _| workspace.go(way, Some(&workspace.tables.path.clone())))
    };
    let undo = going("Tables.Undo", "Takes back the last change to this table.", Way::Undo);
    commands.add(undo.when(|workspace| workspace.history.next(Way::Undo, Some(&workspace.tables.path)).is_some()));
    let redo = going("Tables.Redo", "Makes this table's last undone change again.", Way::Redo);
    commands.add(redo.when(|workspace| workspace.history.next(Way::Redo, Some(&workspace.tables.path)).is_some()));
}
