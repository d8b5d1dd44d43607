//! Named places in a chart. They are an ordinary table beside it, so a team shares them and they merge like notes.

use beatwright_plugin::Value;
use beatwright_table::{Column, ColumnKind, Table};
use beatwright_time::Fraction;

use super::has_chart;
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::{Call, Command, Commands, Workspace};

const BEAT: &str = "Beat";

impl Workspace {
    pub(super) fn bookmarks_path(&self) -> String {
        format!("{} Bookmarks.table", self.chart.path.rsplit_once('.').map_or("", |(stem, _)| stem))
    }

    /// Each bookmark's beat, its name and its row, in the order of the beats.
    fn bookmark_rows(&self) -> Vec<(Fraction, &str, usize)> {
        let Some(sheet) = self.project.document(&self.bookmarks_path()).and_then(|document| document.sheet()) else {
            return Vec::new();
        };
        let table = sheet.table();
        let bookmark = |row| Some((sheet.value(row, table.column(BEAT)?).ok()?.fraction()?, table.row_name(row), row));
        let mut bookmarks: Vec<_> = (0..table.row_count()).filter_map(bookmark).collect();
        bookmarks.sort();
        bookmarks
    }

    /// The open chart's bookmarks, in order: each one's beat and name.
    pub fn bookmarks(&self) -> Vec<(Fraction, &str)> {
        self.bookmark_rows().into_iter().map(|(beat, name, _)| (beat, name)).collect()
    }
}

/// With a name it adds or renames; without, it adds one or takes out the one that is there.
fn bookmark(workspace: &mut Workspace, call: &Call) -> Outcome {
    let beat = if *call.get("beat") == Value::Empty { workspace.chart.playhead } else { call.fraction("beat")? };
    if beat < Fraction::ZERO {
        return Err(format!("a bookmark cannot be on beat {beat}, before the first beat"));
    }
    let (path, name, rows) = (workspace.bookmarks_path(), call.text("name"), workspace.bookmark_rows());
    let old = workspace.project.document(&path).map(|document| document.text());
    let mut text = old.map_or_else(|| Table::new_text(&[Column::new(BEAT, ColumnKind::Number)]), str::to_owned);
    let table = Table::parse(&text).map_err(|error| format!("{path}:{}: {}", error.line, error.cause))?;
    let column = table.column(BEAT).ok_or_else(|| format!("{path} has no {BEAT} column"))?;
    let splice = match rows.iter().find(|(other, ..)| *other == beat) {
        Some(&(.., row)) if name.trim().is_empty() => table.remove_row(row),
        Some(&(.., row)) => table.rename_row(row, &name),
        None => {
            let after = rows.iter().rfind(|(other, ..)| *other < beat).map_or(0, |(.., row)| row + 1);
            let name = table.unused_row_name(if name.trim().is_empty() { "Mark 1" } else { &name });
            table.insert_row(after, &name, &[(column, beat.to_string())])
        }
    };
    splice.map_err(|error| error.0)?.apply(&mut text);
    let edit = FileEdit::between(old, Some(&text));
    workspace.history.make(&mut workspace.project, "Change a bookmark", &path, edit, false)
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Puts a bookmark at a beat or the playhead, renames the one there, or without a name takes it out.";
    let toggle = Command::new("Chart.Bookmark", doc, bookmark).taking(&["beat", "name"]).when(has_chart);
    commands.add(toggle.in_menu("Chart/Bookmarks/Add or remove here").panel_keys(&["B"]).starting_group());
    for (name, title, keys, forwards) in
        [("Previous", "Go to the previous", &["["], false), ("Next", "Go to the next", &["]"], true)]
    {
        let go = move |workspace: &mut Workspace, _: &Call| {
            let (mut beats, playhead) =
                (workspace.bookmarks().into_iter().map(|(beat, _)| beat), workspace.chart.playhead);
            let found =
                if forwards { beats.find(|beat| *beat > playhead) } else { beats.rfind(|beat| *beat < playhead) };
            workspace.move_playhead(found.unwrap_or(playhead));
            Ok(())
        };
        let command =
            Command::new(&format!("Chart.{name}Bookmark"), "Moves the playhead to a bookmark.", go).when(has_chart);
        commands.add(command.in_menu(&format!("Chart/Bookmarks/{title}")).panel_keys(keys));
    }
}
