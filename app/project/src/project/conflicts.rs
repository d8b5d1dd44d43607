//! Files that a merge has left with conflict markers.

use std::sync::{Arc, PoisonError};

use beatwright_table::Splice;

use super::{Access, Project};
use crate::{Document, Problem, Repository};

impl Project {
    /// The version control around the project, where there can be any.
    pub fn repository(&self) -> Option<Arc<dyn Repository>> {
        self.writer.files.repository()
    }

    /// The files that cannot be read just now, each with the text that it has on disk.
    pub fn unreadable(&self) -> impl Iterator<Item = (&str, Arc<String>)> {
        self.documents.iter().filter(|(_, document)| document.fault().is_some()).filter_map(|(path, _)| {
            Some((path.as_str(), self.on_disk.get(path)?.lock().unwrap_or_else(PoisonError::into_inner).clone()?))
        })
    }

    /// Shows and plays a text in place of a file that cannot be read. The file stays as it is, and cannot be edited.
    pub fn stand_in(&mut self, path: &str, text: String) -> Result<(), Problem> {
        let fault = self.document(path).and_then(Document::fault).cloned();
        let fault = fault.ok_or_else(|| Problem::error(path, 1, "the file has no conflict"))?;
        let (text, content) = Document::default().spliced(path, &Splice { range: 0..0, text })?;
        self.accept(path, text, content);
        self.touch(path).fault = Some(fault);
        self.derive(&[path.to_owned()]);
        Ok(())
    }

    /// Saves a text over a file that cannot be read, unless another program changes that first.
    pub fn mend(&mut self, path: &str, text: String) -> Result<(), Problem> {
        self.check_access(path, Access::Write)?;
        let (text, content) = Document::default().spliced(path, &Splice { range: 0..0, text })?;
        self.save(path, text, content);
        Ok(())
    }
}
