//! Turning the phases of each grain so that its tones carry on from the grain before.

use std::ops::Range;
use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner};

use super::Tape;
use super::grain::{Grain, Layout};
use crate::fourier::Fourier;

/// A bin belongs to an attack if the attack multiplies its power by more than this.
const ATTACK_RISE: f32 = 2.0;

/// The spectra of left and right.
struct Spectra([Vec<Complex32>; 2]);

impl Spectra {
    fn powers(&self) -> Vec<f32> {
        self.0[0].iter().zip(&self.0[1]).map(|(left, right)| left.norm_sqr() + right.norm_sqr()).collect()
    }

    /// The turn that brings a bin of `other` into phase with this. One for both sides keeps the stereo image.
    fn turn_from(&self, other: &Self, bin: usize) -> Complex32 {
        let product: Complex32 = self.0.iter().zip(&other.0).map(|(own, other)| own[bin] * other[bin].conj()).sum();
        let size = product.norm_sqr();
        if size.is_normal() { product / size.sqrt() } else { Complex32::ONE }
    }
}

pub(super) struct Vocoder {
    layout: Layout,
    fourier: Fourier,
    inverse: Arc<dyn ComplexToReal<f32>>,
    /// The last grain, as it was played.
    previous: Spectra,
    /// The latest anchor, and which bins its attack takes over.
    attack: Option<(i64, Vec<bool>)>,
}

impl Vocoder {
    pub fn new(layout: Layout) -> Self {
        let length = 2 * layout.half as usize;
        let inverse = RealFftPlanner::new().plan_fft_inverse(length);
        let previous = Spectra([inverse.make_input_vec(), inverse.make_input_vec()]);
        Self { layout, fourier: Fourier::new(length), inverse, previous, attack: None }
    }

    /// The frames of the next grain, each with the weight that its windows have given it.
    pub fn play(&mut self, tape: &impl Tape, grain: &Grain) -> Vec<([f32; 2], f32)> {
        let mut spectra = self.spectra(tape, grain.centre, &grain.clear);
        // What would have come before this grain at the tape's own speed.
        let lead_up = self.spectra(tape, grain.centre - self.layout.hop, &grain.clear);
        let mut turns = Vec::new();
        for (peak, end) in hills(&spectra.powers()) {
            turns.resize(end, self.previous.turn_from(&lead_up, peak));
        }
        if let Some(onset) = grain.anchor {
            // An attack keeps its shape only with its own phases, while tones that hold through it must not jump.
            let bins = self.attack_bins(tape, onset, &grain.clear);
            turns.iter_mut().zip(bins).filter(|(_, taken)| **taken).for_each(|(turn, _)| *turn = Complex32::ONE);
        }
        // The outermost bins of a real signal have no phase.
        turns[0] = Complex32::ONE;
        turns[self.layout.half as usize] = Complex32::ONE;
        for spectrum in &mut spectra.0 {
            spectrum.iter_mut().zip(&turns).for_each(|(bin, turn)| *bin *= turn);
        }
        let [left, right] = spectra.0.clone().map(|mut spectrum| {
            let mut samples = self.inverse.make_output_vec();
            self.inverse.process(&mut spectrum, &mut samples).expect("the lengths match and the ends are real");
            samples
        });
        self.previous = spectra;

        let scale = 1.0 / left.len() as f32;
        let weights = self.gate(grain.centre, &grain.clear).zip(&self.fourier.window).map(|(gate, hann)| gate * hann);
        let frames = left.into_iter().zip(right).zip(weights);
        frames
            .map(|((left, right), weight)| ([left * weight * scale, right * weight * scale], weight * weight))
            .collect()
    }

    fn attack_bins(&mut self, tape: &impl Tape, onset: i64, clear: &Range<i64>) -> &[bool] {
        let known = self.attack.take().filter(|(anchor, _)| *anchor == onset);
        let attack = known.unwrap_or_else(|| {
            let before = self.spectra(tape, onset - self.layout.half, clear).powers();
            let during = self.spectra(tape, onset, clear).powers();
            (onset, before.iter().zip(during).map(|(before, during)| during > before * ATTACK_RISE).collect())
        });
        &self.attack.insert(attack).1
    }

    fn spectra(&mut self, tape: &impl Tape, centre: i64, clear: &Range<i64>) -> Spectra {
        let mut frames = tape.excerpt(centre - self.layout.half, self.fourier.window.len());
        for (frame, gate) in frames.iter_mut().zip(self.gate(centre, clear)) {
            *frame = frame.map(|sample| sample * gate);
        }
        Spectra([0, 1].map(|side| self.fourier.of(frames.iter().map(|frame| frame[side])).to_vec()))
    }

    /// For each frame of a window, 1 within `clear`, fading to 0 at its ends.
    fn gate(&self, centre: i64, clear: &Range<i64>) -> impl Iterator<Item = f32> + use<> {
        let Layout { half, fade, .. } = self.layout;
        let [start, end] = [clear.start, clear.end].map(|frame| frame.saturating_sub(centre - half) as f32);
        let slope = 1.0 / fade as f32;
        (0..2 * half as i32).map(move |index| ((index as f32 - start).min(end - index as f32) * slope).clamp(0.0, 1.0))
    }
}

/// Splits a spectrum at its valleys, giving the peak and the end of each part. The bins of one tone must turn together,
/// or it would sound hollow.
fn hills(powers: &[f32]) -> Vec<(usize, usize)> {
    let (mut hills, mut bin) = (Vec::new(), 0);
    while bin < powers.len() {
        bin += powers[bin..].windows(2).take_while(|pair| pair[1] >= pair[0]).count();
        let peak = bin;
        bin += powers[bin..].windows(2).take_while(|pair| pair[1] < pair[0]).count() + 1;
        hills.push((peak, bin));
    }
    hills
}
