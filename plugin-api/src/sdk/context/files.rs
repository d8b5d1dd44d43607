//! The project's text files.

use crate::{Context, Field, Severity, TableStatus};

impl Context<'_> {
    /// Finds a text file of the project by its path. The same text always has the same revision, so cache by that.
    pub fn file(&self, path: &str) -> TableStatus {
        self.host.file(path, false)
    }

    /// A text file of the project, without a byte-order mark.
    pub fn file_text(&self, path: &str) -> Option<String> {
        String::from_value(&self.host.file_text(path, false))
    }

    /// While preparing: keeps a text file as it is now, to fall back on if a later edit breaks it.
    pub fn keep_file(&self, path: &str) {
        self.host.keep_file(path);
    }

    /// As [`Self::file`], for what [`Self::keep_file`] last kept in this game.
    pub fn kept_file(&self, path: &str) -> TableStatus {
        self.host.file(path, true)
    }

    /// As [`Self::file_text`], for what [`Self::keep_file`] last kept in this game.
    pub fn kept_file_text(&self, path: &str) -> Option<String> {
        String::from_value(&self.host.file_text(path, true))
    }
}

impl crate::Scope<'_> {
    /// As [`Context::report`], about a line of a file, counting from 1.
    pub fn report_line(&self, severity: Severity, path: &str, line: usize, text: &str) {
        self.host.report_line(self.entity(), severity, path, line as u32, text);
    }
}
