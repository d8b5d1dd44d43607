//! Edits of a very long table, worked out in the background so that the window goes on drawing.
//!
//! A call that [may wait](crate::Session::submit) starts the work and changes nothing. It is made again once that is
//! done, and then finds the table, its rows and its strips ready.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_chart::{ChartView, Columns, Edit};
use beatwright_project::{Ahead, FileKind, LONG_TABLE_ROWS, Project, Promise, Rehearsed};
use beatwright_table::{Sheet, Splice};

use super::added_table::Recipe;
use super::{ChartPanel, Strips};
use crate::Workspace;

/// What is to become of a table.
#[derive(Clone, PartialEq)]
pub(crate) enum Work {
    Edit(Edit),
    Splice(Arc<Splice>),
}

/// An added table as it will be.
pub(super) struct Ready {
    pub recipe: Recipe,
    pub view: ChartView,
    pub strips: Strips,
}

impl Ready {
    pub fn of(sheet: &Arc<Sheet>, columns: &Columns, recipe: Recipe, before: Option<&ChartView>) -> Self {
        let mut view = ChartView::read(sheet, columns);
        before.into_iter().for_each(|before| view.retire_names_of(before));
        Self { strips: recipe.strips(&view), view, recipe }
    }

    /// Whether a project has taken in the table that it is of.
    pub fn is_in(&self, project: &Project) -> bool {
        let mut sheets = project.paths(FileKind::is_table).filter_map(|path| project.document(path)?.sheet());
        sheets.any(|sheet| Arc::ptr_eq(sheet, self.view.sheet()))
    }
}

/// A long added table as it is.
struct Lanes {
    view: Arc<ChartView>,
    recipe: Recipe,
}

impl Lanes {
    fn ready_for(self, sheet: &Arc<Sheet>) -> Ready {
        Ready::of(sheet, self.view.columns(), self.recipe, Some(&self.view))
    }
}

struct Job {
    path: String,
    before: Arc<Sheet>,
    work: Work,
    result: Promise<Option<(Rehearsed, Option<Ready>)>>,
}

#[derive(Default)]
pub(crate) struct Waiting {
    /// Whether the call that is running may be put off.
    pub is_allowed: bool,
    /// Whether it has been.
    pub has_begun: bool,
    job: Option<Job>,
    /// The work on a table that another program has changed puts it here too.
    ready: Arc<Mutex<Option<Ready>>>,
}

impl Waiting {
    pub fn is_working(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.result.is_pending())
    }

    /// Drops whatever the call that has ended did not use.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub(super) fn ready(&self) -> MutexGuard<'_, Option<Ready>> {
        self.ready.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ChartPanel {
    /// The edit that is being worked out, with its table's path.
    pub fn awaited_edit(&self) -> Option<(&str, &Edit)> {
        let job = self.waiting.job.as_ref()?;
        if let Work::Edit(edit) = &job.work { Some((&job.path, edit)) } else { None }
    }

    fn lanes_of(&self, path: &str) -> Option<Lanes> {
        let table = self.added.tables.iter().find(|table| table.path == path)?;
        Some(Lanes { view: Arc::clone(&table.view), recipe: table.recipe.clone() })
    }

    /// What lays out an added table while another program's change to it is being read.
    pub(crate) fn work_ahead(&self, path: &str) -> Option<Ahead> {
        let (lanes, slot) = (self.lanes_of(path)?, Arc::clone(&self.waiting.ready));
        Some(Box::new(move |sheet| {
            let ready = lanes.ready_for(sheet);
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(ready);
        }))
    }
}

fn work_out(path: &str, before: &Arc<Sheet>, work: Work, lanes: Option<Lanes>) -> Option<(Rehearsed, Option<Ready>)> {
    let splice = match work {
        Work::Edit(edit) => lanes.as_ref().and_then(|lanes| lanes.view.edit("", &lanes.recipe.map, &edit).ok())?.into(),
        Work::Splice(splice) => splice,
    };
    let rehearsed = Rehearsed::of(path, before, Some(splice).filter(|splice| !splice.is_empty())?)?;
    let ready = lanes.map(|lanes| lanes.ready_for(&rehearsed.sheet));
    Some((rehearsed, ready))
}

impl Workspace {
    /// Gives the splice that some work on a long table has come to, or puts the call off with an error that nobody sees.
    /// With neither, the caller goes on as it would for any table. The open chart is never put off, so that a take's notes
    /// are there when it ends.
    pub(crate) fn await_work(
        &mut self,
        path: &str,
        work: impl FnOnce() -> Work,
    ) -> Result<Option<Arc<Splice>>, String> {
        let sheet = self.project.document(path).and_then(|document| document.sheet());
        let may_wait = self.chart.waiting.is_allowed && path != self.chart.path;
        let Some(before) = sheet.filter(|sheet| may_wait && sheet.table().row_count() >= LONG_TABLE_ROWS).cloned()
        else {
            return Ok(None);
        };
        let (work, lanes, waiting) = (work(), self.chart.lanes_of(path), &mut self.chart.waiting);
        if let Some(job) = waiting.job.take().filter(|job| Arc::ptr_eq(&job.before, &before) && job.work == work) {
            return Ok(job.result.take().flatten().map(|(rehearsed, ready)| {
                let splice = Arc::clone(&rehearsed.splice);
                self.project.expect(rehearsed);
                *waiting.ready() = ready;
                splice
            }));
        }
        let given = (path.to_owned(), Arc::clone(&before), work.clone());
        let result = self.project.promise_aside(move || work_out(&given.0, &given.1, given.2, lanes));
        (waiting.job, waiting.has_begun) = (Some(Job { path: path.into(), before, work, result }), true);
        Err("the edit is being worked out".into())
    }
}
