//! A real git repository with a project in it.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use beatwright_tests::program::beatwright;

/// Below the repository's top, and with what a shell would trip over.
const PROJECT: &str = "Our games/Ann's 100% (new)";

pub struct Repository(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Repository {
    /// With the `lanes` template and these files committed on `ours`.
    pub fn new(has_drivers: bool, files: &[(&str, &str)]) -> Self {
        let repository = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir_all(repository.folder()).unwrap();
        repository.git(&["init", "--initial-branch=ours", "../.."]);
        assert_eq!(repository.beatwright(&["new", ".", "--template", "lanes"]).status, 0);
        if has_drivers {
            assert_eq!(repository.beatwright(&["git-setup"]).status, 0);
        }
        repository.commit(files);
        repository
    }

    pub fn folder(&self) -> PathBuf {
        self.0.path().join("clone").join(PROJECT)
    }

    pub fn files(&self) -> Arc<Folder> {
        Arc::new(Folder::new(self.folder()))
    }

    pub fn read(&self, path: &str) -> String {
        String::from_utf8(self.files().read(path).unwrap()).unwrap()
    }

    pub fn write(&self, path: &str, text: &str) {
        self.files().write(path, text.as_bytes()).unwrap();
    }

    fn run(&self, mut command: Command, arguments: &[&str]) -> Outcome {
        command.env("HOME", self.0.path()).env("XDG_CONFIG_HOME", self.0.path()).env("GIT_CONFIG_NOSYSTEM", "1");
        let output = command.current_dir(self.folder()).args(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().expect("it is not killed by a signal"), stdout, stderr }
    }

    pub fn beatwright(&self, arguments: &[&str]) -> Outcome {
        self.run(beatwright(self.0.path()), arguments)
    }

    pub fn try_git(&self, arguments: &[&str]) -> Outcome {
        self.run(
            Command::new("git"),
            &[&["-c", "user.name=Test", "-c", "user.email=test@example.com"], arguments].concat(),
        )
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let outcome = self.try_git(arguments);
        assert_eq!(outcome.status, 0, "git {arguments:?}: {outcome:?}");
        outcome.stdout
    }

    pub fn commit(&self, files: &[(&str, &str)]) {
        files.iter().for_each(|(path, text)| self.write(path, text));
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message=Work"]);
    }

    /// Has each side do its work on a branch of its own, and merges theirs into ours.
    pub fn merge_work(&self, ours: impl FnOnce(), theirs: impl FnOnce()) -> Outcome {
        self.git(&["switch", "--force-create", "theirs"]);
        theirs();
        self.commit(&[]);
        self.git(&["switch", "ours"]);
        ours();
        self.commit(&[]);
        self.try_git(&["merge", "--no-edit", "theirs"])
    }

    /// As [`Self::merge_work`], for two versions of one file.
    pub fn merge(&self, path: &str, ours: &str, theirs: &str) -> Outcome {
        self.merge_work(|| self.write(path, ours), || self.write(path, theirs))
    }
}
