//! Text files whose meaning only a plugin knows, such as scripts.

use super::Project;
use crate::{FileKind, Problem, text_of};

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Project {
    /// Whether a file is read as a document. One that was deleted here still is, for as long as the disk may list it.
    pub(super) fn is_text(&self, path: &str) -> bool {
        FileKind::of(path).is_text() || self.documents.contains_key(path) || self.on_disk.contains_key(path)
    }

    /// Makes a document of a file of no known kind, so that it can be edited and its changes are noticed.
    pub fn follow_text(&mut self, path: &str) {
        if FileKind::of(path) == FileKind::Other && self.paths.contains(path) && !self.documents.contains_key(path) {
            self.on_disk.insert(path.into(), Default::default());
            self.reload(path);
        }
    }

    /// As [`Self::plain_text`], and from now on the revision rises when the file changes.
    pub fn text(&mut self, path: &str) -> Result<String, Problem> {
        self.follow_text(path);
        self.plain_text(path)
    }

    /// A file's text without a byte-order mark, and with `\n` between its lines.
    pub fn plain_text(&self, path: &str) -> Result<String, Problem> {
        let plain = |text: &str| text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n");
        match self.document(path) {
            Some(document) => document.fault().cloned().map_or_else(|| Ok(plain(document.text())), Err),
            None if self.paths.contains(path) => Ok(plain(&text_of(path, self.read(path)?)?)),
            None => Err(Problem::error(path, 0, "the file is not in the project")),
        }
    }

    /// Plain text with the byte-order mark and the line endings that a document has.
    pub fn in_manner_of(&self, path: &str, plain: &str) -> String {
        let old = self.document(path).map_or("", crate::Document::text);
        let mark = if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        match old.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) {
            true => format!("{mark}{}", plain.replace("\r\n", "\n").replace('\n', "\r\n")),
            false => format!("{mark}{plain}"),
        }
    }
}
