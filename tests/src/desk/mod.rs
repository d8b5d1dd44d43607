//! A virtual desktop with real keys and real sound output.
//!
//! Moments are seconds by [`now`]. Everything that a desk starts ends when its owner is dropped, also in a panic.

mod display;
mod ear;
mod input_method;
mod process;
mod recording;
mod sink;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

pub use display::{Display, Injection, Key, Window};
pub use ear::{Ear, Stretch, read_song};
pub use input_method::InputMethod;
pub use process::{Priority, Process};
pub use recording::{RATE, Recording};
pub use sink::Sink;

/// How long anything that ought to happen may take, on the busiest machine.
const PATIENCE: f64 = 60.0;

/// The present moment.
pub fn now() -> f64 {
    beatwright_platform::clock::now().seconds()
}

/// Sleeps until a moment. It never spins, which would take a core from the program.
pub fn sleep_until(moment: f64) {
    std::thread::sleep(Duration::from_secs_f64((moment - now()).max(0.0)));
}

/// Sleeps for so many seconds.
pub fn sleep(seconds: f64) {
    sleep_until(now() + seconds);
}

/// Asks until there is an answer. Panics, naming `what`, if none comes.
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = now() + PATIENCE;
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(now() < deadline, "waited {PATIENCE} s for {what}");
        sleep(0.01);
    }
}

/// A display, a place for a sound server, and a home folder. There is one on the machine at a time.
pub struct Desk {
    /// The screen, the keyboard and the mouse.
    pub display: Display,
    home: TempDir,
    priority: Priority,
    _turn: File,
}

impl Desk {
    /// Waits for any other desk to close. The X server and the programs run at `priority`.
    pub fn new(priority: Priority) -> Self {
        let turn = File::open(crate::program::built("beatwright")).expect("the program can be read");
        turn.lock().expect("a file can be locked");
        let home = tempfile::tempdir().expect("a temporary folder can be made");
        let display = Display::start(home.path(), priority);
        Priority::Instrument.take();
        Self { display, home, priority, _turn: turn }
    }

    /// A path in the home folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Starts the sound server. Until then, and once it is dropped, programs find no device.
    pub fn start_sink(&self) -> Sink {
        Sink::start(self.home.path())
    }

    /// Starts an input method, for the programs that are led to it.
    pub fn start_input_method(&self) -> InputMethod {
        InputMethod::start(self.home.path(), &self.display, self.priority)
    }

    /// The `beatwright` program, to run in the home folder.
    pub fn beatwright(&self, arguments: &[&str]) -> Command {
        let mut command = crate::program::beatwright(self.home.path());
        command.args(arguments).current_dir(self.home.path());
        command
    }

    /// Runs `beatwright` without a window, to its end.
    pub fn run(&self, arguments: &[&str]) {
        Process::start(&mut self.beatwright(arguments), self.home.path(), self.priority).finish();
    }

    /// Starts a program on this desk, and gives its window the focus.
    pub fn open(&self, mut command: Command) -> (Process, Window) {
        command.env("DISPLAY", self.display.name()).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        sink::lead_to(&mut command, self.home.path());
        let mut process = Process::start(&mut command, self.home.path(), self.priority);
        let window = wait_for("the program's window", || {
            process.assert_running();
            self.display.window()
        });
        self.display.focus(Some(window));
        (process, window)
    }

    /// A JSON file in the home folder.
    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&read(&self.path(name))).unwrap_or_else(|error| panic!("{name} is not JSON: {error}"))
    }

    /// Writes a file as most editors do: beside its place, then renamed into it. Gives the moment of the rename.
    pub fn save_by_rename(&self, name: &str, text: &str) -> f64 {
        let draft = self.path(&format!("{name}.draft"));
        std::fs::write(&draft, text).expect("the home folder can be written");
        let moment = now();
        std::fs::rename(draft, self.path(name)).expect("the home folder can be written");
        moment
    }

    /// Stops the editor's play and quits it, then plays the replay that it left, for a report in `report`.
    pub fn report_editors_play(&self, editor: Process, project: &str, report: &str) {
        self.display.tap(Key::F5);
        let replay = wait_for("the editor's last.replay", || {
            let folders = self.path("data/beatwright/saves").read_dir().ok()?.flatten();
            folders.map(|folder| folder.path().join("last.replay")).find(|replay| replay.exists())
        });
        self.display.chord(Key::Control, Key::Q);
        editor.finish();
        self.run(&["play", project, "--headless", "--replay", &replay.to_string_lossy(), "--report", report]);
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        Priority::Ordinary.take();
    }
}

/// A file's text.
pub fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{} cannot be read: {error}", path.display()))
}
