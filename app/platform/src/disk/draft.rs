//! A file's new contents, written beside it and then renamed over it, so that the file is always whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use walkdir::WalkDir;

use super::listing::is_left_out;

/// Hidden, so that it is neither listed nor watched.
const PREFIX: &str = ".saving-";
/// Whoever holds a folder for longer has been suspended, or is another kind of program, and must not stop a save.
const LONGEST_TURN: Duration = Duration::from_millis(500);

/// It is locked for as long as its program runs, and deleted if it is dropped.
pub(super) struct Draft {
    draft: NamedTempFile,
    file: PathBuf,
}

/// Has other Beatwright programs wait their turn at a folder. Windows and some network disks have no such lock.
fn take_turn(folder: Option<&Path>) -> Option<File> {
    let (folder, start) = (File::open(folder?).ok()?, Instant::now());
    while matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) && start.elapsed() < LONGEST_TURN {
        std::thread::sleep(Duration::from_millis(1));
    }
    Some(folder)
}

impl Draft {
    pub fn of(file: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        let old = fs::metadata(&file).ok();
        // Renaming over a read-only file would succeed, against its owner's wish.
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let folder = file.parent().ok_or(ErrorKind::IsADirectory)?;
        fs::create_dir_all(folder)?;
        let turn = take_turn(Some(folder));
        // Created as any file is, so that the umask applies.
        let mut draft = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
        // A disk without locks also fails the sweep's, which then leaves the draft alone.
        _ = draft.as_file().try_lock();
        drop(turn);
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        Ok(Self { draft, file })
    }

    pub fn put_in_place(self) -> io::Result<()> {
        self.put_in_place_if(|_| true).map(drop)
    }

    /// The file is compared only now, since writing the draft out takes long enough for git to change it meanwhile.
    pub fn put_in_place_of(self, expected: Option<&[u8]>) -> io::Result<bool> {
        self.put_in_place_if(|file| !fs::read(file).is_ok_and(|found| Some(&found[..]) != expected))
    }

    fn put_in_place_if(self, may_go: impl FnOnce(&Path) -> bool) -> io::Result<bool> {
        let _turn = take_turn(self.file.parent());
        if !may_go(&self.file) {
            return Ok(false);
        }
        fs::rename(self.draft.into_temp_path(), self.file).map(|()| true)
    }
}

/// Deletes the drafts that killed programs have left in a folder and those below it.
pub fn sweep_drafts(root: &Path) {
    let is_draft =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()));
    let entries = WalkDir::new(root).into_iter();
    let entries =
        entries.filter_entry(|entry| entry.depth() == 0 || is_draft(entry.path()) || !is_left_out(entry.path()));
    for draft in entries.flatten().filter(|entry| entry.file_type().is_file() && is_draft(entry.path())) {
        let _turn = take_turn(draft.path().parent());
        if File::open(draft.path()).map_err(TryLockError::Error).and_then(|draft| draft.try_lock()).is_ok() {
            _ = fs::remove_file(draft.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_takes_only_the_drafts_that_nobody_is_writing() {
        let root = tempfile::tempdir().unwrap();
        let (file, left) = (root.path().join("Tables/a"), root.path().join("Tables/.saving-x1y2z3"));
        let under_way = Draft::of(file.clone(), b"new").unwrap();
        fs::write(&left, "half").unwrap();
        sweep_drafts(root.path());
        under_way.put_in_place().unwrap();
        assert_eq!((left.exists(), fs::read(file).unwrap()), (false, b"new".into()));
    }

    #[test]
    fn a_change_that_comes_while_the_draft_is_written_is_not_overwritten() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("a");
        fs::write(&file, "old").unwrap();
        let draft = Draft::of(file.clone(), b"ours").unwrap();
        fs::write(&file, "theirs").unwrap();
        assert!(!draft.put_in_place_of(Some(b"old")).unwrap());
        assert_eq!((fs::read(file).unwrap(), root.path().read_dir().unwrap().count()), (b"theirs".into(), 1));
    }
}
