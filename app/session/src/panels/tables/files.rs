//! Opening, making, renaming and deleting tables, and undoing in one.

use beatwright_plugin::Value;
use beatwright_project::{FileKind, alike, find_named, stem};
use beatwright_table::{Column, ColumnKind, Table};

use super::{Question, has_grid};
use crate::command::Outcome;
use crate::history::{FileEdit, Way};
use crate::panels::PanelKind;
use crate::panels::assets::{checked_name, with_stem};
use crate::{Call, Command, Commands, Request, Workspace};

impl Workspace {
    fn table_named(&self, wanted: &str) -> Result<String, String> {
        let paths = self.project.paths(FileKind::is_table);
        let exact = paths.clone().find(|path| *path == wanted);
        Ok(exact.map_or_else(|| find_named(paths, |path| stem(path), "table", wanted), Ok)?.to_owned())
    }

    /// A name that a file can have on every system, and that no table but `own` has, since formulas go by it.
    pub(super) fn free_table_name(&self, typed: &str, own: &str) -> Result<String, String> {
        let name = checked_name(typed, "table")?;
        match self.project.paths(|kind| kind == FileKind::Table).find(|path| *path != own && alike(stem(path), &name)) {
            Some(path) => Err(format!("there is already a table of that name, {path}")),
            None => Ok(name),
        }
    }

    /// Brings a table to the front, with whatever was asked about it settled.
    pub(super) fn show_table(&mut self, path: &str) {
        self.tables.question = None;
        self.open_table(path);
        self.requests.push(Request::Show(PanelKind::Tables));
    }
}

fn new(workspace: &mut Workspace, call: &Call) -> Outcome {
    if *call.get("name") == Value::Empty {
        return workspace.ask_in_tables(Question::NewTable);
    }
    let name = workspace.free_table_name(&call.text("name"), "")?;
    let path = format!("Tables/{name}.table");
    match call.text("kind").as_str() {
        "" | "data" => {
            let text = Table::new_text(&[Column::new("Value", ColumnKind::Number)]);
            workspace.change_files(&format!("New table {name}"), &vec![(path.clone(), FileEdit::Create(text))])?;
        }
        "chart" => workspace.make_chart_named(&name)?,
        other => return Err(format!("there is no kind \"{other}\"; choose from data, chart")),
    }
    workspace.show_table(&path);
    Ok(())
}

fn rename(workspace: &mut Workspace, call: &Call) -> Outcome {
    if *call.get("name") == Value::Empty {
        return workspace.ask_in_tables(Question::RenameTable);
    }
    let old = workspace.tables.path.clone();
    let new = with_stem(&old, &workspace.free_table_name(&call.text("name"), &old)?);
    workspace.move_asset("Rename", &old, &new)?;
    workspace.follow_moves();
    workspace.show_table(&new);
    Ok(())
}

fn delete(workspace: &mut Workspace, call: &Call) -> Outcome {
    if *call.get("table") == Value::Empty {
        return workspace.ask_in_tables(Question::DeleteTable);
    }
    let path = workspace.table_named(&call.text("table"))?;
    workspace.change_files(&format!("Delete table {}", stem(&path)), &vec![(path, FileEdit::Delete)])?;
    workspace.tables.question = None;
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let open = Command::new("Tables.Open", "Opens a table by its name or path.", |workspace, call| {
        workspace.open_table(&workspace.table_named(&call.text("table"))?);
        workspace.tables.message.clear();
        Ok(())
    });
    commands.add(open.taking(&["table"]));
    let doc = "Makes a table of data, or a chart. With no name, it asks.";
    commands.add(Command::new("Tables.New", doc, new).taking(&["name", "kind"]).in_menu("Data/New table…"));
    let doc = "Renames the open table, also in formulas and scenes. With no name, it asks.";
    let is_no_tempo_map =
        |workspace: &Workspace| workspace.grid().is_some_and(|grid| FileKind::of(grid.path) == FileKind::Table);
    commands.add(
        Command::new("Tables.Rename", doc, rename)
            .taking(&["name"])
            .when(is_no_tempo_map)
            .in_menu("Data/Rename table…"),
    );
    let doc = "Deletes a table. With none named, it asks about the open one.";
    commands.add(
        Command::new("Tables.Delete", doc, delete).taking(&["table"]).when(has_grid).in_menu("Data/Delete table…"),
    );
    let going = |id, doc, way| {
        Command::new(id, doc, move |workspace, _| workspace.go(way, Some(&workspace.tables.path.clone())))
    };
    let undo = going("Tables.Undo", "Takes back the last change to this table.", Way::Undo);
    commands.add(undo.when(|workspace| workspace.history.next(Way::Undo, Some(&workspace.tables.path)).is_some()));
    let redo = going("Tables.Redo", "Makes this table's last undone change again.", Way::Redo);
    commands.add(redo.when(|workspace| workspace.history.next(Way::Redo, Some(&workspace.tables.path)).is_some()));
}
