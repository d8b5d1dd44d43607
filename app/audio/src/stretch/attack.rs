//! Finding the very frame on which an attack starts.
//!
//! At a quarter of the speed, an error here is heard three times as large. So whatever was already sounding is
//! predicted and taken away, and the attack starts where the remainder grows.

use super::Tape;
use crate::fourier::{HANN_POWER, hann};

/// How many earlier samples predict the next.
const ORDER: usize = 24;
/// The predictor is fitted as if there were noise this far under the sound, in power. Otherwise it would magnify the
/// empty parts of the spectrum, where an MP3's pre-echo comes milliseconds before the attack.
const NOISE: f64 = 5e-4;
/// Added to both sides of a change, as a share of the mean, so that a loud change beats a faint one out of silence.
const FLOOR: f64 = 0.5;

/// The start of the attack that shows in the `window` frames around `centre`.
pub(super) fn start_near(tape: &impl Tape, centre: i64, window: usize) -> i64 {
    // Two windows to learn from, then one and a half in which to look.
    let (learnt, searched) = (2 * window, window * 3 / 2);
    let first = centre - 3 * window as i64;
    let frames = tape.excerpt(first, learnt + searched);
    let sides = [0, 1].map(|side| frames.iter().map(|frame| f64::from(frame[side])).collect::<Vec<_>>());
    let power =
        sides.iter().map(|samples| dot(&samples[learnt..], &samples[learnt..])).sum::<f64>() / (2 * searched) as f64;
    let mut surprises = vec![0.0; searched];
    for samples in &sides {
        let filter = error_filter(&samples[..learnt], power * NOISE);
        for (surprise, recent) in surprises.iter_mut().zip(samples[learnt + 1 - filter.len()..].windows(filter.len())) {
            *surprise += dot(&filter, recent).powi(2);
        }
    }
    first + (learnt + rise_in(&surprises)) as i64
}

/// The weights, oldest sample first, that leave what cannot be predicted of sound like this: Levinson's recursion.
fn error_filter(samples: &[f64], noise: f64) -> Vec<f64> {
    let window = hann(samples.len());
    let tapered: Vec<f64> = samples.iter().zip(window).map(|(sample, weight)| sample * weight).collect();
    let lags = 0..=ORDER.min(samples.len() / 4);
    let likeness: Vec<f64> =
        lags.map(|lag| dot(&tapered, &tapered[lag..]) / (HANN_POWER * samples.len() as f64)).collect();
    let (mut filter, mut error) =
        (vec![1.0], likeness[0] * (1.0 + f64::from(f32::EPSILON)) + noise + f64::MIN_POSITIVE);
    while filter.len() < likeness.len() {
        let reflection = -dot(&filter, &likeness[1..]) / error;
        filter.insert(0, 0.0);
        filter = filter.iter().zip(filter.iter().rev()).map(|(own, mirrored)| own + reflection * mirrored).collect();
        error *= 1.0 - reflection * reflection;
    }
    filter
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

/// The likeliest place for a change from one steady power to a higher one.
fn rise_in(powers: &[f64]) -> usize {
    let total: f64 = powers.iter().sum();
    let floor = total / powers.len() as f64 * FLOOR + f64::MIN_POSITIVE;
    let (mut sum, mut best) = (0.0, (f64::INFINITY, powers.len() * 2 / 3));
    for place in 1..powers.len() {
        sum += powers[place - 1];
        let (frames_before, frames_after) = (place as f64, (powers.len() - place) as f64);
        let (before, after) = (sum / frames_before + floor, (total - sum) / frames_after + floor);
        let cost = frames_before * libm::log(before) + frames_after * libm::log(after);
        if after > before && cost < best.0 {
            best = (cost, place);
        }
    }
    best.1
}
