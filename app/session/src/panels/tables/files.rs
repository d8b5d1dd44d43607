//! Opening, making, renaming and deleting tables, and undoing in one.

use beatwright_plugin::Value;
use beatwright_project::{FileKind, alike, find_named, stem};
use beatwright_table::{Column, ColumnKind, Table};

use super::{Question, has_grid};
use crate::command::Outcome;
use crate::history::{FileEdit, Way};
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Workspace};

impl Workspace {
    fn table_named(&self, wanted: &str) -> Result<String, String> {
        let paths = self.project.paths(FileKind::is_table);
        let exact = paths.clone().find(|path| *path == wanted);
        Ok(exact.map_or_else(|| find_named(paths, |path| stem(path), "table", wanted), Ok)?.to_owned())
    }

    /// A name that a file can have on every system, and that no table but `own` has, since formulas go by it.
    pub(super) fn free_table_name(&self, typed: &str, own: &str) -> Result<String, String> {
        let name = typed.trim().trim_end_matches(".table");
        if name.is_empty() {
            return Err("a table needs a name".into());
        }
        if name.contains(|letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter)) || name.starts_with('.')
        {
            return Err("a table's name cannot start with a dot or have any of / \\ : * ? \" < > |".into());
        }
        match self.project.paths(|kind| kind == FileKind::Table).find(|path| *path != own && alike(stem(path), name)) {
            Some(path) => Err(format!("there is already a table of that name, {path}")),
            None => Ok(name.into()),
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

/// A chart's tempo map and its bookmarks are found by its name, so they go with it.
fn rename(workspace: &mut Workspace, call: &Call) -> Outcome {
    if *call.get("name") == Value::Empty {
        return workspace.ask_in_tables(Question::RenameTable);
    }
    let grid = workspace.open_grid()?;
    let (old, name) = (grid.path.to_owned(), workspace.free_table_name(&call.text("name"), grid.path)?);
    let old_base = old.rsplit_once('.').map_or("", |(base, _)| base);
    let new_base = format!("{}{name}", &old_base[..old_base.len() - stem(&old).len()]);
    let new = format!("{new_base}{}", &old[old_base.len()..]);
    if new != old {
        let mut edits = workspace.edits_of(grid.table().batch(), Some(&new))?;
        for ending in [&old[old_base.len()..], ".tempo", " Bookmarks.table"] {
            let (from, to) = (format!("{old_base}{ending}"), format!("{new_base}{ending}"));
            let Some(mut text) = workspace.project.document(&from).map(|document| document.text().to_owned()) else {
                continue;
            };
            for (_, edit) in edits.extract_if(.., |(path, _)| *path == from) {
                if let FileEdit::Splice(splice) = edit {
                    splice.apply(&mut text);
                }
            }
            // The new file comes first, unless a disk that ignores letter case would take the two for one.
            let mut pair = [(to.clone(), FileEdit::Create(text)), (from.clone(), FileEdit::Delete)];
            if from.to_lowercase() == to.to_lowercase() {
                pair.reverse();
            }
            let is_also_the_songs = ending == ".tempo"
                && workspace
                    .project
                    .paths(FileKind::is_sound)
                    .any(|song| song.rsplit_once('.').is_some_and(|(base, _)| base == old_base));
            edits.extend(pair.into_iter().filter(|(_, edit)| !(is_also_the_songs && matches!(edit, FileEdit::Delete))));
        }
        workspace.change_files(&format!("Rename table {}", stem(&old)), &edits)?;
        workspace.tables.path.clone_from(&new);
        workspace.tables.renames.push([old, new.clone()]);
    }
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
