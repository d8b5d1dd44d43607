//! A project's files in a folder.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use beatwright_project::{Files, Repository};

use super::draft::Draft;
use super::listing::files_below;

/// As many as Linux follows before it calls a chain of links a loop.
const MOST_LINKS: usize = 40;

/// The files in one folder. Errors give the cause; the caller, who knows what the file is for, names it.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// The files under `root`, which the first write creates if need be.
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        &self.root
    }

    fn locate(&self, path: &str) -> io::Result<PathBuf> {
        let mut inside = PathBuf::new();
        for part in Path::new(path).components() {
            match part {
                Component::Normal(name) => inside.push(name),
                Component::CurDir => {}
                Component::ParentDir if inside.pop() => {}
                _ => {
                    return Err(io::Error::new(ErrorKind::InvalidInput, "the path leads outside the project's folder"));
                }
            }
        }
        if inside.as_os_str().is_empty() {
            return Err(io::Error::new(ErrorKind::InvalidInput, "the path names no file"));
        }
        Ok(self.root.join(inside))
    }
}

impl Files for Folder {
    fn repository(&self) -> Option<Arc<dyn Repository>> {
        Some(Arc::new(crate::git::Git::new(self.root.clone())))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        fs::read(self.locate(path)?)
    }

    fn read_start(&self, path: &str, count: usize) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        fs::File::open(self.locate(path)?)?.take(count as u64).read_to_end(&mut start)?;
        Ok(start)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn beatwright_audio::Bytes>> {
        Ok(Box::new(fs::File::open(self.locate(path)?)?))
    }

    fn list(&self) -> Vec<String> {
        files_below(&self.root, "")
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        fs::remove_file(self.locate(path)?)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        fs::create_dir_all(to.parent().ok_or(ErrorKind::IsADirectory)?)?;
        fs::rename(&from, to)?;
        // A folder that has been moved file by file should not stay behind. One that holds anything refuses.
        let folders = from.ancestors().skip(1).take_while(|folder| *folder != self.root);
        let _ = folders.into_iter().try_for_each(fs::remove_dir);
        Ok(())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        Draft::of(behind_links(self.locate(path)?)?, bytes)?.put_in_place()
    }

    fn replace(&self, path: &str, expected: Option<&[u8]>, bytes: &[u8]) -> io::Result<bool> {
        Draft::of(behind_links(self.locate(path)?)?, bytes)?.put_in_place_of(expected)
    }
}

/// Where a chain of links ends. Unlike `canonicalize`, it does not need the file there to exist.
fn behind_links(mut path: PathBuf) -> io::Result<PathBuf> {
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("the file is a link that leads back to itself"))
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn folder_with(files: &[&str]) -> (TempDir, Folder) {
        let outer = TempDir::new().unwrap();
        let folder = Folder::new(outer.path().join(".hidden/game"));
        for file in files {
            folder.write(file, b"old").unwrap();
        }
        (outer, folder)
    }

    #[test]
    fn files_are_written_with_their_folders_and_listed_in_order() {
        let names = ["a.table", "songs/cafe\u{301}.tune", "songs/夜に駆ける.tune"];
        let (_outer, folder) = folder_with(&[names[2], names[0], names[1]]);
        folder.write("./songs/../a.table", b"new").unwrap();
        assert_eq!(folder.list(), names);
        assert_eq!(folder.read("a.table").unwrap(), b"new");
        assert_eq!(folder.read(names[2]).unwrap(), b"old");
    }

    #[test]
    fn paths_that_leave_the_folder_are_refused() {
        let (outer, folder) = folder_with(&["a"]);
        let beside = outer.path().join(".hidden/beside");
        fs::write(&beside, "kept").unwrap();
        for path in ["../beside", "songs/../../beside", beside.to_str().unwrap(), "", "."] {
            assert_eq!(folder.read(path).unwrap_err().kind(), ErrorKind::InvalidInput, "{path}");
            assert_eq!(folder.write(path, b"new").unwrap_err().kind(), ErrorKind::InvalidInput, "{path}");
        }
        assert_eq!(fs::read(beside).unwrap(), b"kept");
    }

    #[test]
    fn hidden_entries_and_cargo_output_are_not_listed() {
        let kept = ["plugin/Cargo.toml", "sprites/target/ring.png"];
        let left_out = [".git/HEAD", "songs/.a.swp", "plugin/target/debug/lib.so", "target/CACHEDIR.TAG"];
        let (_outer, folder) = folder_with(&[&kept[..], &left_out].concat());
        assert_eq!(folder.list(), kept);
    }

    #[test]
    fn a_read_only_file_is_left_alone() {
        let (_outer, folder) = folder_with(&["a"]);
        let mut permissions = fs::metadata(folder.root().join("a")).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.root().join("a"), permissions).unwrap();
        assert_eq!(folder.write("a", b"new").unwrap_err().to_string(), "the file is read-only");
        assert_eq!(folder.read("a").unwrap(), b"old");
    }

    #[test]
    fn a_write_that_fails_at_its_last_step_leaves_nothing_behind() {
        let (_outer, folder) = folder_with(&["songs/a"]);
        assert!(folder.write("songs", b"new").is_err());
        assert_eq!(fs::read_dir(folder.root()).unwrap().count(), 1);
        assert_eq!(folder.read("songs/a").unwrap(), b"old");
    }

    #[cfg(unix)]
    #[test]
    fn permissions_are_kept_and_a_new_file_gets_the_usual_ones() {
        use std::os::unix::fs::PermissionsExt;
        let (_outer, folder) = folder_with(&["a", "new"]);
        let mode = |name| fs::metadata(folder.root().join(name)).unwrap().permissions().mode() & 0o777;
        fs::set_permissions(folder.root().join("a"), fs::Permissions::from_mode(0o750)).unwrap();
        folder.write("a", b"new").unwrap();
        fs::write(folder.root().join("plain"), "").unwrap();
        assert_eq!((mode("a"), mode("new")), (0o750, mode("plain")));
    }

    #[cfg(unix)]
    #[test]
    fn links_are_written_through_and_their_loops_survived() {
        let (_outer, folder) = folder_with(&["songs/real"]);
        for (link, target) in [("link", "songs/real"), ("early", "songs/later"), ("songs/up", ".."), ("self", "self")] {
            std::os::unix::fs::symlink(target, folder.root().join(link)).unwrap();
        }
        for (link, target) in [("link", "songs/real"), ("early", "songs/later")] {
            folder.write(link, b"new").unwrap();
            assert!(folder.root().join(link).is_symlink());
            assert_eq!(folder.read(target).unwrap(), b"new");
        }
        assert!(folder.write("self", b"new").is_err());
        assert_eq!(folder.list(), ["early", "link", "songs/later", "songs/real"]);
    }
}
