//! Where the copies of libraries are kept. A copy is what gets loaded: the system would hand back the old code for a path
//! that it has seen, a linker may rewrite the original in place, and Windows would not let it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use tempfile::TempDir;

/// Locked for as long as the folder's program runs.
const LOCK: &str = "lock";
/// A younger folder may belong to a program that has yet to take its lock.
const YOUNGEST_SWEPT: Duration = Duration::from_secs(60);

/// This program's folder of copies, which is made when the first is and deleted with the last.
pub(super) struct Copies {
    parent: Option<PathBuf>,
    own: OnceLock<io::Result<(File, TempDir)>>,
}

impl Copies {
    pub fn new(cache_folder: Option<&Path>) -> Self {
        Self { parent: cache_folder.map(|cache| cache.join("loaded")), own: OnceLock::new() }
    }

    /// An empty folder whose path no library has been loaded from.
    pub fn fresh_folder(&self) -> Result<TempDir, String> {
        let failed = |error: &io::Error| format!("there is no folder to copy it to: {error}");
        let (_, own) = self.own.get_or_init(|| self.make_own()).as_ref().map_err(failed)?;
        tempfile::tempdir_in(own).map_err(|error| failed(&error))
    }

    fn make_own(&self) -> io::Result<(File, TempDir)> {
        let cached = self.parent.as_deref().and_then(|parent| {
            sweep(parent);
            std::fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent)).ok()
        });
        let folder = cached.map_or_else(tempfile::tempdir, Ok)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // A disk without locks also fails the sweep's, which then leaves the folder alone.
        _ = lock.lock();
        Ok((lock, folder))
    }
}

/// Deletes what ended programs have left: after a crash, and always on Windows, which keeps a loaded library.
fn sweep(parent: &Path) {
    for folder in parent.read_dir().into_iter().flatten().flatten() {
        let age = folder.metadata().and_then(|folder| folder.modified()).ok().and_then(|time| time.elapsed().ok());
        let is_in_use = || File::open(folder.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_err());
        if age.is_some_and(|age| age > YOUNGEST_SWEPT) && !is_in_use() {
            _ = std::fs::remove_dir_all(folder.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[cfg(unix)]
    #[test]
    fn only_the_old_folders_of_ended_programs_are_swept() {
        let cache = tempfile::tempdir().unwrap();
        let running = Copies::new(Some(cache.path()));
        let in_use = running.fresh_folder().unwrap();
        let [ended, starting] = ["ended", "starting"].map(|name| cache.path().join("loaded").join(name));
        [&ended, &starting].iter().for_each(|folder| std::fs::create_dir(folder).unwrap());
        File::create(ended.join(LOCK)).unwrap();
        for old in [&ended, in_use.path().parent().unwrap()] {
            File::open(old).unwrap().set_modified(SystemTime::now() - 2 * YOUNGEST_SWEPT).unwrap();
        }
        Copies::new(Some(cache.path())).fresh_folder().unwrap();
        assert_eq!([in_use.path().exists(), starting.exists(), ended.exists()], [true, true, false]);
        drop((in_use, running));
        assert_eq!(cache.path().join("loaded").read_dir().unwrap().count(), 1);
    }
}
