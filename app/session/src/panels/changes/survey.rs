//! What git has to say about the project. It is asked in the background.

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_project::{FileKind, Promise, Repository};
use beatwright_table::{Sheet, Table};

use super::State;
use crate::Workspace;

/// A text file as a revision has it.
pub(super) struct OldFile {
    pub text: String,
    /// Its values, if it is a table that can be read.
    pub sheet: Option<Arc<Sheet>>,
}

#[derive(Default)]
pub(super) struct Survey {
    /// The revision that `files` are of.
    pub revision: String,
    /// `None` while nothing is compared, or nothing can be.
    pub files: Option<BTreeMap<String, Arc<OldFile>>>,
    revisions: Vec<(String, String)>,
    needs_set_up: bool,
    trouble: Option<String>,
}

pub(super) fn is_compared(kind: FileKind) -> bool {
    kind.is_table() || matches!(kind, FileKind::Manifest | FileKind::Scene | FileKind::Prefab | FileKind::Tune)
}

impl Survey {
    /// Files that are as they were in the survey before stay the same files, so that they are not compared again.
    fn take(git: &dyn Repository, revision: String, before: BTreeMap<String, Arc<OldFile>>) -> Self {
        let revisions = match git.revisions() {
            Ok(revisions) => revisions,
            Err(trouble) => return Self { revision, trouble: Some(trouble), ..Self::default() },
        };
        let read = |(path, bytes): (String, Vec<u8>)| {
            let text = String::from_utf8_lossy(&bytes).into_owned();
            let file = before.get(&path).filter(|old| old.text == text).cloned().unwrap_or_else(|| {
                let table = FileKind::of(&path).is_table().then(|| Table::parse(&text).ok()).flatten();
                let sheet = table.map(|table| Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None)));
                Arc::new(OldFile { text, sheet })
            });
            (path, file)
        };
        let is_wanted = |path: &str| is_compared(FileKind::of(path)) && !path.split('/').any(|it| it.starts_with('.'));
        let files = (!revision.is_empty()).then(|| git.files_at(&revision, &is_wanted)).transpose();
        let trouble = files.as_ref().err().cloned();
        let files = files.ok().flatten().map(|files| files.into_iter().map(read).collect());
        Self { revision, files, revisions, needs_set_up: !git.has_drivers(), trouble }
    }
}

impl State {
    /// Branches, tags and recent commits, each with a line about it.
    pub fn revisions(&self) -> &[(String, String)] {
        &self.survey.revisions
    }

    /// Why nothing can be compared.
    pub fn trouble(&self) -> Option<&str> {
        self.survey.trouble.as_deref()
    }

    /// Whether the project is in a git repository that would merge its tables by line.
    pub fn needs_set_up(&self) -> bool {
        self.survey.needs_set_up
    }
}

impl Workspace {
    /// Asks git afresh, since a commit or a fetch changes none of the project's files.
    pub(super) fn ask_git(&mut self) {
        let state = &mut self.changes;
        let (revision, before) = (state.revision.clone(), state.survey.files.clone().unwrap_or_default());
        state.has_asked_git = true;
        state.next_survey =
            self.project.repository().map(|git| self.project.promise(move || Survey::take(&*git, revision, before)));
    }

    pub(super) fn follow_git(&mut self) {
        if !self.changes.has_asked_git {
            self.ask_git();
        }
        if let Some(survey) = Promise::finish(&mut self.changes.next_survey) {
            self.changes.survey = survey;
        }
    }
}
