//! Saving in the background.

use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::{Files, Jobs, Problem};

/// Saves one file, or says why it could not.
type Save = Box<dyn Fn(&dyn Files) -> Result<(), String> + Send>;

#[derive(Default)]
struct Queue {
    /// A newer save of a file takes the place of one that is still waiting, which joins quick edits.
    waiting: BTreeMap<String, Save>,
    writing: Option<String>,
    working: bool,
    failed: BTreeMap<String, (String, Save)>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    idle: Condvar,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, files: &dyn Files) {
        let mut queue = self.queue();
        while let Some((path, save)) = queue.waiting.pop_first() {
            queue.writing = Some(path.clone());
            drop(queue);
            let result = save(files);
            queue = self.queue();
            match result {
                Ok(()) => queue.failed.remove(&path),
                Err(cause) => queue.failed.insert(path, (cause, save)),
            };
        }
        (queue.writing, queue.working) = (None, false);
        self.idle.notify_all();
    }
}

/// Runs saves one after another, away from the frame. It finishes them before it is dropped.
pub(crate) struct Writer {
    pub files: Arc<dyn Files>,
    pub jobs: Arc<dyn Jobs>,
    shared: Arc<Shared>,
}

impl Writer {
    pub fn new(files: Arc<dyn Files>, jobs: Arc<dyn Jobs>) -> Self {
        Self { files, jobs, shared: Arc::default() }
    }

    pub fn save(&self, path: &str, save: Save) {
        let mut queue = self.shared.queue();
        queue.waiting.insert(path.into(), save);
        if !std::mem::replace(&mut queue.working, true) {
            drop(queue);
            let (shared, files) = (Arc::clone(&self.shared), Arc::clone(&self.files));
            self.jobs.spawn_aside(Box::new(move || shared.work(&*files)));
        }
    }

    /// Whether a save of the file is waiting or under way.
    pub fn is_saving(&self, path: &str) -> bool {
        let queue = self.shared.queue();
        queue.waiting.contains_key(path) || queue.writing.as_deref() == Some(path)
    }

    pub fn is_busy(&self) -> bool {
        self.shared.queue().working
    }

    /// Gives up on a save that failed, and says whether there was one.
    pub fn forget_failure(&self, path: &str) -> bool {
        self.shared.queue().failed.remove(path).is_some()
    }

    /// The files whose last save failed, with the causes.
    pub fn failures(&self) -> Vec<Problem> {
        let problem =
            |(path, (cause, _)): (&String, &(String, Save))| Problem::error(path, 0, format!("not saved: {cause}"));
        self.shared.queue().failed.iter().map(problem).collect()
    }

    /// Tries failed saves again, waits for all of them, and gives those that still fail.
    pub fn flush(&self) -> Vec<Problem> {
        self.wait();
        let failed = std::mem::take(&mut self.shared.queue().failed);
        for (path, (_, save)) in failed {
            self.save(&path, save);
        }
        self.wait();
        self.failures()
    }

    pub fn wait(&self) {
        drop(self.shared.idle.wait_while(self.shared.queue(), |queue| queue.working));
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait();
    }
}
