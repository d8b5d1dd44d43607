//! Each text file held against the revision, and kept so as it is edited.

use std::collections::BTreeSet;
use std::sync::Arc;

use beatwright_chart::counted;
use beatwright_project::{Document, Promise};
use beatwright_table::{Diff, Table, line_diff};

use super::State;
use super::survey::{OldFile, is_compared};
use crate::Workspace;

/// A file up to this size is compared within the frame of its edit, so its marks never blink.
const MOST_BYTES_AT_ONCE: usize = 100_000;

/// Whether a file is in the revision and in the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Only in the project.
    New,
    /// In both.
    Edited,
    /// Only in the revision.
    Deleted,
}

/// How a file differs from the revision.
pub struct FileChange {
    /// Whether it is in both.
    pub standing: Standing,
    /// By row and cell, for a table.
    pub diff: Option<Diff>,
    /// By line, for anything else, and for a table that is only laid out differently.
    pub text: Vec<String>,
}

impl FileChange {
    /// `None` if only line endings differ, which git's checkout may have changed.
    fn between(old: Option<&OldFile>, new: Option<(String, Option<Arc<Table>>)>) -> Option<Self> {
        let standing = match (old, &new) {
            (None, _) => Standing::New,
            (_, None) => Standing::Deleted,
            _ => Standing::Edited,
        };
        let none = Arc::new(Table::default());
        let old_table = old.map_or(Some(&none), |old| Some(old.sheet.as_ref()?.table()));
        let new_table = new.as_ref().map_or(Some(&none), |(_, table)| table.as_ref());
        let [old, new] = [old.map(|old| &old.text), new.as_ref().map(|(text, _)| text)]
            .map(|text| text.map_or(String::new(), |text| text.replace("\r\n", "\n")));
        (old != new).then(|| {
            let diff =
                old_table.zip(new_table).map(|(old, new)| Diff::between(old, new)).filter(|diff| !diff.is_empty());
            let text = if diff.is_some() { String::new() } else { line_diff(&old, &new) };
            Self { standing, diff, text: text.lines().map(str::to_owned).collect() }
        })
    }

    /// A few words on it.
    pub fn summary(&self) -> String {
        match (self.standing, &self.diff) {
            (Standing::New, _) => "new".into(),
            (Standing::Deleted, _) => "deleted".into(),
            (_, Some(diff)) => counted(diff.columns.len() + diff.rows.len() + diff.comments.len(), "change"),
            (_, None) => "edited".into(),
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        self.diff.as_ref().map_or_else(|| self.text.clone(), |diff| diff.to_text().lines().map(str::to_owned).collect())
    }
}

#[derive(Default)]
pub(super) struct Comparison {
    pub old: Option<Arc<OldFile>>,
    /// The document's revision that `change` is of, or is being worked out for.
    revision: Option<u64>,
    pub change: Option<Arc<FileChange>>,
    job: Option<Promise<Option<Arc<FileChange>>>>,
    /// Whether `change` is of the document as it is now, and so has the right row numbers.
    pub is_current: bool,
}

impl Comparison {
    pub fn is_busy(&self) -> bool {
        !self.is_current
    }
}

impl State {
    /// The files that differ from the revision.
    pub fn files(&self) -> impl Iterator<Item = (&str, &FileChange)> {
        self.comparisons.iter().filter_map(|(path, comparison)| Some((path.as_str(), &**comparison.change.as_ref()?)))
    }

    /// One of those.
    pub fn file(&self, path: &str) -> Option<&FileChange> {
        self.comparisons.get(path)?.change.as_deref()
    }
}

impl Workspace {
    /// How a table, as it is now, differs from the revision that is being compared with.
    pub fn changes_in(&self, path: &str) -> Option<&Diff> {
        self.changes.comparisons.get(path).filter(|it| it.is_current)?.change.as_ref()?.diff.as_ref()
    }

    pub(super) fn follow_comparisons(&mut self) {
        let (state, project) = (&mut self.changes, &self.project);
        let Some(files) = state.survey.files.as_ref().filter(|_| state.survey.revision == state.revision) else {
            return state.comparisons.clear();
        };
        let paths: BTreeSet<_> = project.paths(is_compared).chain(files.keys().map(String::as_str)).collect();
        state.comparisons.retain(|path, _| paths.contains(path.as_str()));
        for path in paths {
            let (old, document) = (files.get(path), project.document(path));
            let comparison = state.comparisons.entry(path.to_owned()).or_default();
            if let Some(change) = Promise::finish(&mut comparison.job) {
                comparison.change = change;
            }
            let revision = document.map(Document::revision);
            let is_same =
                comparison.revision == revision && comparison.old.as_ref().map(Arc::as_ptr) == old.map(Arc::as_ptr);
            // One job at a time, or a drag would start one in every frame.
            if !is_same && comparison.job.is_none() {
                (comparison.old, comparison.revision) = (old.cloned(), revision);
                let size = document.map_or(0, |it| it.text().len()).max(old.map_or(0, |old| old.text.len()));
                let new = document.map(|it| (it.shared_text(), it.sheet().map(|sheet| Arc::clone(sheet.table()))));
                let old = old.cloned();
                let compare = move || {
                    let new = new.map(|(text, table)| (String::clone(&text), table));
                    FileChange::between(old.as_deref(), new).map(Arc::new)
                };
                match size {
                    ..=MOST_BYTES_AT_ONCE => comparison.change = compare(),
                    _ => comparison.job = Some(project.promise_aside(compare)),
                }
            }
            comparison.is_current = comparison.job.is_none();
        }
    }
}
