//! A two-pole state-variable filter, which stays stable however fast its frequency moves.

use std::f32::consts::{PI, SQRT_2};

/// Sums that decay below this would reach the subnormal numbers, which are many times slower.
const FAINTEST: f32 = 1e-20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Passing {
    Lows,
    Highs,
}

#[derive(Default)]
pub(super) struct Filter {
    /// Its two integrators, for the left and the right.
    sums: [[f32; 2]; 2],
    /// How much of the sound goes through it. It is faded in and out, so that switching it does not click.
    share: f32,
}

impl Filter {
    /// `frequency` is in cycles a frame.
    pub fn apply(&mut self, frames: &mut [[f32; 2]], passing: Passing, frequency: f32, is_wanted: bool) {
        const SHARE_A_FRAME: f32 = 1.0 / 256.0;
        if !is_wanted && self.share == 0.0 {
            self.sums = Default::default();
            return;
        }
        let tangent = libm::tanf(PI * frequency.clamp(1e-5, 0.45));
        let scale = 1.0 / (1.0 + tangent * (tangent + SQRT_2));
        for frame in frames {
            self.share = (self.share + if is_wanted { SHARE_A_FRAME } else { -SHARE_A_FRAME }).clamp(0.0, 1.0);
            for (sample, [first, second]) in frame.iter_mut().zip(&mut self.sums) {
                let band = scale * (*first + tangent * (*sample - *second));
                let low = *second + tangent * band;
                (*first, *second) = (2.0 * band - *first, 2.0 * low - *second);
                let passed = if passing == Passing::Lows { low } else { *sample - SQRT_2 * band - low };
                *sample += (passed - *sample) * self.share;
            }
        }
        self.sums.as_flattened_mut().iter_mut().filter(|sum| sum.abs() < FAINTEST).for_each(|sum| *sum = 0.0);
    }
}
