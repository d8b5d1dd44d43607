//! One cycle of a wave, built from only those harmonics that cannot alias at its pitch.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use crate::RATE;

const BITS: u32 = 11;
const SIZE: usize = 1 << BITS;
/// Sixteen points to a cycle of the top harmonic keep linear interpolation clean.
const MOST_HARMONICS: usize = SIZE / 16;
/// Leaves room under half the rate for detuning and vibrato.
const HIGHEST_HZ: f32 = 18_000.0;

pub(super) static SINE: LazyLock<Wavetable> =
    LazyLock::new(|| Wavetable(std::array::from_fn(|point| libm::sin(TAU * point as f64 / SIZE as f64) as f32)));

pub(super) struct Wavetable([f32; SIZE]);

impl Wavetable {
    /// `spectrum` gives the level of each harmonic, counting from 1.
    pub fn new(spectrum: fn(usize) -> f32, pitch_hz: f32) -> Self {
        let sine = &SINE.0;
        let mut points = [0.0; SIZE];
        for harmonic in 1..=MOST_HARMONICS.min((HIGHEST_HZ / pitch_hz) as usize) {
            let level = spectrum(harmonic);
            if level != 0.0 {
                for (index, point) in points.iter_mut().enumerate() {
                    *point += level * sine[index.wrapping_mul(harmonic) % SIZE];
                }
            }
        }
        Self(points)
    }

    /// The wave at a phase, where the whole range of `u32` is one cycle.
    #[inline(always)]
    pub fn at(&self, phase: u32) -> f32 {
        let index = (phase >> (32 - BITS)) as usize;
        let between = (phase << BITS >> 8) as f32 / (1 << 24) as f32;
        let (before, after) = (self.0[index], self.0[(index + 1) % SIZE]);
        before + (after - before) * between
    }
}

/// How far the phase moves in one frame.
#[inline(always)]
pub(super) fn phase_step(pitch_hz: f32) -> u32 {
    (pitch_hz * (u32::MAX as f32 / RATE as f32)) as u32
}
