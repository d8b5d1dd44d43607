//! Reading files that other programs may have changed. A long table is read in the background.

use std::io::ErrorKind;
use std::sync::{Arc, PoisonError};

use beatwright_table::{Sheet, Splice};

use super::{Project, Promise, Rehearsed};
use crate::document::{Content, text_of};
use crate::size::read_limited_text;
use crate::{Document, Files, MANIFEST, Problem};

/// From so many rows on, reading or editing a table takes too much of a frame.
pub const LONG_TABLE_ROWS: usize = 20_000;

/// What another program did to a document.
#[derive(Clone, Debug, PartialEq)]
pub struct OutsideChange {
    /// The file.
    pub path: String,
    /// What takes the change back. `None` if the file is gone.
    pub undo: Option<Splice>,
    /// Whether it took the place of edits that had not been saved. `undo` brings those back.
    pub replaced_edits: bool,
}

/// More to do with a long table that has been read, on the same thread and before the project takes it in.
pub type Ahead = Box<dyn FnOnce(&Arc<Sheet>) + Send>;

/// What a file holds, beside what it held when it was last seen.
enum Found {
    Gone,
    Same,
    Unreadable { text: Option<Arc<String>>, fault: Problem },
    Changed { text: Arc<String>, content: Content, undo: Option<Splice> },
}

/// A long table that is being read.
pub(super) struct Reading {
    /// Its document's, when that began.
    revision: u64,
    found: Promise<(Found, Option<Rehearsed>)>,
}

fn look_at(files: &dyn Files, path: &str, known: Option<&Arc<String>>, before: &Document) -> Found {
    let text = match read_limited_text(files, path) {
        Err(error) if error.kind() == ErrorKind::NotFound && path != MANIFEST => return Found::Gone,
        Err(error) => Err(Problem::error(path, 1, format!("it cannot be read: {error}"))),
        Ok(bytes) => text_of(path, bytes).map(Arc::new),
    };
    let text = match text {
        Err(fault) => return Found::Unreadable { text: None, fault },
        Ok(text) if Some(&text) == known => return Found::Same,
        Ok(text) => text,
    };
    let change = Splice::between(before.text(), &text);
    let undo = (before.good.is_some() && !change.is_empty()).then(|| change.inverse(before.text()));
    match before.spliced(path, &change) {
        Ok((text, content)) => Found::Changed { text, content, undo },
        Err(fault) => Found::Unreadable { fault: fault.naming_look_alike(&text), text: Some(text) },
    }
}

impl Project {
    /// Reads the files that may have changed, takes the results of finished jobs, and says what other programs did to
    /// the documents. A file that cannot be read keeps what it last held. A long table is taken in by a later call.
    pub fn refresh(&mut self, changed: Vec<String>) -> Vec<OutsideChange> {
        self.refresh_ahead(changed, &|_| None)
    }

    /// The same, given what else to do with each long table that is read, by its path.
    pub fn refresh_ahead(&mut self, changed: Vec<String>, ahead: &dyn Fn(&str) -> Option<Ahead>) -> Vec<OutsideChange> {
        self.stale.extend(changed);
        let mut due = self.take_due();
        due.retain(|path| !self.start_reading(path, ahead));
        let mut changes = self.reload_all(&due);
        for (path, reading) in Vec::from_iter(self.readings.extract_if(.., |_, reading| !reading.found.is_pending())) {
            changes.extend(self.finish_reading(path, reading));
        }
        let media = self.sounds.settle() | self.streams.settle() | self.images.settle() | self.full_images.settle();
        if media | self.settle_work() | self.verdicts.settle() {
            self.revision += 1;
        }
        changes
    }

    /// Whether a long table is being read. An edit of it would be one of an outdated text.
    pub fn is_reading(&self) -> bool {
        !self.readings.is_empty()
    }

    /// Reads those tables now, however long that takes.
    pub fn read_at_once(&mut self) -> Vec<OutsideChange> {
        self.stale.extend(std::mem::take(&mut self.readings).into_keys());
        let due = self.take_due();
        self.reload_all(&due)
    }

    /// The stale files that can be read now.
    fn take_due(&mut self) -> Vec<String> {
        let is_free = |path: &String| !self.writer.is_saving(path) && !self.readings.contains_key(path);
        let mut due: Vec<_> = self.stale.extract_if(.., is_free).collect();
        let listed = if due.is_empty() { Vec::new() } else { self.list_files() };
        // A disk that ignores case would also read a file by the spelling that it has just been renamed from.
        let is_other_spelling = |path: &String| {
            listed.binary_search(path).is_err()
                && listed.iter().any(|other| other.to_lowercase() == path.to_lowercase())
        };
        due.retain(|path| self.documents.contains_key(path) || !is_other_spelling(path));
        due
    }

    /// Gives the files on the disk.
    fn list_files(&mut self) -> Vec<String> {
        let listed = self.writer.files.list();
        let others = listed.iter().filter(|path| !self.is_text(path));
        let paths = others.chain(self.documents.keys()).cloned().collect();
        if self.paths != paths {
            self.paths = paths;
            self.revision += 1;
        }
        listed
    }

    /// Says whether the file is a long table.
    fn start_reading(&mut self, path: &str, ahead: &dyn Fn(&str) -> Option<Ahead>) -> bool {
        let Some((document, sheet)) = self.document(path).and_then(|it| Some((it, Arc::clone(it.sheet()?)))) else {
            return false;
        };
        if sheet.table().row_count() < LONG_TABLE_ROWS {
            return false;
        }
        let (files, file, known) = (Arc::clone(&self.writer.files), path.to_owned(), self.saved_text(path));
        let (before, ahead) = (Document { good: document.good.clone(), ..Document::default() }, ahead(path));
        let found = self.promise_aside(move || {
            let found = look_at(&*files, &file, known.as_ref(), &before);
            let Found::Changed { content: Content::Table(table), .. } = &found else { return (found, None) };
            let rehearsed = Rehearsed::giving(&file, &sheet, Arc::clone(table));
            ahead.zip(rehearsed.as_ref()).into_iter().for_each(|(ahead, rehearsed)| ahead(&rehearsed.sheet));
            (found, rehearsed)
        });
        self.readings.insert(path.into(), Reading { revision: document.revision, found });
        true
    }

    fn finish_reading(&mut self, path: String, Reading { revision, found }: Reading) -> Option<OutsideChange> {
        if self.document(&path).map(Document::revision) != Some(revision) || self.writer.is_saving(&path) {
            self.stale.insert(path);
            return None;
        }
        let (found, rehearsed) = found.take()?;
        if matches!(found, Found::Same) {
            return None;
        }
        self.rehearsed = rehearsed;
        let change = self.take_found(&path, found);
        self.derive(&[path]);
        change
    }

    fn reload_all(&mut self, paths: &[String]) -> Vec<OutsideChange> {
        let revision = self.revision;
        let changes = paths.iter().filter_map(|path| self.reload(path)).collect();
        if self.revision != revision {
            self.derive(paths);
        }
        changes
    }

    pub(super) fn reload(&mut self, path: &str) -> Option<OutsideChange> {
        if !self.is_text(path) {
            self.reload_media(path);
            return None;
        }
        let (known, none) = (self.saved_text(path), Document::default());
        let found = look_at(&*self.writer.files, path, known.as_ref(), self.document(path).unwrap_or(&none));
        self.take_found(path, found)
    }

    fn take_found(&mut self, path: &str, found: Found) -> Option<OutsideChange> {
        let mut note_on_disk = |text| {
            *self.on_disk.entry(path.into()).or_default().lock().unwrap_or_else(PoisonError::into_inner) = text;
            self.writer.forget_failure(path)
        };
        match found {
            Found::Gone => self.remove(path),
            Found::Same => None,
            Found::Unreadable { text, fault } => {
                // The edits still exist nowhere else, but trying their save again would overwrite the other program's.
                if note_on_disk(text) {
                    self.writer.save(path, Box::new(|_| Err("another program has left the file unreadable".into())));
                }
                self.touch(path).fault = Some(fault);
                None
            }
            Found::Changed { text, content, undo } => {
                let replaced_edits = note_on_disk(Some(Arc::clone(&text)));
                self.accept(path, text, content);
                Some(OutsideChange { path: path.into(), undo: Some(undo?), replaced_edits })
            }
        }
    }

    /// Forgets a document whose file is gone, unless it has edits that exist nowhere else.
    fn remove(&mut self, path: &str) -> Option<OutsideChange> {
        self.on_disk.remove(path);
        if self.unsaved().iter().any(|failure| failure.file == path) {
            return None;
        }
        self.documents.remove(path)?;
        self.paths.remove(path);
        self.reload_media(path);
        self.revision += 1;
        Some(OutsideChange { path: path.into(), undo: None, replaced_edits: false })
    }
}
