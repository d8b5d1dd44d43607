//! Finding the very frame on which an attack starts.
//!
//! At a quarter of the speed, an error here is heard three times as large. So whatever was already sounding is
//! predicted and taken away, and the attack starts where the remainder grows.

use super::Tape;

/// How many earlier samples predict the next.
const ORDER: usize = 24;
/// A remainder this far under the attack's, in power, is an encoder's pre-echo or the like.
const NEGLIGIBLE: f64 = 0.01;

/// The start of the attack that shows in the `window` frames around `centre`.
pub(super) fn start_near(tape: &impl Tape, centre: i64, window: usize) -> i64 {
    // Two windows to learn from, then one and a half in which to look.
    let (learnt, length) = (2 * window, 2 * window + window * 3 / 2);
    let first = centre - 3 * window as i64;
    let frames = tape.excerpt(first, length);
    let mut surprises = vec![0.0; length - learnt];
    for side in 0..2 {
        let errors = prediction_errors(frames.iter().map(|frame| frame[side].into()).collect(), learnt);
        surprises.iter_mut().zip(&errors[learnt..]).for_each(|(surprise, error)| *surprise += error * error);
    }
    first + (learnt + rise_in(&surprises)) as i64
}

/// What is left of the samples after a linear predictor, fitted to the first `learnt` of them by Burg's method.
fn prediction_errors(samples: Vec<f64>, learnt: usize) -> Vec<f64> {
    let (mut forward, mut backward) = (samples.clone(), samples);
    for order in 1..=ORDER.min(learnt / 4) {
        let pairs = forward[order..learnt].iter().zip(&backward);
        let (shared, total) = pairs.fold((0.0, f64::MIN_POSITIVE), |(shared, total), (ahead, behind)| {
            (shared + ahead * behind, total + (ahead * ahead + behind * behind))
        });
        let reflection = 2.0 * shared / total;
        for (ahead, behind) in forward[order..].iter_mut().zip(&mut backward) {
            (*ahead, *behind) = (*ahead - reflection * *behind, *behind - reflection * *ahead);
        }
    }
    forward
}

/// The likeliest place for a change from one steady power to a higher one.
fn rise_in(powers: &[f64]) -> usize {
    let total: f64 = powers.iter().sum();
    let floor = total / powers.len() as f64 * NEGLIGIBLE + f64::MIN_POSITIVE;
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
