//! Has everything in the project follow a column or a row that gets another name.

use std::sync::Arc;

use beatwright_project::FileKind;
use beatwright_table::Batch;

use crate::Workspace;
use crate::history::{FileEdit, FileEdits};

impl Workspace {
    /// The edit of the open table, after those of the scenes, prefabs and tables that name what it renames.
    pub(super) fn edits_of(&self, mut batch: Batch<'_>) -> Result<FileEdits, String> {
        let find =
            |name: &str| Some(Arc::clone(self.table_sheet(self.project.find(FileKind::Table, name).ok()?)?.table()));
        let (mut edits, mut splices) = (FileEdits::new(), Vec::new());
        if let Some(renames) = batch.renames(None) {
            batch.follow(&renames, &find).map_err(|error| error.0)?;
            edits =
                self.edits_of_scenes(&|_, _, text| text.starts_with('=').then(|| renames.applied_to(text, &find)))?;
            for path in self.project.paths(FileKind::is_table).filter(|path| *path != self.tables.path) {
                let Some(mut other) = self.table_sheet(path).map(|sheet| sheet.table().batch()) else { continue };
                let splice = other.follow(&renames, &find).and_then(|()| other.finish());
                splices.push((path, splice.map_err(|error| format!("{path}: {error}"))?));
            }
        }
        splices.push((&self.tables.path, batch.finish().map_err(|error| error.0)?));
        splices.retain(|(_, splice)| !splice.is_empty());
        edits.extend(splices.into_iter().map(|(path, splice)| (path.to_owned(), FileEdit::Splice(splice.into()))));
        Ok(edits)
    }

    /// Keeps a table or a chart open when its file moves.
    pub(crate) fn tables_moved(&mut self, from: &str, to: &str) {
        for path in [&mut self.tables.path, &mut self.chart.path].into_iter().filter(|path| *path == from) {
            *path = to.into();
        }
    }
}
