//! The watcher against real files and real git.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use beatwright_project::Files;
use tempfile::TempDir;

use super::{Folder, Watcher};

/// Longer than any step of a save is waited for.
const SETTLED: Duration = Duration::from_millis(500);

/// A project in the folder `game` of a larger one.
struct Watched {
    outer: TempDir,
    folder: Folder,
    watcher: Watcher,
    wakes: Receiver<()>,
}

impl Watched {
    fn with(files: &[&str]) -> Self {
        Self::after(|folder| files.iter().for_each(|file| folder.write(file, b"old").unwrap()))
    }

    fn after(prepare: impl FnOnce(&Folder)) -> Self {
        let outer = TempDir::new().unwrap();
        let folder = Folder::new(outer.path().join("game"));
        prepare(&folder);
        let (wake, wakes) = mpsc::channel();
        let watcher = Watcher::new(folder.root(), move || _ = wake.send(())).unwrap();
        Self { outer, folder, watcher, wakes }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.root().join(name)
    }

    /// Reads each file as it is reported, until exactly these have been, with this text or (`None`) missing.
    #[track_caller]
    fn expect(&mut self, expected: &[(&str, Option<&str>)]) {
        let expected: BTreeMap<_, _> =
            expected.iter().map(|&(name, text)| (name.into(), text.map(Vec::from))).collect();
        let mut read = BTreeMap::<String, _>::new();
        while self.wakes.recv_timeout(if read == expected { SETTLED } else { Duration::from_secs(20) }).is_ok() {
            read.extend(self.watcher.changed().into_iter().map(|name| (name.clone(), self.folder.read(&name).ok())));
        }
        assert_eq!(read, expected);
    }
}

fn git(repository: &Path, arguments: &str) {
    let settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    let mut command = Command::new("git");
    // Under a git hook these would point at the repository that the hook belongs to.
    command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    let output = command.current_dir(repository).args(settings).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "git {arguments}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Commits `files` as all there is on a new branch.
fn commit_branch(folder: &Folder, branch: &str, files: &[&str]) {
    let repository = folder.root().parent().unwrap();
    git(repository, "init");
    git(repository, &format!("switch --orphan {branch}"));
    for file in files {
        folder.write(file, branch.as_bytes()).unwrap();
    }
    git(repository, "add --all");
    git(repository, "commit --allow-empty --message=files");
}

#[test]
fn every_way_of_saving_is_reported_and_its_drafts_are_not() {
    let mut watched = Watched::with(&["in place", "by rename", "with backup", "譜面/ours"]);
    fs::write(watched.path("in place"), "new").unwrap();
    fs::write(watched.path(".draft"), "new").unwrap();
    fs::rename(watched.path(".draft"), watched.path("by rename")).unwrap();
    fs::rename(watched.path("with backup"), watched.path(".backup")).unwrap();
    fs::write(watched.path("with backup"), "new").unwrap();
    fs::remove_file(watched.path(".backup")).unwrap();
    watched.folder.write("譜面/ours", b"new").unwrap();
    watched.expect(&["in place", "by rename", "with backup", "譜面/ours"].map(|name| (name, Some("new"))));
}

#[test]
fn reading_and_files_outside_the_project_report_nothing() {
    let mut watched = Watched::with(&["charts/a", "plugin/Cargo.toml"]);
    watched.folder.read("charts/a").unwrap();
    watched.folder.list();
    watched.folder.write(".git/index", b"new").unwrap();
    watched.folder.write("plugin/target/debug/lib.so", b"new").unwrap();
    watched.expect(&[]);
}

#[test]
fn removed_and_renamed_folders_report_their_files() {
    let mut watched = Watched::with(&["gone/deep/a", "before/b", "before.txt", "c"]);
    fs::remove_dir_all(watched.path("gone")).unwrap();
    fs::rename(watched.path("before"), watched.path("after")).unwrap();
    fs::rename(watched.path("c"), watched.outer.path().join("c")).unwrap();
    watched.expect(&[("gone/deep/a", None), ("before/b", None), ("after/b", Some("old")), ("c", None)]);
    fs::write(watched.path("after/b"), "new").unwrap();
    watched.expect(&[("after/b", Some("new"))]);
}

#[test]
fn new_folders_are_reported_and_then_watched() {
    let mut watched = Watched::with(&["a"]);
    for text in ["first", "second"] {
        fs::create_dir_all(watched.path("x/y/z")).unwrap();
        fs::write(watched.path("x/y/z/b"), text).unwrap();
        watched.expect(&[("x/y/z/b", Some(text))]);
    }
}

#[test]
fn switching_branch_is_followed_even_when_the_whole_project_goes_and_comes_back() {
    let mut watched = Watched::after(|folder| {
        commit_branch(folder, "none", &[]);
        commit_branch(folder, "two", &["project", "charts/b"]);
        commit_branch(folder, "one", &["project", "charts/a"]);
    });
    git(watched.outer.path(), "switch two");
    watched.expect(&[("project", Some("two")), ("charts/a", None), ("charts/b", Some("two"))]);
    git(watched.outer.path(), "switch none");
    watched.expect(&[("project", None), ("charts/b", None)]);
    assert!(!watched.folder.root().exists());
    git(watched.outer.path(), "switch one");
    watched.expect(&[("project", Some("one")), ("charts/a", Some("one"))]);
    fs::write(watched.path("charts/a"), "edited").unwrap();
    watched.expect(&[("charts/a", Some("edited"))]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_slow_writer_is_waited_for() {
    use std::io::Write;
    let mut watched = Watched::with(&["a"]);
    let mut file = fs::File::create(watched.path("a")).unwrap();
    file.write_all(b"half").unwrap();
    watched.expect(&[]);
    file.write_all(b" and half").unwrap();
    drop(file);
    watched.expect(&[("a", Some("half and half"))]);
}

#[cfg(unix)]
#[test]
fn a_change_behind_a_link_is_reported_under_every_name() {
    let mut watched = Watched::after(|folder| {
        folder.write("charts/a", b"old").unwrap();
        for (link, target) in [("alias", "charts/a"), ("again", "charts"), ("charts/up", "..")] {
            std::os::unix::fs::symlink(target, folder.root().join(link)).unwrap();
        }
    });
    for text in ["first", "second"] {
        watched.folder.write("alias", text.as_bytes()).unwrap();
        watched.expect(&["alias", "charts/a", "again/a"].map(|name| (name, Some(text))));
    }
}

#[test]
fn after_an_overflow_everything_is_reported() {
    let mut watched = Watched::with(&["a", "charts/b"]);
    watched.watcher.overflow();
    watched.expect(&[("a", Some("old")), ("charts/b", Some("old"))]);
}

#[test]
fn a_missing_folder_is_named() {
    let error = Watcher::new(Path::new("no/such/game"), || {}).err().unwrap();
    assert!(error.to_string().starts_with("cannot watch no/such/game for changes: "), "{error}");
}
