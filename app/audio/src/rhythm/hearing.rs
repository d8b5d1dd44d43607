//! From samples to curves: how loud each register is, when something new sounds in it, and which notes sound.

use std::ops::Range;

use super::curve::{Curve, RATE, mean};
use crate::Sound;
use crate::fourier::{Fourier, quick_length};

/// The song is thinned to about this rate. What folds down from above it is still an attack at the right time.
const THINNED_RATE: f64 = 22_050.0;
const WINDOW_SECONDS: f64 = 0.0232;
const BAND_EDGES: [f64; BANDS + 1] = [
    30.0, 65.0, 110.0, 150.0, 200.0, 280.0, 370.0, 500.0, 670.0, 900.0, 1200.0, 1600.0, 2100.0, 2800.0, 3700.0, 4900.0,
    6500.0, 8500.0, 11_000.0,
];
const BANDS: usize = 18;
/// The bands of the kick and bass, of a snare's body and chords, of voices, of a snare's crack, and of cymbals.
const REGISTERS: [Range<usize>; 5] = [0..3, 3..7, 7..12, 12..15, 15..18];
/// A band is compared with its loudest of so many points before, so that a bass note's own cycles are no attacks.
const EARLIER: Range<usize> = 2..5;
/// Each band is measured against its own mean, so that neither level nor tone matters. One that is nearly empty is
/// measured against this share of the mean band instead.
const LEAST_SHARE: f32 = 0.02;
/// A band's amplitude at about 90 dB under a full sine.
const SILENT: f32 = 0.004;

/// Chords a second.
pub(super) const CHORD_RATE: f64 = 25.0;
const CHORD_WINDOW_SECONDS: f64 = 0.1858;
const CHORD_HERTZ: Range<f64> = 55.0..1800.0;
const CHORD_THINNING: usize = 4;

/// How strongly each of the twelve notes sounds, scaled to a length of about 1.
pub(super) type Chord = [f32; 12];

pub(super) struct Heard {
    /// For each register, from low to high, its loudness on a logarithmic scale.
    pub levels: [Curve; 5],
    /// For each register, how much louder its bands have just become.
    pub rises: [Curve; 5],
    /// Where among the bands those rises lie, from 0 to 1.
    pub brightness: Curve,
    pub chords: Vec<Chord>,
}

impl Heard {
    pub fn of(sound: &Sound) -> Self {
        let thinning = (f64::from(sound.rate()) / THINNED_RATE).round().max(1.0);
        let mono =
            Mono::thinned(sound.frames().as_flattened(), 2 * thinning as usize, f64::from(sound.rate()) / thinning);
        let chords = chords(&Mono::thinned(&mono.samples, CHORD_THINNING, mono.rate / CHORD_THINNING as f64));
        let bands = band_levels(&mono);
        let mut heard =
            Self { levels: Default::default(), rises: Default::default(), brightness: Curve::default(), chords };
        for (index, now) in bands.iter().enumerate() {
            let earlier = EARLIER.filter_map(|back| bands.get(index.checked_sub(back)?));
            let before =
                earlier.fold([0.0_f32; BANDS], |most, then| std::array::from_fn(|band| most[band].max(then[band])));
            let rises: [f32; BANDS] = std::array::from_fn(|band| (now[band] - before[band]).max(0.0));
            for (register, bands) in REGISTERS.into_iter().enumerate() {
                let mean = |values: &[f32; BANDS]| values[bands.clone()].iter().sum::<f32>() / bands.len() as f32;
                heard.levels[register].0.push(mean(now));
                heard.rises[register].0.push(mean(&rises));
            }
            let moment: f32 = rises.iter().enumerate().map(|(band, rise)| band as f32 / BANDS as f32 * rise).sum();
            heard.brightness.0.push(moment / rises.iter().sum::<f32>().max(f32::MIN_POSITIVE));
        }
        heard
    }
}

struct Mono {
    samples: Vec<f32>,
    rate: f64,
}

impl Mono {
    /// Has the mean of each `count` samples.
    fn thinned(samples: &[f32], count: usize, rate: f64) -> Self {
        let scale = 1.0 / count as f32;
        let samples = match count {
            // The usual case, for which a known length is several times as quick.
            4 => samples.as_chunks::<4>().0.iter().map(|group| group.iter().sum::<f32>() * scale).collect(),
            _ => samples.chunks_exact(count).map(|group| group.iter().sum::<f32>() * scale).collect(),
        };
        Self { samples, rate }
    }

    /// Measures the power in each bin of so many windows a second.
    fn windows<T>(&self, length: usize, per_second: f64, measure: impl Fn(&[f32]) -> T) -> Vec<T> {
        let (mut fourier, mut powers) = (Fourier::new(length), vec![0.0; length / 2]);
        let centres = (0..).map(|window| (f64::from(window) * self.rate / per_second).round() as usize);
        // A sound that is cut off at its end would seem to click there.
        let whole = centres.take_while(|centre| centre + length / 2 <= self.samples.len());
        let measured = whole.map(|centre| {
            let spectrum = match centre.checked_sub(length / 2) {
                Some(first) => fourier.of(self.samples[first..].iter().copied()),
                None => fourier.of(std::iter::repeat_n(0.0, length / 2 - centre).chain(self.samples.iter().copied())),
            };
            powers.iter_mut().zip(spectrum).for_each(|(power, bin)| *power = bin.norm_sqr());
            measure(&powers)
        });
        measured.collect()
    }
}

fn band_levels(mono: &Mono) -> Vec<[f32; BANDS]> {
    let length = quick_length(WINDOW_SECONDS, mono.rate as u32);
    let edges = BAND_EDGES.map(|hertz| ((hertz * length as f64 / mono.rate).round() as usize).min(length / 2));
    let amplitude = |powers: &[f32], band: usize| powers[edges[band]..edges[band + 1]].iter().sum::<f32>().sqrt();
    let mut bands: Vec<[f32; BANDS]> =
        mono.windows(length, RATE, |powers| std::array::from_fn(|band| amplitude(powers, band)));
    let means: [f32; BANDS] = std::array::from_fn(|band| mean(bands.iter().map(|amplitudes| amplitudes[band])));
    let scales = means.map(|own| 1.0 / (own + LEAST_SHARE * mean(means)).max(SILENT));
    for amplitudes in &mut bands {
        *amplitudes = std::array::from_fn(|band| (1.0 + amplitudes[band] * scales[band]).ln());
    }
    bands
}

fn chords(mono: &Mono) -> Vec<Chord> {
    let length = quick_length(CHORD_WINDOW_SECONDS, mono.rate as u32);
    let pitched = (0..length / 2).map(|bin| (bin, bin as f64 * mono.rate / length as f64));
    let notes: Vec<_> = pitched
        .filter(|(_, hertz)| CHORD_HERTZ.contains(hertz))
        .map(|(bin, hertz)| (bin, (12.0 * (hertz / 440.0).log2()).round().rem_euclid(12.0) as usize))
        .collect();
    let mut chords = mono.windows(length, CHORD_RATE, |powers| {
        let mut chord = Chord::default();
        notes.iter().for_each(|&(bin, note)| chord[note] += powers[bin].sqrt());
        chord
    });
    let faint = (0.001 * mean(chords.as_flattened().iter().copied())).max(f32::MIN_POSITIVE);
    for chord in &mut chords {
        let size = chord.iter().map(|note| note * note).sum::<f32>().sqrt() + faint;
        *chord = chord.map(|note| note / size);
    }
    chords
}
