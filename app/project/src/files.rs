//! How a project reaches its files and runs slow work. The platform supplies both, so nothing here touches a disk.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Repository;

/// The files of one project. Paths are relative to its folder, with `/`.
pub trait Files: Send + Sync {
    /// A whole file. A path that leaves the project is refused.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// At most the first `count` bytes of a file.
    fn read_start(&self, path: &str, count: usize) -> io::Result<Vec<u8>> {
        self.read(path).map(|bytes| bytes.into_iter().take(count).collect())
    }

    /// Every file, sorted, without hidden files and folders.
    fn list(&self) -> Vec<String>;

    /// Replaces or creates a file, with the folders above it. After a failure or a crash the file is the old one or the
    /// new one, whole.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &str) -> io::Result<()>;

    /// The version control around them, where there can be any.
    fn repository(&self) -> Option<Arc<dyn Repository>> {
        None
    }
}

/// Runs slow work, such as decoding a song or saving a file, away from the frame.
pub trait Jobs: Send + Sync {
    /// Runs `job` now or later, on any thread.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);
}

/// Runs each job at once, which makes a headless run the same every time.
pub struct InlineJobs;

impl Jobs for InlineJobs {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }
}

/// Files that live in memory.
#[derive(Default)]
pub struct MemoryFiles(Mutex<BTreeMap<String, Vec<u8>>>);

impl MemoryFiles {
    /// From paths and their text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self(Mutex::new(files.iter().map(|&(path, text)| (path.into(), text.into())).collect()))
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn remove(&self, path: &str) -> io::Result<()> {
        self.files().remove(path).map(drop).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.files().get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self) -> Vec<String> {
        self.files().keys().cloned().collect()
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(path.into(), bytes.into());
        Ok(())
    }
}
