//! Counting a project's jobs, so that all of them can be waited for, whichever panel started them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Project;
use crate::{Jobs, Slices};

pub(super) struct Tally {
    jobs: Arc<dyn Jobs>,
    started: AtomicU64,
    /// Each job holds a clone until it ends, also in a panic.
    token: Arc<()>,
}

impl Tally {
    pub fn of(jobs: Arc<dyn Jobs>) -> Self {
        Self { jobs, started: AtomicU64::new(0), token: Arc::default() }
    }

    fn counted(&self, job: Box<dyn FnOnce() + Send>) -> Box<dyn FnOnce() + Send> {
        self.started.fetch_add(1, Ordering::Relaxed);
        let token = Arc::clone(&self.token);
        Box::new(move || {
            job();
            drop(token);
        })
    }
}

impl Jobs for Tally {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.jobs.spawn(self.counted(job));
    }

    fn spawn_aside(&self, job: Box<dyn FnOnce() + Send>) {
        self.jobs.spawn_aside(self.counted(job));
    }

    fn spawn_in_slices(&self, slice: Slices) {
        self.started.fetch_add(1, Ordering::Relaxed);
        self.jobs.spawn_in_slices(holding(Arc::clone(&self.token), slice));
    }
}

/// A job that has a token until it is dropped.
fn holding(token: Arc<()>, mut slice: Slices) -> Slices {
    Box::new(move || {
        let _held = &token;
        slice()
    })
}

impl Project {
    /// Runs a plugin's job. Until it ends the project [is loading](Self::is_loading), and then its revision rises.
    pub fn work_in_slices(&mut self, slice: Slices) {
        let token = Arc::new(());
        let is_working = Arc::downgrade(&token);
        self.tally.spawn_in_slices(holding(token, slice));
        self.working.extend((is_working.strong_count() > 0).then_some(is_working));
    }

    /// Says whether any of those has ended since it was last asked.
    pub(super) fn settle_work(&mut self) -> bool {
        self.working.extract_if(.., |job| job.strong_count() == 0).count() > 0
    }

    /// How many jobs it has run, unless one is still running.
    pub fn jobs_done(&self) -> Option<u64> {
        (Arc::strong_count(&self.tally.token) == 1).then(|| self.tally.started.load(Ordering::Relaxed))
    }
}
