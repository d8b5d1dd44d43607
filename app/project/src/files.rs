//! How a project reaches its files and runs slow work. The platform supplies both, so nothing here touches a disk.

use std::io;

/// The files of one project. Paths are relative to its folder, with `/`.
pub trait Files: Send + Sync {
    /// A whole file. A path that leaves the project is refused.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Every file, sorted, without hidden files and folders.
    fn list(&self) -> Vec<String>;

    /// Replaces or creates a file, with the folders above it. After a failure or a crash the file is the old one or the
    /// new one, whole.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;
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
