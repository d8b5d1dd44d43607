//! Counting a project's jobs, so that all of them can be waited for, whichever panel started them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Project;
use crate::Jobs;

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
}

impl Jobs for Tally {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.started.fetch_add(1, Ordering::Relaxed);
        let token = Arc::clone(&self.token);
        self.jobs.spawn(Box::new(move || {
            job();
            drop(token);
        }));
    }
}

impl Project {
    /// How many jobs it has run, unless one is still running.
    pub fn jobs_done(&self) -> Option<u64> {
        (Arc::strong_count(&self.tally.token) == 1).then(|| self.tally.started.load(Ordering::Relaxed))
    }
}
