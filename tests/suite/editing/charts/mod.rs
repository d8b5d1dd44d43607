//! The Chart panel. Unless a test says otherwise, the song is 12 seconds of silence at two beats a second.

mod fields;
mod genres;
mod layers;
mod listening;
mod notes;
mod opening;
mod playing;
mod safety;
mod selection;
mod takes;
mod tempo;

use std::sync::Arc;

use beatwright_project::{Files, MemoryFiles};
use beatwright_session::panels::PanelKind::Chart;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::RATE;
use beatwright_tests::studio::Studio;

use crate::engine::stage::{self, CHART, SONG, frames, wav};

const TEMPO: &str = "Music/Song.tempo";

/// Silence, but for a short burst at each of these seconds.
fn song_with_bursts(bursts: &[f64]) -> Vec<u8> {
    let is_loud = |frame: i64| bursts.iter().any(|burst| (0..48).contains(&(frame - frames(*burst))));
    wav(RATE, (0..frames(12.0)).map(|frame| [if is_loud(frame) { 16_000 } else { 0 }; 2]))
}

/// `more` follows the lanes' settings in the scene.
fn files(rows: &[&str], more: &str) -> Arc<MemoryFiles> {
    let files = stage::files(rows, more);
    files.write(SONG, &song_with_bursts(&[])).unwrap();
    files
}

fn open(files: Arc<MemoryFiles>) -> Studio {
    Studio::with_plugins(shared_plugins(), files)
}

fn charting(rows: &[&str]) -> Studio {
    open(files(rows, ""))
}

#[track_caller]
fn set(studio: &mut Studio, property: &str, value: &str) {
    studio.run("Chart.Set", &[("property", property), ("value", value)]);
}

#[track_caller]
fn add(studio: &mut Studio, beat: &str, lane: &str) {
    studio.run("Chart.AddNote", &[("beat", beat), ("lane", lane)]);
}

/// The difficulty's notes, such as `4:1 6:2+1.5`: a beat, a lane and any hold.
fn notes(studio: &Studio) -> String {
    let short = |line: &String| line.replace("beat ", "").replace(", lane ", ":").replace(", hold ", "+");
    studio.lines(Chart, "NoteLines").iter().map(short).collect::<Vec<_>>().join(" ")
}

fn notes_in(studio: &mut Studio, difficulty: &str) -> String {
    set(studio, "Difficulty", difficulty);
    notes(studio)
}

/// The chart's rows as they are saved.
fn rows(studio: &Studio) -> Vec<String> {
    let text = studio.file(CHART);
    text.lines().filter(|line| line.contains("_name")).map(|line| line.trim().into()).collect()
}

/// What is heard from a command on, for so many seconds.
fn heard(studio: &mut Studio, command: &str, seconds: f64) -> Vec<f32> {
    studio.recording = Some(Vec::new());
    studio.run(command, &[]);
    studio.wait(seconds);
    studio.recording.take().unwrap().iter().map(|frame| frame[0]).collect()
}

/// The samples at which a sound starts out of silence.
fn onsets(samples: &[f32]) -> Vec<usize> {
    let loud: Vec<_> = (0..samples.len()).filter(|&index| samples[index].abs() > 0.03).collect();
    loud.chunk_by(|one, next| next - one < 1000).map(|sound| sound[0]).collect()
}

/// Checks that sounds start at these seconds and no others, to within so many samples.
#[track_caller]
fn assert_onsets(samples: &[f32], seconds: &[f64], slack: i64) {
    let (found, wanted) = (onsets(samples), seconds.iter().map(|time| frames(*time)).collect::<Vec<_>>());
    let is_near = |(found, wanted): (&usize, &i64)| (*found as i64 - wanted).abs() <= slack;
    assert!(found.len() == wanted.len() && found.iter().zip(&wanted).all(is_near), "{found:?} for {wanted:?}");
}
