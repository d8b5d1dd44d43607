//! How a project reaches its files and runs slow work. The platform supplies both, so nothing here touches a disk.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_audio::Bytes;

use crate::Repository;

/// The files of one project. Paths are relative to its folder, with `/`.
pub trait Files: Send + Sync {
    /// A whole file. A path that leaves the project is refused.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// At most the first `count` bytes of a file.
    fn read_start(&self, path: &str, count: usize) -> io::Result<Vec<u8>> {
        self.read(path).map(|bytes| bytes.into_iter().take(count).collect())
    }

    /// A file to read parts of, without holding all of it where that is possible.
    fn open(&self, path: &str) -> io::Result<Box<dyn Bytes>> {
        Ok(Box::new(io::Cursor::new(self.read(path)?)))
    }

    /// Every file, sorted, without hidden files and folders.
    fn list(&self) -> Vec<String>;

    /// Replaces or creates a file, with the folders above it. After a failure or a crash the file is the old one or the
    /// new one, whole.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// As [`Self::write`], unless the file is there and holds something other than `expected`. Says whether it wrote.
    fn replace(&self, path: &str, expected: Option<&[u8]>, bytes: &[u8]) -> io::Result<bool> {
        if self.read(path).is_ok_and(|found| Some(&found[..]) != expected) {
            return Ok(false);
        }
        self.write(path, bytes).map(|()| true)
    }

    /// Deletes a file.
    fn remove(&self, path: &str) -> io::Result<()>;

    /// The version control around them, where there can be any.
    fn repository(&self) -> Option<Arc<dyn Repository>> {
        None
    }

    /// Moves a file to a path that is free, making the folders above it.
    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from)?)?;
        self.remove(from)
    }
}

/// Runs slow work, such as decoding a song or saving a file, away from the frame.
pub trait Jobs: Send + Sync {
    /// Runs `job` now or later, on any thread.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);

    /// As [`Self::spawn`], for work that an edit leaves behind, which had better be late than hold up the caller.
    fn spawn_aside(&self, job: Box<dyn FnOnce() + Send>) {
        self.spawn(job);
    }

    /// As [`Self::spawn_aside`], for a job that does a little in each call, and says when it is finished.
    fn spawn_in_slices(&self, mut slice: Slices) {
        self.spawn_aside(Box::new(move || while !slice() {}));
    }
}

/// A job that does a little in each call, and says when it is finished.
pub type Slices = Box<dyn FnMut() -> bool + Send>;

/// For where there are no threads: a job in slices waits for its turns between frames, and any other runs at once.
#[derive(Default)]
pub struct SlicedJobs(Mutex<VecDeque<Slices>>);

impl SlicedJobs {
    /// Does one slice of the job that has waited longest, and says whether there was one.
    pub fn work(&self) -> bool {
        let Some(mut slice) = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop_front() else { return false };
        if !slice() {
            self.spawn_in_slices(slice);
        }
        true
    }
}

impl Jobs for SlicedJobs {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    fn spawn_in_slices(&self, slice: Slices) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push_back(slice);
    }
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

/// Files in memory behind a disk that can fill up, for tests of what happens when saving fails.
#[derive(Default)]
pub struct TestDisk {
    /// The files as another program reaches them, whose writes never fail.
    pub files: Arc<MemoryFiles>,
    is_full: AtomicBool,
    writes: AtomicUsize,
}

impl TestDisk {
    /// A disk with room.
    pub fn holding(files: Arc<MemoryFiles>) -> Self {
        Self { files, ..Self::default() }
    }

    /// Has writes fail, or work again.
    pub fn set_full(&self, is_full: bool) {
        self.is_full.store(is_full, Ordering::Relaxed);
    }

    /// How many writes have worked.
    pub fn writes(&self) -> usize {
        self.writes.load(Ordering::Relaxed)
    }
}

impl Files for TestDisk {
    fn remove(&self, path: &str) -> io::Result<()> {
        self.files.remove(path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.files.read(path)
    }

    fn list(&self) -> Vec<String> {
        self.files.list()
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        if self.is_full.load(Ordering::Relaxed) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.writes.fetch_add(1, Ordering::Relaxed);
        self.files.write(path, bytes)
    }
}
