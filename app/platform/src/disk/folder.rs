//! A project's files in a folder.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use beatwright_project::{Files, Repository};

use super::confinement::{behind_links, check_links, plain};
use super::draft::Draft;
use super::listing::files_below;

/// The files in one folder. Errors give the cause; the caller, who knows what the file is for, names it.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    is_confined: bool,
}

impl Folder {
    /// The files under `root`, which the first write creates if need be. No link is followed out of it.
    pub fn new(root: PathBuf) -> Self {
        Self { root, is_confined: true }
    }

    /// The same for a folder whose links the user has made, which are followed wherever they lead.
    pub fn with_own_links(root: PathBuf) -> Self {
        Self { root, is_confined: false }
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        &self.root
    }

    fn check(&self, path: &Path) -> io::Result<()> {
        if self.is_confined { check_links(&self.root, path) } else { Ok(()) }
    }

    fn locate(&self, path: &str) -> io::Result<PathBuf> {
        let file = self.root.join(plain(path)?);
        self.check(&file).map(|()| file)
    }

    /// For moving or removing, which do not follow a path's last link.
    fn locate_entry(&self, path: &str) -> io::Result<PathBuf> {
        let entry = self.root.join(plain(path)?);
        self.check(entry.parent().unwrap_or(&self.root)).map(|()| entry)
    }

    fn draft(&self, path: &str, bytes: &[u8]) -> io::Result<Draft> {
        let file = self.locate(path)?;
        Draft::of(if file.is_symlink() { behind_links(file)? } else { file }, bytes)
    }

    fn open_file(&self, path: &str) -> io::Result<fs::File> {
        let file = self.locate(path)?;
        // Opening a pipe would wait for ever.
        match fs::metadata(&file)? {
            found if found.is_file() => fs::File::open(file),
            found if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            _ => Err(io::Error::new(ErrorKind::InvalidInput, "it is a pipe or a device, and no file")),
        }
    }
}

impl Files for Folder {
    fn repository(&self) -> Option<Arc<dyn Repository>> {
        Some(Arc::new(crate::git::Git::new(self.root.clone())))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open_file(path)?.read_to_end(&mut bytes).map(|_| bytes)
    }

    fn read_start(&self, path: &str, count: usize) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        self.open_file(path)?.take(count as u64).read_to_end(&mut start)?;
        Ok(start)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn beatwright_audio::Bytes>> {
        Ok(Box::new(self.open_file(path)?))
    }

    fn list(&self) -> Vec<String> {
        files_below(&self.root, "")
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        fs::remove_file(self.locate_entry(path)?)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let (from, to) = (self.locate_entry(from)?, self.locate_entry(to)?);
        fs::create_dir_all(to.parent().ok_or(ErrorKind::IsADirectory)?)?;
        fs::rename(&from, to)?;
        // A folder that has been moved file by file should not stay behind. One that holds anything refuses.
        let folders = from.ancestors().skip(1).take_while(|folder| *folder != self.root);
        let _ = folders.into_iter().try_for_each(fs::remove_dir);
        Ok(())
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.draft(path, bytes)?.put_in_place()
    }

    fn replace(&self, path: &str, expected: Option<&[u8]>, bytes: &[u8]) -> io::Result<bool> {
        self.draft(path, bytes)?.put_in_place_of(expected)
    }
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

    #[cfg(unix)]
    #[test]
    fn no_link_leads_out_of_the_folder_or_into_what_is_hidden() {
        let (outer, folder) = folder_with(&["a", ".git/config"]);
        let beside = outer.path().join(".hidden/beside");
        fs::write(&beside, "kept").unwrap();
        let links = [
            ("file", "../beside"),
            ("twice", "file"),
            ("dangling", "../later"),
            ("detour", "missing/../../later"),
            ("hook", ".git/hooks/pre-commit"),
            ("git", ".git"),
            ("up", ".."),
        ];
        links.iter().for_each(|(link, to)| std::os::unix::fs::symlink(to, folder.root().join(link)).unwrap());
        for path in ["file", "twice", "dangling", "detour", "hook", "git/config", "up/beside", "up/new/later"] {
            assert_eq!(folder.read(path).unwrap_err().kind(), ErrorKind::PermissionDenied, "{path}");
            assert_eq!(folder.write(path, b"new").unwrap_err().kind(), ErrorKind::PermissionDenied, "{path}");
        }
        assert!(folder.remove("up/beside").is_err() && folder.rename("a", "up/a").is_err());
        assert_eq!(folder.list(), ["a", "dangling", "detour", "file", "git", "hook", "twice", "up"]);
        folder.remove("file").unwrap();
        assert_eq!(
            (fs::read(beside).unwrap(), folder.root().join("..").read_dir().unwrap().count()),
            ("kept".into(), 2)
        );
    }

    #[cfg(unix)]
    #[test]
    fn links_between_folders_do_not_multiply_the_files() {
        let (_outer, folder) = folder_with(&[]);
        (0..=40).for_each(|level| folder.write(&format!("{level}/a"), b"").unwrap());
        for (level, link) in (0..40).flat_map(|level| [(level, "left"), (level, "right")]) {
            std::os::unix::fs::symlink(format!("../{}", level + 1), folder.root().join(format!("{level}/{link}")))
                .unwrap();
        }
        assert!(folder.list().len() < 400);
    }
}
