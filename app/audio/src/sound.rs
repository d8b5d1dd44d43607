//! Decoded sound.

use beatwright_time::Micros;

/// A whole sound in memory, in stereo, at its own rate.
#[derive(Clone, PartialEq)]
pub struct Sound {
    rate: u32,
    frames: Vec<[f32; 2]>,
}

impl Sound {
    /// From left and right samples at `rate` frames a second.
    pub fn new(rate: u32, frames: Vec<[f32; 2]>) -> Self {
        Self { rate, frames }
    }

    /// How long it plays.
    pub fn length(&self) -> Micros {
        Micros::from_frames(self.frames.len() as i64, self.rate)
    }
}
