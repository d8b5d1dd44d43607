//! Adding, changing, moving and removing columns.

use beatwright_chart::counted;
use beatwright_plugin::Value;
use beatwright_project::FileKind;
use beatwright_table::{Column, ColumnKind, EditError};

use super::sorting::items;
use super::{Question, Selection, has_grid};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

const DEFINING: [&str; 5] = ["name", "type", "options", "formula", "table"];
/// How the refusal of a change begins that `keep` lets through.
pub const MISFITS: &str = "not every cell fits";

fn defines(call: &Call) -> bool {
    DEFINING.iter().any(|name| *call.get(name) != Value::Empty)
}

impl Workspace {
    /// A column with what a call says of it.
    fn defined(&self, call: &Call, mut column: Column) -> Result<Column, String> {
        let given = |name| (*call.get(name) != Value::Empty).then(|| call.text(name).trim().to_owned());
        let before = column.clone();
        column.name = given("name").unwrap_or(column.name);
        column.kind = given("type").map_or(Ok(column.kind), |kind| kind.parse())?;
        if given("options").is_some() {
            column.options.clear();
            for option in items(call.get("options")).iter().map(|option| option.trim()).filter(|text| !text.is_empty())
            {
                if column.options.iter().any(|other| other.to_lowercase() == option.to_lowercase()) {
                    return Err(format!("the option \"{option}\" is there twice"));
                }
                column.options.push(option.into());
            }
        }
        if let Some(formula) = given("formula").filter(|formula| Some(formula) != before.formula.as_ref()) {
            let formula = formula.trim_start_matches('=');
            column.formula = (!formula.is_empty()).then(|| format!("={formula}"));
        }
        if let Some(table) = given("table").filter(|table| Some(table) != before.table.as_ref()) {
            column.table =
                (!table.is_empty()).then(|| self.project.find(FileKind::Table, &table).map(|_| table)).transpose()?;
        }
        if column.kind != before.kind {
            column.options.retain(|_| matches!(column.kind, ColumnKind::Choice | ColumnKind::Choices));
            column.table = column.table.filter(|_| column.kind == ColumnKind::Row);
        }
        Ok(column)
    }

    /// The column of the grid that a call names, or the active one, unless that is the names.
    fn own_column(&self, call: &Call) -> Result<usize, String> {
        let grid = self.open_grid()?;
        let column = grid.column_in(call, "column")?.unwrap_or(grid.selection().active.1);
        if column > 0 { Ok(column) } else { Err("the rows' names are always the first column".into()) }
    }

    fn select_column(&mut self, column: usize) {
        self.follow_tables();
        let now = &self.tables.view.selection;
        self.select_cells(Selection { whole_columns: now.whole_columns, ..Selection::at((now.active.0, column)) });
    }
}

fn add(workspace: &mut Workspace, call: &Call) -> Outcome {
    let grid = workspace.open_grid()?;
    let place = grid.column_in(call, "before")?.unwrap_or(grid.size().1).max(1);
    if !defines(call) {
        return workspace.ask_in_tables(Question::NewColumn(place));
    }
    let column = workspace.defined(call, Column::default())?;
    let (label, path) = (format!("Add column {}", column.name), grid.path.to_owned());
    let splice = grid.table().insert_column(place - 1, column).map_err(|error| error.0)?;
    workspace.change(&label, &path, &splice, false)?;
    workspace.tables.question = None;
    workspace.select_column(place);
    Ok(())
}

fn change(workspace: &mut Workspace, call: &Call) -> Outcome {
    let column = workspace.own_column(call)?;
    if !defines(call) {
        return workspace.ask_in_tables(Question::Column(column));
    }
    let old = workspace.open_grid()?.table().columns()[column - 1].clone();
    let (new, keeps) = (workspace.defined(call, old.clone())?, call.truth("keep")? == Some(true));
    workspace.edit_table(&format!("Change column {}", old.name), |grid, batch| {
        match &batch.redefine(column - 1, new.clone())?[..] {
            [(row, cause), more @ ..] if !keeps => {
                let others = if more.is_empty() { String::new() } else { format!(" ({} more)", more.len()) };
                Err(EditError(format!("{MISFITS}: {}: {cause}{others}", grid.table().row_label(*row))))
            }
            _ => Ok(()),
        }
    })?;
    let view = &mut workspace.tables.view;
    let headings = view.sorts.iter_mut().map(|sort| &mut sort.column);
    for heading in headings.chain(view.filters.iter_mut().map(|filter| &mut filter.column)) {
        if *heading == old.name {
            heading.clone_from(&new.name);
        }
    }
    workspace.tables.question = None;
    Ok(())
}

fn move_to(workspace: &mut Workspace, from: usize, to: usize) -> Outcome {
    let grid = workspace.open_grid()?;
    let (to, path) = (to.clamp(1, grid.size().1 - 1), grid.path.to_owned());
    let splice = grid.table().move_column(from - 1, to - 1).map_err(|error| error.0)?;
    workspace.change(&format!("Move column {}", grid.heading(from)), &path, &splice, false)?;
    workspace.select_column(to);
    Ok(())
}

fn remove(workspace: &mut Workspace, call: &Call) -> Outcome {
    let grid = workspace.open_grid()?;
    let mut columns = grid.selected_columns();
    if *call.get("column") != Value::Empty || grid.selection().whole_rows || columns.len() == 1 {
        columns = workspace.own_column(call).map(|column| column..column + 1)?;
    }
    columns.start = columns.start.max(1);
    let what = if columns.len() == 1 {
        format!("column {}", grid.heading(columns.start))
    } else {
        counted(columns.len(), "column")
    };
    let next = columns.start.min(grid.size().1 - columns.len() - 1);
    workspace.edit_table(&format!("Delete {what}"), |_, batch| {
        columns.try_for_each(|column| batch.remove_column(column - 1))
    })?;
    workspace.select_column(next);
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let is_on_a_column = |workspace: &Workspace| workspace.grid().is_some_and(|grid| grid.size().1 > 1);
    let doc = "Adds a column, before another or at the end. With nothing said of it, it asks.";
    let parameters = &["before", "name", "type", "options", "formula", "table"];
    commands
        .add(Command::new("Tables.AddColumn", doc, add).taking(parameters).when(has_grid).in_menu("Data/Columns/Add…"));
    let doc = "Renames or retypes a column, or asks. With keep, cells that no longer fit stay, and show as errors.";
    let parameters = &["column", "name", "type", "options", "formula", "table", "keep"];
    let changing = Command::new("Tables.ChangeColumn", doc, change).taking(parameters);
    commands.add(changing.when(is_on_a_column).in_menu("Data/Columns/Rename or change…"));
    for (way, by) in [("Left", -1), ("Right", 1)] {
        let step = move |workspace: &mut Workspace, call: &Call| {
            let from = workspace.own_column(call)?;
            move_to(workspace, from, from.saturating_add_signed(by))
        };
        let command =
            Command::new(&format!("Tables.MoveColumn{way}"), "Moves a column by one.", step).taking(&["column"]);
        let keys: &[&str] = if by < 0 { &["Alt+Shift+Left"] } else { &["Alt+Shift+Right"] };
        commands.add(
            command.when(is_on_a_column).in_menu(&format!("Data/Columns/Move {}", way.to_lowercase())).panel_keys(keys),
        );
    }
    let moving = Command::new("Tables.MoveColumn", "Moves a column to where another is.", |workspace, call| {
        let to = workspace.open_grid()?.column_in(call, "to")?.ok_or("Tables.MoveColumn needs to")?;
        move_to(workspace, workspace.own_column(call)?, to)
    });
    commands.add(moving.taking(&["column", "to"]).when(is_on_a_column));
    let removing = Command::new("Tables.RemoveColumn", "Deletes a column, or the selected ones.", remove);
    commands.add(removing.taking(&["column"]).when(is_on_a_column).in_menu("Data/Columns/Delete"));
}
