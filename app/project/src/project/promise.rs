//! Work that is done away from the frame, and its result.

use std::sync::{Arc, Mutex, PoisonError};

use super::Project;

/// What a job will give. The job holds a clone until it ends, also in a panic, and then there is no result.
pub struct Promise<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Promise<T> {
    /// A promise, and the job that keeps it.
    pub fn of(work: impl FnOnce() -> T + Send + 'static) -> (Self, impl FnOnce() + Send + 'static) {
        let promise = Self(Arc::default());
        let kept = Arc::clone(&promise.0);
        (promise, move || *kept.lock().unwrap_or_else(PoisonError::into_inner) = Some(work()))
    }

    /// Whether the job has yet to end.
    pub fn is_pending(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// The result of a job that has ended.
    pub fn take(self) -> Option<T> {
        if self.is_pending() { None } else { self.0.lock().unwrap_or_else(PoisonError::into_inner).take() }
    }

    /// The result, once it is there. The promise is then gone.
    pub fn finish(promise: &mut Option<Self>) -> Option<T> {
        promise.take_if(|promise| !promise.is_pending())?.take()
    }
}

impl Project {
    /// Starts work that the user is waiting for.
    pub fn promise<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Promise<T> {
        let (promise, job) = Promise::of(work);
        self.spawn(job);
        promise
    }

    /// Starts work that had better be late than hold up a frame.
    pub fn promise_aside<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Promise<T> {
        let (promise, job) = Promise::of(work);
        self.in_background(job);
        promise
    }

    /// As [`Self::promise_aside`], for work without a result.
    pub fn in_background(&self, job: impl FnOnce() + Send + 'static) {
        crate::Jobs::spawn_aside(&*self.tally, Box::new(job));
    }
}
