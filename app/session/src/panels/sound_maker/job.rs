//! Work that is done away from the frame, and its result.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use beatwright_project::Project;

pub(super) struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub fn start(project: &Project, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        // Nobody is listening if another tune has been opened meanwhile.
        project.spawn(move || drop(sender.send(work())));
        Self(receiver)
    }

    /// The result, once. The job is then gone.
    pub fn finish(job: &mut Option<Self>) -> Option<T> {
        let result = job.as_ref()?.0.try_recv();
        job.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}
