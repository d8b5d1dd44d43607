//! Sounds for tests, and ways to measure them.

use std::f64::consts::TAU;

use crate::Sound;

/// The same on both sides, from a function of the time in seconds.
pub fn sound_of(rate: u32, seconds: f64, mut sample_at: impl FnMut(f64) -> f64) -> Sound {
    let frames = 0..(seconds * f64::from(rate)) as u32;
    Sound::new(rate, frames.map(|frame| [sample_at(f64::from(frame) / f64::from(rate)) as f32; 2]).collect())
}

pub fn sine(hertz: f64, seconds: f64) -> f64 {
    (TAU * hertz * seconds).sin()
}

/// White noise within ±0.5, different on each side.
pub fn noise(rate: u32, seconds: u32) -> Sound {
    let mut random = fastrand::Rng::with_seed(1);
    Sound::new(rate, (0..rate * seconds).map(|_| [random.f32() - 0.5, random.f32() - 0.5]).collect())
}

/// Adds a click of one frame at each of those seconds.
pub fn with_clicks(sound: &Sound, times: &[f64]) -> Sound {
    let mut frames = sound.frames().to_vec();
    for time in times {
        frames[(time * f64::from(sound.rate())).round() as usize].iter_mut().for_each(|sample| *sample += 0.5);
    }
    Sound::new(sound.rate(), frames)
}

/// The second difference of the left side, which leaves clicks and little of a low tone.
pub fn edges(frames: &[[f32; 2]]) -> Vec<f32> {
    let inner = frames.windows(3).map(|three| 2.0 * three[1][0] - three[0][0] - three[2][0]);
    std::iter::once(0.0).chain(inner).collect()
}

/// The frames on which clicks from [`with_clicks`] fall, and any echo of one that reaches a tenth of its size.
pub fn clicks_in(frames: &[[f32; 2]]) -> Vec<usize> {
    let edges = edges(frames);
    let is_peak =
        |&frame: &usize| edges[frame.saturating_sub(16)..].iter().take(33).all(|&other| other <= edges[frame]);
    (0..edges.len()).filter(|&frame| edges[frame] > 0.1).filter(is_peak).collect()
}
