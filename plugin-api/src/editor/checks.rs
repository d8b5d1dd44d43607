//! Finding what is wrong in a project.

use std::cell::RefCell;
use std::ops::Deref;

use super::wire::{CheckInfo, Finding};
use super::{Outcome, Project};

/// Finds problems for Output and `beatwright check`. In the editor it runs again when what it has read changes.
pub struct Check {
    pub(super) info: CheckInfo,
    pub(super) run: fn(&Checked<'_>) -> Outcome,
}

impl Check {
    /// One that is run for each file with an extension, such as `table` or `scene`.
    pub fn of_files(extension: &str, run: fn(&Checked<'_>) -> Outcome) -> Self {
        Self { info: CheckInfo { extension: extension.into() }, run }
    }

    /// One that is run once for the whole project.
    pub fn of_project(run: fn(&Checked<'_>) -> Outcome) -> Self {
        Self::of_files("", run)
    }
}

/// What is being checked, and where its problems go. Lines count from 1, and 0 is the file as a whole.
pub struct Checked<'a> {
    /// The file, or empty in a check of the whole project.
    pub path: &'a str,
    pub(super) project: Project<'a>,
    pub(super) findings: RefCell<Vec<Finding>>,
}

impl<'a> Deref for Checked<'a> {
    type Target = Project<'a>;
    fn deref(&self) -> &Project<'a> {
        &self.project
    }
}

impl Checked<'_> {
    /// Something in the file does not work.
    pub fn error(&self, line: usize, text: impl Into<String>) {
        self.error_in(self.path, line, text);
    }

    /// Something in the file is probably a mistake.
    pub fn warning(&self, line: usize, text: impl Into<String>) {
        self.warning_in(self.path, line, text);
    }

    /// Something in any file does not work.
    pub fn error_in(&self, file: &str, line: usize, text: impl Into<String>) {
        self.findings.borrow_mut().push(Finding { file: file.into(), line, warning: false, text: text.into() });
    }

    /// Something in any file is probably a mistake.
    pub fn warning_in(&self, file: &str, line: usize, text: impl Into<String>) {
        self.findings.borrow_mut().push(Finding { file: file.into(), line, warning: true, text: text.into() });
    }
}
