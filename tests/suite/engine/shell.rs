//! The real program, run in a folder that holds the small project as `game`.

use std::path::PathBuf;
use std::process::Command;

use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use beatwright_tests::program::beatwright;
use serde_json::Value as Json;

pub struct Shell(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn new(rows: &[&str], more: &str) -> Self {
        let (shell, files) = (Self(tempfile::tempdir().unwrap()), super::stage::files(rows, more));
        files.list().iter().for_each(|path| shell.write(&format!("game/{path}"), files.read(path).unwrap()));
        shell
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        Folder::new(self.path("")).write(path, bytes.as_ref()).unwrap();
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.run_program(beatwright(&self.path("home")), arguments)
    }

    pub fn run_program(&self, mut program: Command, arguments: &[&str]) -> Outcome {
        let output = program.current_dir(self.path("")).args(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().expect("it is not killed by a signal"), stdout, stderr }
    }

    /// Plays the project without a window, and gives the report.
    #[track_caller]
    pub fn play(&self, options: &[&str]) -> Json {
        let outcome = self.run(&[&["play", "game", "--headless", "--report", "report.json"], options].concat());
        assert_eq!((outcome.status, outcome.stdout.as_str()), (0, ""), "{outcome:?}");
        serde_json::from_slice(&std::fs::read(self.path("report.json")).unwrap()).unwrap()
    }

    /// Plays it, and gives what was mixed.
    pub fn render(&self, options: &[&str]) -> Vec<[f32; 2]> {
        self.play(&[&["--render-audio", "out/mix.wav"], options].concat());
        let sound = beatwright_audio::decode(std::fs::read(self.path("out/mix.wav")).unwrap()).unwrap();
        sound.frames().to_vec()
    }
}

/// When each message of one name in a report was sent.
pub fn times_of(report: &Json, name: &str) -> Vec<f64> {
    let messages = report["messages"].as_array().unwrap().iter().filter(|message| message["name"] == name);
    messages.map(|message| message["time"].as_f64().unwrap()).collect()
}
