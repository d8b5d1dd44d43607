//! The game's clock against a recording of its output, with nothing fitted out.
//!
//! Key presses read the clock: a report says where the game believed the song to be at each.

use std::ops::Range;

use crate::figures::{heading, median, millis, quantile, row, slope};
use crate::pressing::{Trial, reported};

/// With the time that a key is down, this makes two presses a second.
const REST: Range<f64> = 0.38..0.58;
/// A press that the X server was slower than this to take says too little about the moment.
const PROMPT: f64 = 0.001;
const PARTS: usize = 5;

pub fn run(seconds: usize) {
    let mut trial = Trial::new("lanes", seconds);
    let times = reported(&trial.play("320x200", 2 * seconds, REST));
    let pairs = trial.compare(&times).expect("a stall lost presses; run this again on a quieter machine");
    let prompt = pairs.iter().filter(|(press, _)| press.taken - press.sent < PROMPT);
    let errors: Vec<_> = prompt.map(|(press, time)| (press.sent, time - press.sent)).collect();

    let caption = "How far the game's clock is ahead of the recording, in ms:";
    heading(caption, &["Seconds of song", "Median", "p99 of the distance", "Greatest distance", "Readings"]);
    for part in errors.chunks(errors.len().div_ceil(PARTS).max(1)).chain([&errors[..]]) {
        let (signed, distances): (Vec<_>, Vec<_>) = part.iter().map(|(_, error)| (*error, error.abs())).unzip();
        let figures = [median(&signed), quantile(&distances, 0.99), quantile(&distances, 1.0)].map(millis);
        let span = format!("{:.0} to {:.0}", part[0].0, part[part.len() - 1].0);
        row(&span, figures.into_iter().chain([part.len().to_string()]));
    }
    let (drift, gaps) = (slope(&errors), trial.gaps());
    let (ppm, in_all) = (drift * 1e6, millis(drift * seconds as f64));
    println!("\nDrift: {ppm:.2} ppm, or {in_all} ms over the run. Sound gaps: {gaps}.");
}
