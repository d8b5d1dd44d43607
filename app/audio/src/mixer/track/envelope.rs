//! A track's planned changes of level.

use std::ops::Range;

use crate::mixer::Mixer;
use crate::mixer::ramp::Ramp;

/// Ramps in the order of their starts. Each holds until the next starts.
pub(in crate::mixer) struct Envelope {
    first_level: f32,
    ramps: [Ramp; Mixer::MAX_RAMPS],
    count: usize,
}

impl Envelope {
    pub fn new(level: f32) -> Self {
        Self { first_level: level, ramps: [Ramp::steady(level); Mixer::MAX_RAMPS], count: 0 }
    }

    fn begun_by(&self, frame: i64) -> usize {
        self.ramps[..self.count].partition_point(|ramp| ramp.start <= frame)
    }

    pub fn at(&self, frame: i64) -> f32 {
        self.begun_by(frame).checked_sub(1).map_or(self.first_level, |latest| self.ramps[latest].at(frame))
    }

    /// Its level, if that stays the same throughout some frames.
    pub fn steady_during(&self, frames: &Range<i64>) -> Option<f32> {
        let level = self.at(frames.start);
        let ramps = &self.ramps[self.begun_by(frames.start).saturating_sub(1)..self.begun_by(frames.end - 1)];
        ramps.iter().all(|ramp| ramp.to == level).then_some(level)
    }

    /// Returns whether there was room.
    pub fn plan(&mut self, now: i64, frames: Range<i64>, to: f32) -> bool {
        let ramp = Ramp::new(self.at(frames.start), to, frames.start, frames.end - frames.start);
        let kept = self.begun_by(now).saturating_sub(1)..self.begun_by(frames.start - 1);
        if kept.len() == Mixer::MAX_RAMPS {
            return false;
        }
        self.count = kept.len();
        if !kept.is_empty() {
            self.ramps.copy_within(kept, 0);
        }
        self.ramps[self.count] = ramp;
        self.count += 1;
        true
    }
}
