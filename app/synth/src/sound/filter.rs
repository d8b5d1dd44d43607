//! A two-pole state-variable filter, which stays stable while its cutoff moves.

use std::f32::consts::PI;

use super::Frame;
use crate::RATE;

/// The resonance that gives no peak.
pub(super) const FLAT: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// Added to the input so that silence never decays into denormal numbers, which are slow.
pub(super) const NOT_QUITE_SILENCE: f32 = 1e-18;

#[derive(Default)]
pub(super) struct Filter {
    slope: f32,
    damping: f32,
    scale: f32,
    band: Frame,
    low: Frame,
}

impl Filter {
    pub fn new(cutoff_hz: f32, resonance: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(cutoff_hz, resonance);
        filter
    }

    pub fn tune(&mut self, cutoff_hz: f32, resonance: f32) {
        self.slope = libm::tanf(PI * cutoff_hz.min(20_000.0) / RATE as f32);
        self.damping = 1.0 / resonance + self.slope;
        self.scale = 1.0 / (1.0 + self.slope * self.damping);
    }

    #[inline(always)]
    pub fn low_pass(&mut self, input: Frame) -> Frame {
        [self.step(0, input[0]).0, self.step(1, input[1]).0]
    }

    #[inline(always)]
    pub fn high_pass(&mut self, input: Frame) -> Frame {
        [self.step(0, input[0]).1, self.step(1, input[1]).1]
    }

    /// The low and the high output.
    #[inline(always)]
    fn step(&mut self, side: usize, input: f32) -> (f32, f32) {
        let high = (input + NOT_QUITE_SILENCE - self.damping * self.band[side] - self.low[side]) * self.scale;
        let band = self.band[side] + self.slope * high;
        let low = self.low[side] + self.slope * band;
        // Without the offset here too, this state would fade into denormals under a steady input.
        self.band[side] = band + self.slope * high + NOT_QUITE_SILENCE;
        self.low[side] = low + self.slope * band;
        (low, high)
    }
}
