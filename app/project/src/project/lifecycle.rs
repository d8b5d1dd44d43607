//! Adding, moving and deleting files.
//!
//! Only a document is saved in the background, since only its text is kept here. Whatever else changes the disk does so
//! at once, and is refused if that fails.

use std::sync::{Arc, PoisonError};

use super::{Access, Project};
use crate::{Files, Problem};

fn taken(path: &str) -> Problem {
    Problem::error(path, 0, "there is already a file of that name")
}

fn failed(path: &str, deed: &str, error: &std::io::Error) -> Problem {
    Problem::error(path, 0, format!("it cannot be {deed}: {error}"))
}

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
        self.reload_media(path);
        self.revision += 1;
        self.derive(&[path.to_owned()]);
        Ok(text)
    }

    /// Whether a file has this path, in any letter case, since some disks would take the two for one.
    pub fn has(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        self.paths.iter().any(|other| other.to_lowercase() == path)
    }

    pub(super) fn check_free(&self, path: &str) -> Result<(), Problem> {
        self.check_access(path, Access::Write)?;
        if self.has(path) { Err(taken(path)) } else { Ok(()) }
    }

    /// Adds a recording, a picture or any other file by its bytes.
    pub fn create_media(&mut self, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.check_free(path)?;
        self.check_absent(path)?;
        self.writer.files.write(path, bytes).map_err(|error| failed(path, "written", &error))?;
        self.note_file(path, true);
        Ok(())
    }

    /// Gives any file other bytes at one stroke, and gives what it held.
    pub fn replace_media(&mut self, path: &str, bytes: &[u8]) -> Result<Vec<u8>, Problem> {
        self.check_access(path, Access::Write)?;
        let before = self.read(path)?;
        self.writer.files.write(path, bytes).map_err(|error| failed(path, "written", &error))?;
        self.note_file(path, true);
        Ok(before)
    }

    /// Deletes any file, and gives what it held.
    pub fn delete_media(&mut self, path: &str) -> Result<Vec<u8>, Problem> {
        self.check_access(path, Access::Write)?;
        let bytes = self.read(path)?;
        self.writer.files.remove(path).map_err(|error| failed(path, "deleted", &error))?;
        self.note_file(path, false);
        Ok(bytes)
    }

    /// Gives a file another path. It never takes the place of another.
    pub fn rename(&mut self, from: &str, to: &str) -> Result<(), Problem> {
        self.check_access(from, Access::Write)?;
        if let Some(failure) = self.flush().into_iter().find(|failure| failure.file == from || failure.file == to) {
            return Err(failure);
        }
        if from.to_lowercase() != to.to_lowercase() {
            self.check_free(to)?;
            self.check_absent(to)?;
        } else if self.paths.contains(to) {
            return Err(taken(to));
        }
        self.writer.files.rename(from, to).map_err(|error| failed(from, "moved", &error))?;
        if let Some(mut document) = self.documents.remove(from) {
            (document.scene, document.sheet, document.revision) = (None, None, self.revision + 1);
            document.fault.iter_mut().for_each(|fault| fault.file = to.into());
            *self.touch(to) = document;
            let known = self.on_disk.remove(from).unwrap_or_default();
            self.on_disk.insert(to.into(), known);
        }
        self.paths.insert(to.into());
        self.note_file(from, false);
        self.derive(&[to.into()]);
        self.moves.push((from.into(), to.into()));
        Ok(())
    }

    /// The files that have been renamed since the last call, each with its new path.
    pub fn take_moves(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.moves)
    }

    /// What a file holds on the disk.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        self.check_access(path, Access::Read)?;
        crate::read_limited(&*self.writer.files, path).map_err(|error| failed(path, "read", &error))
    }

    /// Another program may have made the file too lately for it to be listed.
    fn check_absent(&self, path: &str) -> Result<(), Problem> {
        self.writer.files.read_start(path, 0).map_or(Ok(()), |_| Err(taken(path)))
    }

    /// Takes in a file that was just written or removed, without listing the folder again.
    fn note_file(&mut self, path: &str, is_there: bool) {
        self.revision += 1;
        if is_there {
            self.paths.insert(path.into());
            self.reload(path);
        } else {
            self.paths.remove(path);
            self.documents.remove(path);
            self.on_disk.remove(path);
            self.reload_media(path);
        }
        self.derive(&[path.into()]);
    }

    /// Runs slow work where the project's own jobs run.
    pub fn spawn(&self, job: impl FnOnce() + Send + 'static) {
        self.writer.jobs.spawn(Box::new(job));
    }
}
