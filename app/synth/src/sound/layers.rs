//! A sound effect's layers as samples.

use beatwright_time::TempoMap;

use super::balance::heard_energy;
use super::drum::white_noise;
use super::filter::Filter;
use super::mix::remove_rumble;
use super::player::BRIGHTNESS_SEMITONES;
use super::wavetable::{Wavetable, phase_step};
use super::{Frame, fade_out, frames, gain_of, patches, peak, ratio_of, room};
use crate::RATE;
use crate::effect::{Effect, Layer, Wave};

const CONTROL_FRAMES: usize = 16;
/// About as long as the ear takes to judge how loud something is.
const LOUDNESS_SECONDS: f32 = 0.1;
const HIGHEST_PEAK_DB: f32 = -2.0;
/// At full grit each sample is held for so many more frames, and driven so much harder.
const GRIT_FRAMES: f32 = 11.0;
const GRIT_DRIVE: f32 = 5.0;

/// Before the limiter. Whatever the controls say, it is as loud as its preset should be, and then `volume_db` more.
pub(super) fn mix(effect: &Effect, volume_db: f32) -> Vec<Frame> {
    let mut sound = vec![[0.0; 2]; effect.length().frames(RATE) as usize];
    for layer in effect.layers() {
        add(&mut sound[frames(layer.start)..], &layer, ratio_of(effect.brightness * BRIGHTNESS_SEMITONES));
    }
    if effect.grit > 0.0 {
        roughen(&mut sound, effect.grit);
    }
    if effect.reverb > 0.0 {
        let sends: Vec<_> = sound.iter().map(|[left, right]| [0.0, 0.5 * (left + right) * effect.reverb]).collect();
        room::add(&mut sound, &sends, &TempoMap::default());
        fade_out(&mut sound, frames(effect.tail_seconds()));
    }
    remove_rumble(&mut sound);
    let window = frames(LOUDNESS_SECONDS);
    let loudest = sound.chunks(window).map(heard_energy).fold(f32::MIN_POSITIVE, f32::max) / window as f32;
    let gain =
        (gain_of(effect.preset.loudness_db()) / libm::sqrtf(loudest)).min(gain_of(HIGHEST_PEAK_DB) / peak(&sound));
    let gain = gain * gain_of(volume_db);
    sound.as_flattened_mut().iter_mut().for_each(|sample| *sample *= gain);
    sound
}

fn add(sound: &mut [Frame], layer: &Layer, cutoff_scale: f32) {
    let spectrum: Option<fn(usize) -> f32> = match layer.wave {
        Wave::Sine => Some(|harmonic| f32::from(harmonic == 1)),
        Wave::Triangle => Some(patches::triangle),
        Wave::Square => Some(patches::square),
        Wave::Saw => Some(patches::sawtooth),
        Wave::Chime => Some(patches::BELL.spectrum),
        Wave::Noise => None,
    };
    let wave = spectrum.map(|spectrum| Wavetable::new(spectrum, layer.hz.0.max(layer.hz.1)));
    let length = frames(layer.seconds).min(sound.len());
    let attack = (layer.attack * length as f32).max(frames(0.001) as f32);
    let (to_left, to_right) = (libm::sqrtf(1.0 - layer.pan), libm::sqrtf(1.0 + layer.pan));
    let (mut white, mut filter, mut phase) = (white_noise(), Filter::default(), 0_u32);
    for (block_index, block) in sound[..length].chunks_mut(CONTROL_FRAMES).enumerate() {
        let first = block_index * CONTROL_FRAMES;
        let hz = layer.hz.0 * libm::powf(layer.hz.1 / layer.hz.0, first as f32 / length as f32);
        let cutoff_hz = if wave.is_some() { 2500.0 + 3.0 * hz } else { hz };
        filter.tune(cutoff_hz * cutoff_scale, 0.9);
        for (index, frame) in (first..).zip(block) {
            phase = phase.wrapping_add(phase_step(hz));
            let raw = match &wave {
                Some(wave) => [wave.at(phase); 2],
                None => {
                    let (middle, side) = (white(), 0.4 * white());
                    [middle + side, middle - side]
                }
            };
            let left = (length - index) as f32 / (length as f32 - attack).max(1.0);
            let envelope = ((index + 1) as f32 / attack).min(libm::powf(left.min(1.0), layer.fall));
            let [left, right] = filter.low_pass(raw).map(|sample| sample * envelope * layer.level);
            *frame = [frame[0] + left * to_left, frame[1] + right * to_right];
        }
    }
}

/// Overdrives it, and lowers its rate as an old console would.
fn roughen(sound: &mut [Frame], grit: f32) {
    let drive = (0.3 + GRIT_DRIVE * grit) / peak(sound).max(f32::MIN_POSITIVE);
    for held in sound.chunks_mut(1 + (GRIT_FRAMES * grit) as usize) {
        held.fill(held[0].map(|sample| libm::tanhf(sample * drive)));
    }
}
