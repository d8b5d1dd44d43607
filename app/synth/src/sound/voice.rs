//! One pitched note: detuned oscillators, through a filter that closes, under an envelope.

use std::f32::consts::TAU;

use super::filter::Filter;
use super::wavetable::{Wavetable, phase_step};
use super::{Frame, decay_per_frame, frames, ratio_of};
use crate::RATE;

/// How often the filter and the vibrato move: often enough to sound smooth, rarely enough to afford `libm`.
const CONTROL_FRAMES: usize = 32;
const VIBRATO_HZ: f32 = 5.5;
/// A singer starts a note straight, and the vibrato grows between these times.
const VIBRATO_SECONDS: (f32, f32) = (0.18, 0.5);

/// What makes one pitched instrument differ from another.
pub(super) struct Patch {
    pub level: f32,
    /// The level of each harmonic, counting from 1.
    pub spectrum: fn(usize) -> f32,
    pub oscillators: &'static [Oscillator],
    pub vibrato_semitones: f32,
    /// Where the filter settles for middle C. It moves by half an octave for each octave of pitch.
    pub cutoff_hz: f32,
    /// How far above that the filter starts.
    pub sweep_hz: f32,
    pub sweep_seconds: f32,
    pub resonance: f32,
    pub attack_seconds: f32,
    pub decay_seconds: f32,
    pub sustain: f32,
    pub release_seconds: f32,
}

pub(super) struct Oscillator {
    pub cents: f32,
    pub gains: Frame,
    /// The part of a cycle that it starts at. Oscillators that start together sweep audibly as they drift apart.
    pub start: f32,
}

/// A patch made ready for one pitch.
pub(super) struct Voice {
    patch: &'static Patch,
    pitch_hz: f32,
    cutoff_scale: f32,
    wave: Wavetable,
}

impl Voice {
    pub fn new(patch: &'static Patch, pitch: u8) -> Self {
        let pitch_hz = 440.0 * ratio_of(f32::from(pitch) - 69.0);
        let cutoff_scale = ratio_of((f32::from(pitch) - 60.0) / 2.0);
        let highest_cents = patch.oscillators.iter().map(|oscillator| oscillator.cents).fold(0.0, f32::max);
        let highest_hz = pitch_hz * ratio_of(highest_cents / 100.0);
        Self { patch, pitch_hz, cutoff_scale, wave: Wavetable::new(patch.spectrum, highest_hz) }
    }

    /// So many frames of a note that is never let go.
    pub fn play(&self, length: usize, cutoff_scale: f32) -> Vec<Frame> {
        let patch = self.patch;
        let mut sound = vec![[0.0; 2]; length];
        let start_of = |oscillator: &Oscillator| {
            ((oscillator.start * u32::MAX as f32) as u32, self.pitch_hz * ratio_of(oscillator.cents / 100.0))
        };
        let mut running: Vec<(u32, f32)> = patch.oscillators.iter().map(start_of).collect();
        let mut filter = Filter::default();
        let (attack_step, decay) = (1.0 / frames(patch.attack_seconds) as f32, decay_per_frame(patch.decay_seconds));
        let (mut attack, mut fading) = (0.0_f32, 1.0 - patch.sustain);
        for (index, block) in sound.chunks_mut(CONTROL_FRAMES).enumerate() {
            let seconds = (index * CONTROL_FRAMES) as f32 / RATE as f32;
            let bend = self.vibrato_ratio(seconds);
            for (oscillator, (phase, pitch_hz)) in patch.oscillators.iter().zip(&mut running) {
                *phase = self.add_wave(block, *phase, phase_step(*pitch_hz * bend), oscillator.gains);
            }
            let cutoff_hz = patch.cutoff_hz + patch.sweep_hz * libm::expf(-seconds / patch.sweep_seconds);
            filter.tune(cutoff_hz * self.cutoff_scale * cutoff_scale, patch.resonance);
            for frame in block {
                attack = if attack < 1.0 { attack + attack_step } else { 1.0 };
                fading *= decay;
                let gain = patch.level * attack * (patch.sustain + fading);
                let [left, right] = filter.low_pass(*frame);
                *frame = [left * gain, right * gain];
            }
            // Far below hearing, and well short of denormal numbers.
            fading = fading.max(1e-9);
        }
        sound
    }

    fn add_wave(&self, block: &mut [Frame], mut phase: u32, step: u32, [left, right]: Frame) -> u32 {
        for frame in block {
            phase = phase.wrapping_add(step);
            let sample = self.wave.at(phase);
            *frame = [frame[0] + sample * left, frame[1] + sample * right];
        }
        phase
    }

    fn vibrato_ratio(&self, seconds: f32) -> f32 {
        let (from, to) = VIBRATO_SECONDS;
        let depth = self.patch.vibrato_semitones * ((seconds - from) / (to - from)).clamp(0.0, 1.0);
        if depth == 0.0 { 1.0 } else { ratio_of(depth * libm::sinf(TAU * VIBRATO_HZ * seconds)) }
    }
}
