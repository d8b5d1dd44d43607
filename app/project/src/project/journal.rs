//! A note, kept outside the project, of a step that changes several files. It is there only until they are all saved.

use std::sync::Arc;

use super::Project;
use crate::Files;

const FILE: &str = "step-1.json";

impl Project {
    /// Keeps the notes among these files from now on, and gives the one that a killed program has left there.
    pub fn keep_journal_in(&mut self, files: Arc<dyn Files>) -> Option<Vec<u8>> {
        self.journal.insert(files).read(FILE).ok()
    }

    /// Notes a step that is about to be made, and says whether it did. Without a note the step is made all the same.
    pub fn begin_journal(&self, note: impl FnOnce() -> Vec<u8>) -> bool {
        self.journal.as_ref().is_some_and(|journal| {
            // The note goes by what the documents hold, so the disk has to hold the same.
            self.writer.wait();
            journal.write(FILE, &note()).is_ok()
        })
    }

    /// Waits for the step's saves, and takes its note away.
    pub fn end_journal(&self) {
        if let Some(journal) = &self.journal {
            self.writer.wait();
            _ = journal.remove(FILE);
        }
    }
}
