//! Importing and exporting tables, and what `check` says for a teammate on another system.

mod charts;
mod commands;
mod portability;

use std::fs;
use std::path::PathBuf;

use beatwright_tests::program::beatwright;

/// A folder that has the `lanes` template in `my game`.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.succeed(&["new", "my game", "--template", "lanes"]);
        desk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn run(&self, arguments: &[&str]) -> Outcome {
        let output = beatwright(&self.path("home")).current_dir(self.path("")).args(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().expect("it is not killed by a signal"), stdout, stderr }
    }

    #[track_caller]
    fn succeed(&self, arguments: &[&str]) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, 0, "{outcome:?}");
        outcome.stdout
    }

    /// The table that some CSV text becomes.
    #[track_caller]
    fn import(&self, csv: &str, table: &str) -> String {
        self.write("in.csv", csv);
        self.succeed(&["table", "import", "in.csv", "-o", table]);
        self.read(table)
    }
}
