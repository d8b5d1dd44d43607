//! Edits of a very long added table, worked out in the background so that the window goes on drawing.
//!
//! A call that [may wait](crate::Session::submit) starts the work and changes nothing. It is made again once that is
//! done, and then finds the table, its rows and its strips ready.

use std::sync::{Arc, Mutex, PoisonError};

use beatwright_chart::{ChartView, Edit};
use beatwright_project::{Project, Rehearsed};
use beatwright_table::Splice;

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

/// What a job in the background will give, if anything. The job holds a clone until it ends, also in a panic.
pub(super) struct Promise<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Promise<T> {
    pub fn of(project: &Project, work: impl FnOnce() -> Option<T> + Send + 'static) -> Self {
        let promise = Self(Arc::default());
        let kept = Arc::clone(&promise.0);
        project.in_background(move || *kept.lock().unwrap_or_else(PoisonError::into_inner) = work());
        promise
    }

    pub fn is_pending(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub fn take(self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

struct Job {
    path: String,
    before: Arc<ChartView>,
    work: Work,
    result: Promise<(Rehearsed, Ready)>,
}

#[derive(Default)]
pub(crate) struct Waiting {
    /// Whether the call that is running may be put off.
    pub is_allowed: bool,
    /// Whether it has been.
    pub has_begun: bool,
    job: Option<Job>,
    pub(super) ready: Option<Ready>,
}

impl Waiting {
    pub fn is_working(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.result.is_pending())
    }

    /// Drops whatever the call that has ended did not use.
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

impl ChartPanel {
    /// The edit that is being worked out, with its table's path.
    pub fn awaited_edit(&self) -> Option<(&str, &Edit)> {
        let job = self.waiting.job.as_ref()?;
        if let Work::Edit(edit) = &job.work { Some((&job.path, edit)) } else { None }
    }
}

fn work_out(path: &str, before: &ChartView, work: Work, recipe: Recipe) -> Option<(Rehearsed, Ready)> {
    let splice = match work {
        Work::Edit(edit) => before.edit("", &recipe.map, &edit).ok()?.into(),
        Work::Splice(splice) => splice,
    };
    let rehearsed = Rehearsed::of(path, before.sheet(), Some(splice).filter(|splice| !splice.is_empty())?)?;
    let mut view = ChartView::read(&rehearsed.sheet, before.columns());
    view.retire_names_of(before);
    Some((rehearsed, Ready { strips: recipe.strips(&view), view, recipe }))
}

impl Workspace {
    /// Gives the splice that some work on a long added table has come to, or puts the call off with an error that
    /// nobody sees. With neither, the caller goes on as it would for any table.
    pub(crate) fn await_work(
        &mut self,
        path: &str,
        work: impl FnOnce() -> Work,
    ) -> Result<Option<Arc<Splice>>, String> {
        let mut tables = self.chart.added.tables.iter();
        let long = tables.find(|table| table.path == path && table.is_long());
        let waiting = &mut self.chart.waiting;
        let Some(table) = long.filter(|_| waiting.is_allowed) else { return Ok(None) };
        let work = work();
        if let Some(job) = waiting.job.take().filter(|job| Arc::ptr_eq(&job.before, &table.view) && job.work == work) {
            return Ok(job.result.take().map(|(rehearsed, ready)| {
                let splice = Arc::clone(&rehearsed.splice);
                self.project.expect(rehearsed);
                waiting.ready = Some(ready);
                splice
            }));
        }
        let (path, before, recipe) = (path.to_owned(), Arc::clone(&table.view), table.recipe.clone());
        let given = (path.clone(), Arc::clone(&before), work.clone());
        let result = Promise::of(&self.project, move || work_out(&given.0, &given.1, given.2, recipe));
        (waiting.job, waiting.has_begun) = (Some(Job { path, before, work, result }), true);
        Err("the edit is being worked out".into())
    }
}
