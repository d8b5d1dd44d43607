//! Background work that a test runs when it chooses.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_project::Jobs;

type Job = Box<dyn FnOnce() + Send>;

/// Jobs wait while it is held, and otherwise run at once.
#[derive(Default)]
pub struct HeldJobs(Mutex<Option<Vec<Job>>>);

impl HeldJobs {
    /// Held from the start.
    pub fn holding() -> Arc<Self> {
        Arc::new(Self(Mutex::new(Some(Vec::new()))))
    }

    fn waiting(&self) -> MutexGuard<'_, Option<Vec<Job>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has later jobs wait, and hands over those that have waited so far.
    pub fn hold(&self) -> Vec<Job> {
        self.waiting().replace(Vec::new()).unwrap_or_default()
    }

    /// Runs those that have waited, and has later ones wait.
    pub fn run(&self) {
        self.hold().into_iter().for_each(|job| job());
    }

    /// Runs those that have waited, and later ones at once.
    pub fn release(&self) {
        let waiting = self.waiting().take();
        waiting.into_iter().flatten().for_each(|job| job());
    }
}

impl Jobs for HeldJobs {
    fn spawn(&self, job: Job) {
        if let Some(waiting) = &mut *self.waiting() {
            return waiting.push(job);
        }
        job();
    }
}
