//! Writing any of the project's files as a step: scripts, notes, and the text of scenes and tables.

use beatwright_plugin::Value;
use beatwright_project::{FileKind, text_of};
use beatwright_table::Splice;

use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};
use crate::panels::assets::checked_name;
use crate::{Call, Command, Commands, Workspace};

impl Workspace {
    /// A file's text as [`beatwright_project::Project::plain_text`] gives it, even if no sense can be made of it.
    pub fn text_of_file(&self, path: &str) -> Result<String, String> {
        match self.project.unreadable().find(|(other, _)| *other == path) {
            Some((_, text)) => Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n")),
            None => self.project.plain_text(path).map_err(|fault| fault.to_string()),
        }
    }

    /// Makes or replaces files, all as one step.
    pub fn write_files(&mut self, label: &str, files: Vec<(String, Vec<u8>)>) -> Outcome {
        let mut edits = FileEdits::new();
        for (path, bytes) in files {
            let edit = self.edit_giving(&path, bytes)?;
            edits.extend(edit.map(|edit| (path, edit)));
        }
        self.change_files(label, &edits)
    }

    fn edit_giving(&self, path: &str, bytes: Vec<u8>) -> Result<Option<FileEdit>, String> {
        let exists = self.project.paths(|_| true).any(|other| other == path);
        if !exists {
            if let Some(name) = path.split('/').find(|name| checked_name(name, "").as_deref() != Ok(name)) {
                checked_name(name, "")?;
                return Err(format!("a file cannot be named \"{name}\": it begins or ends with a space"));
            }
            self.check_unused(path, "")?;
        }
        if !FileKind::of(path).is_text() && self.project.document(path).is_none() {
            let is_same = exists && self.project.read(path).is_ok_and(|old| old == bytes);
            let edit = if exists { FileEdit::ReplaceMedia } else { FileEdit::CreateMedia };
            return Ok((!is_same).then(|| edit(bytes.into())));
        }
        let text = text_of(path, bytes).map_err(|fault| fault.to_string())?;
        Ok(match self.project.document(path) {
            Some(old) => Some(Splice::between(old.text(), &text))
                .filter(|splice| !splice.is_empty())
                .map(|splice| FileEdit::Splice(splice.into())),
            None => Some(FileEdit::Create(text)),
        })
    }

    /// Gives a file this text, with the line ends and the byte-order mark that it has.
    fn write_text(&mut self, path: &str, text: &str) -> Outcome {
        self.project.follow_text(path);
        let text = self.project.in_manner_of(path, text.trim_start_matches('\u{feff}'));
        if self.project.document(path).is_none_or(|document| document.fault().is_none()) {
            return self.write_files(&format!("Write {path}"), vec![(path.into(), text.into_bytes())]);
        }
        // Undo goes back to the last text that could be read, as it does when another program mends the file.
        let good = self.project.document(path).map(|document| document.text()).filter(|good| !good.is_empty());
        let reverse = good.map(|good| Splice::between(&text, good));
        self.project.mend(path, text).map_err(|fault| fault.to_string())?;
        self.history.note_outside_change(path, reverse);
        Ok(())
    }
}

fn write(workspace: &mut Workspace, call: &Call) -> Outcome {
    workspace.write_text(&call.required("path")?.to_string(), &call.required("text")?.to_string())
}

fn replace(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = call.required("path")?.to_string();
    let [old, new] =
        [call.required("old")?, call.required("new")?].map(|text| Value::to_string(text).replace("\r\n", "\n"));
    let text = workspace.text_of_file(&path)?;
    match text.matches(&old).count() {
        _ if old.is_empty() => Err("old is empty; give the text to replace".into()),
        0 => Err(format!("{path} does not have that text; read the file again, and copy it exactly")),
        count if count > 1 && call.truth("all")? != Some(true) => {
            Err(format!("{path} has that text {count} times; give more of what is around it, or set all"))
        }
        _ => workspace.write_text(&path, &text.replace(&old, &new)),
    }
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Makes a text file in the project, or replaces all that it holds.";
    commands.add(Command::new("File.Write", doc, write).taking(&["path", "text"]));
    let doc = "Replaces a piece of a text file, which must be there once unless `all` is set.";
    commands.add(Command::new("File.Replace", doc, replace).taking(&["path", "old", "new", "all"]));
}
