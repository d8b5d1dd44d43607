//! Adaptive music, judged by what is mixed.

mod boxes;
mod files;
mod streams;
mod timekeeping;
mod transitions;

use std::f64::consts::TAU;
use std::sync::Arc;

use beatwright_project::{Files, MemoryFiles};
use beatwright_runtime::Deed;
use beatwright_tests::simulation::{RATE, Simulation};

use crate::engine::stage::{self, SCENE, entity, frames, wav};

const MUSIC: &str = "Music/Test.music";

/// A sound from a function of the time in seconds.
fn sound(seconds: f64, frame_at: impl Fn(f64) -> [f64; 2]) -> Vec<u8> {
    let frame = |frame| frame_at(frame as f64 / f64::from(RATE)).map(|sample| (sample * 32_768.0).round() as i16);
    wav(RATE, (0..frames(seconds)).map(frame))
}

fn sine(hertz: f64, time: f64) -> f64 {
    (TAU * hertz * time).sin()
}

/// One level on the left, so that what is mixed there shows its gain.
fn level(seconds: f64, level: f64) -> Vec<u8> {
    sound(seconds, |_| [level, 0.0])
}

/// A scene with the entity `music` and `more`, which plays a score of some sounds.
fn project(score: &str, sounds: &[(&str, Vec<u8>)], more: &str) -> Arc<MemoryFiles> {
    let music = entity("music", "adaptive_audio.adaptive_music", &format!("music = {MUSIC:?}"));
    let scene = format!("format = 1\n{}{music}{more}", entity("music", "core.beat_clock", ""));
    let score = format!("format = 1\n{score}");
    let files = MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), (SCENE, &scene), (MUSIC, &score)]);
    sounds.iter().for_each(|(path, bytes)| files.write(path, bytes).unwrap());
    Arc::new(files)
}

fn start(score: &str, sounds: &[(&str, Vec<u8>)], more: &str) -> Simulation {
    stage::start(project(score, sounds, more))
}

fn act(game: &mut Simulation, at: f64, entity: &str, action: &str, argument: &str) {
    game.at(at, Deed::action(entity, action, argument.into()));
}

fn play(game: &mut Simulation, at: f64, event: &str) {
    act(game, at, "music", "Play", event);
}

fn mixed(game: &Simulation) -> &[[f32; 2]] {
    game.recording.as_ref().unwrap()
}

fn left_at(game: &Simulation, seconds: f64) -> f32 {
    mixed(game)[frames(seconds) as usize][0]
}

fn shown(game: &Simulation, output: &str) -> String {
    game.output("music", output).to_string()
}
