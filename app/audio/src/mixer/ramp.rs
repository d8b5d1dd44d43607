//! A gain that moves in a straight line.

use std::ops::Range;

/// A gain as a function of the frame, so that it is the same wherever a buffer ends.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    from: f32,
    pub to: f32,
    pub start: i64,
    pub end: i64,
}

impl Ramp {
    pub fn new(from: f32, to: f32, start: i64, length: i64) -> Self {
        Self { from, to, start, end: start.saturating_add(length.max(0)) }
    }

    /// One that never starts to move.
    pub fn steady(gain: f32) -> Self {
        Self::new(gain, gain, i64::MAX, 0)
    }

    /// Turns from wherever it has got to at `frame`.
    pub fn turn(&mut self, frame: i64, to: f32, length: i64) {
        *self = Self::new(self.at(frame), to, frame, length);
    }

    pub fn at(&self, frame: i64) -> f32 {
        if frame >= self.end {
            self.to
        } else if frame <= self.start {
            self.from
        } else {
            self.from + (self.to - self.from) * ((frame - self.start) as f32 / (self.end - self.start) as f32)
        }
    }

    pub fn moves_during(&self, frames: &Range<i64>) -> bool {
        self.start < frames.end && self.end > frames.start
    }
}
