//! From a score to samples.
//!
//! Only arithmetic and `libm` are used, and noise has a fixed seed, so the samples are the same on every machine.

mod drum;
mod effects;
mod filter;
mod master;
mod mix;
mod patches;
#[cfg(test)]
mod tests;
mod voice;
mod wavetable;

use crate::{RATE, Tune};

/// Left, then right.
type Frame = [f32; 2];

impl Tune {
    /// The whole mix, left and right at [`RATE`], exactly [`Self::length`] long. No sample is above -1 dBFS.
    pub fn render(&self) -> Vec<[f32; 2]> {
        let mix::Buses { mut dry, sends } = mix::buses(self);
        effects::add(&mut dry, &sends, &self.tempo_map);
        master::finish(&mut dry);
        dry
    }
}

fn frames(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

fn gain_of(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}

fn ratio_of(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

/// What to multiply by on each frame to fall to about a third in so many seconds.
fn decay_per_frame(seconds: f32) -> f32 {
    libm::expf(-1.0 / (seconds * RATE as f32))
}

/// Brings the last `length` frames smoothly to silence.
fn fade_out(sound: &mut [Frame], length: usize) {
    for (from_end, frame) in sound.iter_mut().rev().take(length).enumerate() {
        let left = from_end as f32 / length as f32;
        let gain = left * left * (3.0 - 2.0 * left);
        *frame = [frame[0] * gain, frame[1] * gain];
    }
}
