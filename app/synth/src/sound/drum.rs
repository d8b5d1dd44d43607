//! One drum hit: a falling tone for the skin, and filtered noise for the stick, wires or metal.

use super::filter::{FLAT, Filter};
use super::wavetable::{SINE, phase_step};
use super::{Frame, decay_per_frame, fade_out, frames, ratio_of};
use crate::dice::Dice;

/// After this many of its decay times, a sound is 52 dB down.
const DECAYS_HEARD: f32 = 6.0;
const BURST_SECONDS: f32 = 0.009;

/// What makes one drum differ from another.
pub(super) struct Drum {
    pub skin: Option<Skin>,
    pub noise: Noise,
}

pub(super) struct Skin {
    pub level: f32,
    pub start_hz: f32,
    pub end_hz: f32,
    pub glide_seconds: f32,
    pub decay_seconds: f32,
    /// Saturation, whose overtones carry a low drum on small speakers.
    pub drive: f32,
}

pub(super) struct Noise {
    pub level: f32,
    pub band_hz: (f32, f32),
    pub decay_seconds: f32,
    /// From 0, the same noise on both sides, to 1, unrelated noise.
    pub width: f32,
    /// Short bursts before the one that rings, as when several hands clap.
    pub early_bursts: usize,
}

impl Drum {
    pub fn hit(&self, pitch_scale: f32, cutoff_scale: f32) -> Vec<Frame> {
        let decay_seconds = self.skin.as_ref().map_or(0.0, |skin| skin.decay_seconds).max(self.noise.decay_seconds);
        let length = frames(DECAYS_HEARD * decay_seconds + self.noise.early_bursts as f32 * BURST_SECONDS);
        let mut sound = self.noise.play(length, pitch_scale, cutoff_scale);
        if let Some(skin) = &self.skin {
            skin.add_to(&mut sound, pitch_scale);
        }
        fade_out(&mut sound, length / 4);
        sound
    }
}

impl Skin {
    fn add_to(&self, sound: &mut [Frame], pitch_scale: f32) {
        let sine = &*SINE;
        let (glide, decay) = (decay_per_frame(self.glide_seconds), decay_per_frame(self.decay_seconds));
        let (mut phase, mut above_hz, mut gain) = (0_u32, self.start_hz - self.end_hz, 1.0);
        for frame in sound {
            phase = phase.wrapping_add(phase_step((self.end_hz + above_hz) * pitch_scale));
            let driven = sine.at(phase) * gain * self.drive;
            let sample = self.level * driven / libm::sqrtf(1.0 + driven * driven);
            *frame = [frame[0] + sample, frame[1] + sample];
            above_hz *= glide;
            gain *= decay;
        }
    }
}

impl Noise {
    fn play(&self, length: usize, pitch_scale: f32, cutoff_scale: f32) -> Vec<Frame> {
        let mut white = white_noise();
        let mut below = Filter::new(self.band_hz.0 * pitch_scale, 1.1);
        let mut above = Filter::new(self.band_hz.1 * pitch_scale * cutoff_scale, FLAT);
        let burst = frames(BURST_SECONDS);
        let (burst_decay, decay) = (decay_per_frame(BURST_SECONDS / 3.0), decay_per_frame(self.decay_seconds));
        let mut gain = self.level;
        let mut sound = vec![[0.0; 2]; length];
        for (index, frame) in sound.iter_mut().enumerate() {
            let early = index <= self.early_bursts * burst;
            gain = match (early, index % burst) {
                (true, 0) => self.level,
                (true, _) => gain * burst_decay,
                (false, _) => (gain * decay).max(1e-9),
            };
            let (middle, side) = (white(), white() * self.width);
            *frame = above.low_pass(below.high_pass([(middle + side) * gain, (middle - side) * gain]));
        }
        sound
    }
}

/// Noise that climbs four octaves and swells for so many frames.
pub(super) fn riser(held: usize, cutoff_scale: f32) -> Vec<Frame> {
    const BLOCK_FRAMES: usize = 64;
    let mut white = white_noise();
    let (mut below, mut above) = (Filter::default(), Filter::default());
    let mut sound = vec![[0.0; 2]; held];
    for (index, block) in sound.chunks_mut(BLOCK_FRAMES).enumerate() {
        let along = (index * BLOCK_FRAMES) as f32 / held as f32;
        let edge_hz = 300.0 * ratio_of(48.0 * along) * cutoff_scale;
        below.tune(edge_hz, 1.8);
        above.tune(edge_hz * 2.5, FLAT);
        let gain = 0.03 + 0.09 * along * along;
        block.fill_with(|| above.low_pass(below.high_pass([white() * gain, white() * gain])));
    }
    fade_out(&mut sound, frames(0.02).min(held));
    sound
}

/// Steady noise for so many frames. It fades in and out at equal power, so that one that follows another leaves no seam.
pub(super) fn wash(held: usize, cutoff_scale: f32) -> Vec<Frame> {
    let (edge, mut white) = (frames(0.1), white_noise());
    let (mut body, mut spray) = (Filter::new(700.0 * cutoff_scale, FLAT), Filter::new(5000.0 * cutoff_scale, FLAT));
    let mut below = Filter::new(90.0 * cutoff_scale, FLAT);
    let sample = |index: usize| {
        let gain = libm::sqrtf((index + 1).min(held + edge - index).min(edge) as f32 / edge as f32);
        let (middle, side) = (white(), 0.6 * white());
        let noise = [middle + side, middle - side];
        let (low, high) = (body.low_pass(noise), spray.low_pass(noise));
        below.high_pass([0, 1].map(|channel| (0.3 * low[channel] + 0.07 * high[channel]) * gain))
    };
    (0..held + edge).map(sample).collect()
}

pub(super) fn white_noise() -> impl FnMut() -> f32 {
    let mut dice = Dice::new(0, "noise");
    move || dice.between(-1.0, 1.0)
}
