//! The weights of the low-pass filter: a sinc under a Kaiser window.

use std::f64::consts::PI;

/// The window's shape. With 32 taps, it leaves images 90 dB down and is flat to 0.41 of the lower rate.
const KAISER_BETA: f64 = 9.0;

/// The weights of `taps` source frames for a position `fraction` of the way between the middle two. `bandwidth` is the
/// part of the source's frequencies that passes.
pub(super) fn weights(taps: usize, fraction: f64, bandwidth: f64) -> Vec<f32> {
    let half_width = (taps / 2) as f64;
    let taps: Vec<Tap> =
        (1..=taps).map(|tap| Tap::new(tap as f64 - half_width - fraction, half_width, bandwidth)).collect();
    let sum = |of: &dyn Fn(&Tap) -> f64| taps.iter().map(of).sum::<f64>();
    // Tilted until its centre of mass is on the position, and scaled to sum to 1, the filter passes straight lines
    // exactly. That takes the error on bass notes down to about the rounding of the samples.
    let tilt = sum(&|tap| tap.window * tap.sinc * tap.distance) / sum(&|tap| tap.window * tap.distance * tap.distance);
    let weight = |tap: &Tap| tap.window * (tap.sinc - tilt * tap.distance);
    let total = sum(&weight);
    taps.iter().map(|tap| (weight(tap) / total) as f32).collect()
}

struct Tap {
    distance: f64,
    sinc: f64,
    window: f64,
}

impl Tap {
    fn new(distance: f64, half_width: f64, bandwidth: f64) -> Self {
        let (angle, edge) = (PI * distance * bandwidth, distance / half_width);
        let sinc = if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle };
        Self { distance, sinc, window: bessel_i0(KAISER_BETA * (1.0 - edge * edge).max(0.0).sqrt()) }
    }
}

fn bessel_i0(x: f64) -> f64 {
    (1..24).rev().fold(1.0, |rest, term| 1.0 + rest * x * x / f64::from(4 * term * term))
}
