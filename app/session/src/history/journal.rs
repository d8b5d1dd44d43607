//! Finishing a step that changes several files, after the program was killed between two of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_project::{Files, Project};
use serde::{Deserialize, Serialize};

use super::{FileEdit, FileEdits, text_of};
use crate::Workspace;

/// An edit, with what shows whether it is still to be made.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    /// `None` is no file.
    Text {
        path: String,
        before: Option<String>,
        after: Option<String>,
    },
    Move {
        from: String,
        to: String,
    },
}

impl Entry {
    fn paths(&self) -> [&str; 2] {
        match self {
            Self::Text { path, .. } => [path, path],
            Self::Move { from, to } => [from, to],
        }
    }

    /// Only for a file that is still exactly as the step found it, so nobody's later work is overwritten.
    fn pending(&self, project: &Project) -> Option<(String, FileEdit)> {
        let exists = |path: &str| project.paths(|_| true).any(|other| other == path);
        match self {
            Self::Text { path, before, after } => {
                let is_untouched = text_of(project, path) == before.as_deref() && exists(path) == before.is_some();
                Some((path.clone(), FileEdit::between(before.as_deref(), after.as_deref()).filter(|_| is_untouched)?))
            }
            Self::Move { from, to } => {
                (exists(from) && !exists(to)).then(|| (from.clone(), FileEdit::Rename(to.clone())))
            }
        }
    }
}

/// Sounds and pictures are left out unless they are moved, or the note would be as large as they are.
pub(super) fn note_of(edits: &FileEdits, project: &Project) -> Vec<u8> {
    let mut texts = BTreeMap::<&str, Option<String>>::new();
    let mut entries = Vec::new();
    for (path, edit) in edits {
        let before = texts.insert(path, None).unwrap_or_else(|| text_of(project, path).map(str::to_owned));
        let after = match (edit, &before) {
            (FileEdit::Rename(to), _) => {
                entries.push(Entry::Move { from: path.clone(), to: to.clone() });
                texts.insert(to, before);
                continue;
            }
            (FileEdit::Splice(splice), Some(text)) => Some(splice.applied_to(text)),
            (FileEdit::Create(text), _) => Some(text.clone()),
            (FileEdit::Delete, Some(_)) => None,
            _ => continue,
        };
        texts.insert(path, after.clone());
        entries.push(Entry::Text { path: path.clone(), before, after });
    }
    serde_json::to_vec(&entries).expect("entries are plain data")
}

impl Workspace {
    /// Notes each step that changes several files among these, and finishes the one that a crash has cut short.
    pub fn keep_journal_in(&mut self, files: Arc<dyn Files>) {
        let Some(note) = self.project.keep_journal_in(files) else { return };
        let entries: Vec<Entry> = serde_json::from_slice(&note).unwrap_or_default();
        for entry in entries.iter().filter(|entry| matches!(entry, Entry::Text { .. })) {
            self.project.follow_text(entry.paths()[0]);
        }
        let has_begun = entries.iter().enumerate().any(|(position, entry)| {
            let mut earlier = entries[..position].iter().flat_map(Entry::paths);
            !earlier.any(|path| entry.paths().contains(&path)) && entry.pending(&self.project).is_none()
        });
        let mut finished = Vec::new();
        for entry in entries.iter().filter(|_| has_begun) {
            let Some((path, edit)) = entry.pending(&self.project) else { continue };
            match edit.apply(&mut self.project, &path) {
                Ok((path, _)) => finished.push(path),
                Err(cause) => self.output.warn(format!("An edit that was cut short cannot be finished: {cause}")),
            }
        }
        if !finished.is_empty() {
            let files = finished.join(", ");
            self.output.warn(format!("The editor ended in the middle of an edit, which is now finished in {files}."));
        }
        self.project.end_journal();
        self.follow();
    }
}
