//! Working out an edit of a long table beforehand, on any thread, so that making it takes no time.

use std::sync::Arc;

use beatwright_table::{Sheet, Splice, Table};

use super::Project;
use crate::Problem;

/// What a splice would make of a table.
pub struct Rehearsed {
    /// The table's file.
    pub path: String,
    /// The change.
    pub splice: Arc<Splice>,
    /// What changes it back.
    pub(super) undo: Splice,
    /// The table as it was.
    pub before: Arc<Sheet>,
    /// The table afterwards.
    pub sheet: Arc<Sheet>,
    pub(super) problems: Vec<Problem>,
}

impl Rehearsed {
    /// `None` if the result cannot be read, or reads other tables. [`Project::edit`] then does all the work itself.
    pub fn of(path: &str, before: &Arc<Sheet>, splice: Arc<Splice>) -> Option<Self> {
        let rehearsed = Self::giving(path, before, Arc::new(before.table().spliced(&splice).ok()?))?;
        Some(Self { undo: splice.inverse(before.table().text()), splice, ..rehearsed })
    }

    /// For a change that has been made already, and so needs no splice.
    pub(super) fn giving(path: &str, before: &Arc<Sheet>, table: Arc<Table>) -> Option<Self> {
        let sheet = Some(before.following(table, &mut |_| None)).filter(|sheet| sheet.reads().is_empty())?;
        let problems = sheet.problems().into_iter().map(|problem| Problem::in_table(path, problem)).collect();
        let (splice, undo) = Default::default();
        Some(Self { path: path.into(), splice, undo, before: Arc::clone(before), sheet: Arc::new(sheet), problems })
    }

    pub(super) fn is_of(&self, project: &Project, path: &str, splice: &Splice) -> bool {
        let sheet = project.document(path).and_then(|document| document.sheet());
        let is_this_splice = std::ptr::eq(&*self.splice, splice) || *self.splice == *splice;
        self.path == path && is_this_splice && sheet.is_some_and(|sheet| Arc::ptr_eq(sheet, &self.before))
    }
}

impl Project {
    /// Has the next [`Self::edit`] use this result, if it is that edit.
    pub fn expect(&mut self, rehearsed: Rehearsed) {
        self.rehearsed = Some(rehearsed);
    }
}
