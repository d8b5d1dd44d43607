//! Taking a document out of the project, which is how making one is undone.

use std::sync::{Arc, PoisonError};

use super::Project;
use crate::{Files, Problem};

impl Project {
    /// Removes a document, starts deleting its file, and gives the text that it had.
    pub fn delete(&mut self, path: &str) -> Result<String, Problem> {
        let text = self.editable(path)?.text().to_owned();
        let (on_disk, file) = (Arc::clone(self.on_disk.entry(path.into()).or_default()), path.to_owned());
        let delete = move |files: &dyn Files| {
            let mut known = on_disk.lock().unwrap_or_else(PoisonError::into_inner);
            // If another program has changed it meanwhile, the file is theirs, and is read again like any new one.
            if files.read(&file).is_ok_and(|bytes| Some(&bytes[..]) == known.as_deref().map(String::as_bytes)) {
                files.remove(&file).map_err(|error| error.to_string())?;
            }
            *known = None;
            Ok(())
        };
        self.writer.save(path, Box::new(delete));
        self.documents.remove(path);
        self.paths.remove(path);
        self.revision += 1;
        self.derive(&[path.to_owned()]);
        Ok(text)
    }

    /// Runs slow work where the project's own jobs run.
    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.writer.jobs.spawn(Box::new(job));
    }
}
