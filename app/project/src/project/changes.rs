//! Edits of a project's documents, and what follows from a document's new text.

use std::sync::{Arc, PoisonError};

use beatwright_table::{Sheet, Splice};

use super::{Access, Project};
use crate::document::Content;
use crate::tempo_table::tempo_map;
use crate::{Document, FileKind, Manifest, Problem};

impl Project {
    /// Changes a document, starts saving it, and gives the splice that changes it back. It is refused while the file on
    /// disk cannot be read, so that nobody's half-finished work is overwritten.
    pub fn edit(&mut self, path: &str, splice: &Splice) -> Result<Splice, Problem> {
        let mut rehearsed = self.rehearsed.take().filter(|rehearsed| rehearsed.is_of(self, path, splice));
        let document = self.editable(path)?;
        let undo = rehearsed.as_mut().map(|rehearsed| std::mem::take(&mut rehearsed.undo));
        let undo = undo.unwrap_or_else(|| splice.inverse(document.text()));
        let (text, content) = match rehearsed.as_ref().map(|rehearsed| rehearsed.sheet.table()) {
            Some(table) => (Arc::clone(table.shared_text()), Content::Table(Arc::clone(table))),
            None => document.spliced(path, splice)?,
        };
        self.rehearsed = rehearsed;
        self.save(path, text, content);
        Ok(undo)
    }

    pub(super) fn editable(&self, path: &str) -> Result<&crate::Document, Problem> {
        self.check_access(path, Access::Write)?;
        let document = self.document(path).ok_or_else(|| Problem::error(path, 1, "the file is not in the project"))?;
        if let Some(fault) = document.fault() {
            let text = format!("it cannot be edited here until this is fixed in the file: {}", fault.text);
            return Err(Problem { text, ..fault.clone() });
        }
        Ok(document)
    }

    /// Adds a document, and starts saving it.
    pub fn create(&mut self, path: &str, text: String) -> Result<(), Problem> {
        self.check_free(path)?;
        let (text, content) = Document::default().spliced(path, &Splice { range: 0..0, text })?;
        self.save(path, text, content);
        Ok(())
    }

    pub(super) fn save(&mut self, path: &str, text: Arc<String>, content: Content) {
        self.accept(path, Arc::clone(&text), content);
        self.derive(&[path.to_owned()]);
        let (on_disk, file) = (Arc::clone(self.on_disk.entry(path.into()).or_default()), path.to_owned());
        let save = move |files: &dyn crate::Files| {
            let mut known = on_disk.lock().unwrap_or_else(PoisonError::into_inner);
            let expected = known.as_deref().map(String::as_bytes);
            // Undoing an edit that could not be saved leaves nothing to save.
            let is_there = known.as_ref() == Some(&text) && files.read(&file).ok().as_deref() == expected;
            if !is_there && !files.replace(&file, expected, text.as_bytes()).map_err(|error| error.to_string())? {
                return Err("another program changed the file at the same moment".to_owned());
            }
            *known = Some(Arc::clone(&text));
            Ok(())
        };
        self.writer.save(path, Box::new(save));
    }

    pub(super) fn touch(&mut self, path: &str) -> &mut Document {
        self.revision += 1;
        self.paths.insert(path.into());
        self.documents.entry(path.into()).or_default()
    }

    pub(super) fn accept(&mut self, path: &str, text: Arc<String>, content: Content) {
        let revision = self.revision + 1;
        let document = self.touch(path);
        document.problems = match &content {
            Content::Manifest(_) => Manifest::unknown_keys(&text),
            Content::Scene(_) | Content::Table(_) | Content::Tune(_) | Content::Text => Vec::new(),
        };
        document.scene = None;
        (document.good, document.fault, document.revision) = (Some((text, content)), None, revision);
        self.reload_media(path);
    }

    /// Works out the scenes and tables that are new, and those that read one of the changed files.
    pub(super) fn derive(&mut self, changed: &[String]) {
        self.derive_scenes(changed);
        let is_changed = |name: &String| {
            changed.iter().any(|path| path.ends_with(name.as_str()) || crate::alike(crate::stem(path), name))
        };
        let outdated = self.documents.iter().filter_map(|(path, document)| {
            let table = document.table()?;
            let is_current =
                |sheet: &Arc<Sheet>| Arc::ptr_eq(sheet.table(), table) && !sheet.reads().iter().any(is_changed);
            (!document.sheet().is_some_and(is_current)).then(|| (path.clone(), Arc::clone(table)))
        });
        for (path, table) in outdated.collect::<Vec<_>>() {
            if let Some(rehearsed) = self.rehearsed.take_if(|rehearsed| Arc::ptr_eq(rehearsed.sheet.table(), &table)) {
                let document = self.documents.entry(path).or_default();
                (document.sheet, document.problems) = (Some(rehearsed.sheet), rehearsed.problems);
                continue;
            }
            let mut others = |name: &str| self.document(self.find(FileKind::Table, name).ok()?)?.table().cloned();
            let sheet = match self.documents[&path].sheet() {
                Some(before) => before.following(table, &mut others),
                None => Sheet::evaluate(table, &mut others),
            };
            let revision = self.revision + 1;
            let document = self.touch(&path);
            document.problems = sheet.problems().into_iter().map(|problem| Problem::in_table(&path, problem)).collect();
            if FileKind::of(&path) == FileKind::Tempo && !document.problems.iter().any(Problem::is_error) {
                match tempo_map(&path, &sheet) {
                    Ok(map) => document.tempo = Some(map),
                    Err(problem) => document.problems.push(problem),
                }
            }
            (document.sheet, document.revision) = (Some(Arc::new(sheet)), revision);
        }
    }
}
