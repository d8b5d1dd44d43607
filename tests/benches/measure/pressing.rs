//! Pressing keys at random while a program plays noise, and setting its times for them against what was heard.

use std::ops::Range;

use beatwright_tests::desk::{Desk, Ear, Injection, Key, Priority, RATE, Sink, read, read_song, sleep};
use serde_json::Value;

use crate::inputs::{CHART, chart, write};

pub const PROJECT: &str = "game";
pub const REPORT: &str = "report.json";
pub const REPLAY: &str = "run.replay";
const SONG: &str = "song.wav";
/// Seconds of song before the first press, while the program is still warming up.
const LEAD_IN: f64 = 2.0;
/// The sixteenth notes that a second holds at 120 beats a minute.
const NOTES_A_SECOND: usize = 8;

/// A press, and where the song truly was.
#[derive(Clone, Copy)]
pub struct Truth {
    /// In seconds of the song, when the key was sent to the X server.
    pub sent: f64,
    /// Likewise, when the server had taken it.
    pub taken: f64,
    /// Which unbroken stretch of the recording it lies in.
    pub stretch: usize,
}

/// A desk with a sound server and a project whose song is noise, of which any 10 ms name their place.
pub struct Trial {
    ear: Ear,
    _sink: Sink,
    pub desk: Desk,
    injections: Vec<Injection>,
}

impl Trial {
    pub fn new(template: &str, seconds: usize) -> Self {
        let (desk, seconds) = (Desk::new(Priority::Ordinary), seconds + 30);
        desk.run(&["new", PROJECT, "--template", template]);
        let project = desk.path(PROJECT);
        let scene = project.join("Scenes/Play.scene");
        let (text, with_noise) = (read(&scene), format!("song = \"{SONG}\"\nchart = \"{CHART}\""));
        let song = text.lines().find(|line| line.starts_with("song = ")).expect("the template plays a song");
        write(&scene, &text.replacen(song, &with_noise, 1));
        write(&project.join(CHART), &chart(seconds * NOTES_A_SECOND));

        let sample_format = hound::SampleFormat::Int;
        let format = hound::WavSpec { channels: 1, sample_rate: RATE as u32, bits_per_sample: 16, sample_format };
        let mut random = fastrand::Rng::with_seed(1);
        let written = hound::WavWriter::create(desk.path(SONG), format).and_then(|mut file| {
            (0..seconds * RATE).try_for_each(|_| file.write_sample(random.i16(-4000..4000)))?;
            file.finalize()
        });
        written.expect("the home folder can be written");
        std::fs::hard_link(desk.path(SONG), project.join(SONG)).expect("the home folder can be written");

        let sink = desk.start_sink();
        let ear = Ear::new(read_song(&desk.path(SONG)), &sink.recording);
        Self { ear, _sink: sink, desk, injections: Vec::new() }
    }

    /// Waits for the song, then taps the lanes in turn with a random rest before each.
    pub fn press(&mut self, count: usize, rest: Range<f64>) {
        self.ear.wait_until(LEAD_IN);
        for &key in Key::LANES.iter().cycle().take(count) {
            sleep(rest.start + fastrand::f64() * (rest.end - rest.start));
            self.injections.push(self.desk.display.tap(key));
        }
        sleep(0.5);
    }

    /// Presses during `beatwright play`, and gives its report.
    pub fn play(&mut self, size: &str, count: usize, rest: Range<f64>) -> Value {
        let mut command = self.desk.beatwright(&["play", PROJECT, "--scene", "Play", "--size", size]);
        // The noise could not be found under the sound of a miss.
        command.args(["--setting", "EffectsVolume=0", "--report", REPORT, "--record", REPLAY]);
        let (game, window) = self.desk.open(command);
        self.press(count, rest);
        self.desk.display.close(window);
        game.finish();
        self.desk.json(REPORT)
    }

    /// Pairs a program's times for the presses with the truth, leaving out those made in a gap of the sound. `None` if
    /// it has not timed each of them, as when a stall sent the song back.
    pub fn compare(&mut self, times: &[f64]) -> Option<Vec<(Truth, f64)>> {
        let pair = |(injection, &time): (&Injection, &f64)| {
            let (sent, stretch) = self.ear.heard_at(injection.sent)?;
            Some((Truth { sent, taken: sent + injection.taken - injection.sent, stretch }, time))
        };
        (times.len() == self.injections.len()).then(|| self.injections.iter().zip(times).filter_map(pair).collect())
    }

    /// How often the sound broke off.
    pub fn gaps(&mut self) -> usize {
        self.ear.stretches().iter().filter(|stretch| stretch.song().start > LEAD_IN).count()
    }
}

/// The numbers in a JSON array, each picked out of its element.
pub fn numbers(array: &Value, pick: impl Fn(&Value) -> &Value) -> Vec<f64> {
    array.as_array().into_iter().flatten().map(|element| pick(element).as_f64().expect("a number")).collect()
}

/// When a report says that each key went down.
pub fn reported(report: &Value) -> Vec<f64> {
    numbers(&report["presses"], |press| &press["down"])
}

/// The steps of a replay, each with its moment in seconds of the game.
pub fn steps(desk: &Desk) -> Vec<(f64, Value)> {
    let text = read(&desk.path(REPLAY));
    let steps = text.lines().skip(1).map(|line| serde_json::from_str(line).expect("a step is JSON")).enumerate();
    steps.map(|(index, step)| (beatwright_runtime::time_of_step(index).seconds(), step)).collect()
}

/// The stamps of the keys that went down in a step, in seconds of the game.
pub fn stamps(step: &Value) -> impl Iterator<Item = f64> {
    let deeds = step["deeds"].as_array().into_iter().flatten();
    deeds.filter(|deed| deed[1]["button"]["down"] == true).map(|deed| seconds(&deed[0]))
}

/// A time in a replay.
pub fn seconds(micros: &Value) -> f64 {
    micros.as_f64().expect("a time is a number") / 1e6
}
