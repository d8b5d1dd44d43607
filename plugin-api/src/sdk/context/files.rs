//! The project's files.

use crate::{Context, Field, FileStatus, Scope, Severity, Value, Vec2};

impl Context<'_> {
    /// Finds a text file of the project by its path. The same text always has the same revision, so cache by that.
    pub fn file(&self, path: &str) -> FileStatus {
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
    pub fn kept_file(&self, path: &str) -> FileStatus {
        self.host.file(path, true)
    }

    /// As [`Self::file_text`], for what [`Self::keep_file`] last kept in this game.
    pub fn kept_file_text(&self, path: &str) -> Option<String> {
        String::from_value(&self.host.file_text(path, true))
    }
}

impl Scope<'_> {
    /// Starts loading an image. Gives its size in pixels once it is ready, or why it cannot be had.
    pub fn image_size(&self, path: &str) -> Result<Option<Vec2>, String> {
        match self.host.image_size(path) {
            Value::Text(cause) => Err(cause),
            size => Ok(Vec2::from_value(&size)),
        }
    }

    /// Starts loading a font. Says whether it is ready, or why it cannot be had. An empty path is the built-in font.
    pub fn font_status(&self, path: &str) -> Result<bool, String> {
        match if path.is_empty() { true.into() } else { self.host.font_status(path) } {
            Value::Text(cause) => Err(cause),
            status => Ok(status == true.into()),
        }
    }

    /// As [`Context::report`], about a line of a file, counting from 1.
    pub fn report_line(&self, severity: Severity, path: &str, line: usize, text: &str) {
        self.host.report_line(self.entity(), severity, path, line as u32, text);
    }
}
