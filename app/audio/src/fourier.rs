//! Windowed spectra.

use std::f64::consts::PI;
use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

/// The mean square of a Hann window.
pub(crate) const HANN_POWER: f64 = 0.375;

/// An even number of frames close to `seconds` whose transform is quick.
pub(crate) fn quick_length(seconds: f64, rate: u32) -> usize {
    let frames = ((seconds * f64::from(rate)) as usize).max(8);
    frames.next_multiple_of((frames.next_power_of_two() / 16).max(4))
}

/// A Hann window, whose peak is at half its length.
pub(crate) fn hann(length: usize) -> impl Iterator<Item = f64> {
    (0..length).map(move |index| libm::sin(PI * index as f64 / length as f64).powi(2))
}

/// A Hann window and a Fourier transform of one length.
pub(crate) struct Fourier {
    pub window: Vec<f32>,
    transform: Arc<dyn RealToComplex<f32>>,
    input: Vec<f32>,
    scratch: Vec<Complex32>,
    spectrum: Vec<Complex32>,
}

impl Fourier {
    pub fn new(length: usize) -> Self {
        let transform = RealFftPlanner::new().plan_fft_forward(length);
        Self {
            window: hann(length).map(|weight| weight as f32).collect(),
            input: transform.make_input_vec(),
            scratch: transform.make_scratch_vec(),
            spectrum: transform.make_output_vec(),
            transform,
        }
    }

    /// The spectrum of as many samples as the window is long.
    pub fn of(&mut self, samples: impl Iterator<Item = f32>) -> &[Complex32] {
        for ((input, weight), sample) in self.input.iter_mut().zip(&self.window).zip(samples) {
            *input = sample * weight;
        }
        self.transform
            .process_with_scratch(&mut self.input, &mut self.spectrum, &mut self.scratch)
            .expect("the transform made its own buffers");
        &self.spectrum
    }
}
