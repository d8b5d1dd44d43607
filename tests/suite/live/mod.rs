//! The real program in a real window, with real keys and real sound output.
//!
//! A busy machine delays the test's own presses and breaks up the sound, so these judge only by what the recording shows
//! was heard, and by when the X server really took each press.

mod calibration;
mod editor;
mod input;
mod input_method;
mod network;
mod performer;
mod playing;
mod shaders;
mod sound;
mod take;
mod web;

use beatwright_tests::desk::{Desk, Ear, Priority, Process, Sink, Window, read_song};
use beatwright_tests::simulation::chart;
use serde_json::Value;

use performer::Note;

const PROJECT: &str = "game";
const REPORT: &str = "report.json";
const CHART: &str = "game/Tables/Groove.table";
/// Keeps the template's pause menu shut when play is broken into.
const NO_PAUSE_MENU: &str = "--set=Pause Menu.Panel.Open Message=";
const SECONDS_A_BEAT: f64 = 0.5;
/// Groove's length.
const BEATS: usize = 64;

/// A desk with a new project from the `lanes` template.
struct Stage {
    desk: Desk,
}

impl Stage {
    fn new() -> Self {
        let desk = Desk::new(Priority::Favoured);
        desk.run(&["new", PROJECT, "--template", "lanes"]);
        Self { desk }
    }

    /// Saves a chart with a tap on every beat from `first_beat` on, in the lane that `lane_of` gives, from 0.
    fn save_chart(&self, first_beat: usize, lane_of: impl Fn(usize) -> usize) -> Vec<Note> {
        let rows: Vec<_> =
            (first_beat..BEATS).map(|beat| format!("Beat = {beat}, Lane = {}", lane_of(beat) + 1)).collect();
        self.desk.save_by_rename(CHART, &chart(&rows.iter().map(String::as_str).collect::<Vec<_>>()));
        (first_beat..BEATS).map(|beat| Note { time: beat as f64 * SECONDS_A_BEAT, lane: lane_of(beat) }).collect()
    }

    /// An ear for the song as a headless run mixes it.
    fn ear(&self, sink: &Sink) -> Ear {
        let song = self.desk.path("song.wav");
        if !song.exists() {
            self.desk.run(&["play", PROJECT, "--headless", "--seconds", "32", "--render-audio", "song.wav"]);
        }
        Ear::new(read_song(&song), &sink.recording)
    }

    fn play(&self, options: &[&str]) -> (Process, Window) {
        let mut command = self.desk.beatwright(&["play", PROJECT, "--size", "640x360", "--report", REPORT]);
        command.args(options);
        self.desk.open(command)
    }

    /// Closes the game's window, and gives its report.
    fn close(&self, (game, window): (Process, Window)) -> Value {
        self.desk.display.close(window);
        game.finish();
        self.desk.json(REPORT)
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn output(report: &Value, name: &str) -> f64 {
    number(&report["outputs"]["Note Lanes"][name])
}

fn list<'a>(report: &'a Value, name: &str) -> &'a [Value] {
    report[name].as_array().unwrap_or_else(|| panic!("the report has no {name}"))
}

/// Repeats a run until the machine lets one through. `run` gives `None` if a stall or a gap in the sound spoiled it.
fn undisturbed<T>(run: impl FnMut(u32) -> Option<T>) -> T {
    (0..5).find_map(run).expect("five runs in a row had a stall or a gap in the sound")
}
