//! Loudness by pitch and time.

use std::ops::Range;

use beatwright_time::Micros;

use super::mono;
use super::pyramid::{Pyramid, Summary};
use crate::Sound;
use crate::fourier::{Fourier, HANN_POWER, quick_length};
use crate::resample::Source;

/// Bands in a spectrum. They rise from 40 Hz to 16 kHz in equal ratios, about a semitone each.
pub const BANDS: usize = 96;
const HERTZ: Range<f64> = 40.0..16_000.0;
/// The loudness of 0 and of 255, against a full sine.
const DECIBELS: Range<f32> = -72.0..-12.0;

/// Column `n` is centred on `n` times this.
const COLUMN: Micros = Micros::from_millis(5);
/// Columns worked out together, between two reports of progress. Each tier's stride divides it.
const BATCH: usize = 256;
/// Low bands need a long window to be told apart, and high ones a short window to show attacks: the bands, the seconds
/// of their window, and the columns from one window to the next.
const TIERS: [(Range<usize>, f64, usize); 3] = [(0..32, 0.085, 4), (32..60, 0.042, 2), (60..BANDS, 0.0105, 1)];

type Column = [u8; BANDS];

impl Summary for Column {
    fn join(self, other: Self) -> Self {
        std::array::from_fn(|band| self[band].max(other[band]))
    }
}

pub(super) struct Spectrogram(Pyramid<Column>);

impl Spectrogram {
    pub fn of(sound: &Sound, progress: &dyn Fn(f32)) -> Self {
        let mut tiers = TIERS.map(|(bands, seconds, stride)| Tier::new(bands, seconds, stride, sound.rate()));
        let mut columns = vec![[0; BANDS]; column_at(sound.length()) + 1];
        let batches = columns.len().div_ceil(BATCH);
        for (index, batch) in columns.chunks_mut(BATCH).enumerate() {
            tiers.iter_mut().for_each(|tier| tier.fill(sound, index * BATCH, batch));
            progress((index + 1) as f32 / batches as f32);
        }
        Self(Pyramid::new(columns))
    }

    /// Over a time within the song.
    pub fn loudest(&self, time: Range<Micros>) -> Column {
        self.0.over(column_at(time.start)..column_at(time.end) + 1).unwrap_or([0; BANDS])
    }
}

fn column_at(time: Micros) -> usize {
    ((time.0 + COLUMN.0 / 2) / COLUMN.0) as usize
}

/// The bands that share a length of window.
struct Tier {
    bands: Range<usize>,
    stride: usize,
    fourier: Fourier,
    /// For each band, its first bin and the share of each bin's power that is its own.
    shares: Vec<(usize, Vec<f32>)>,
}

impl Tier {
    fn new(bands: Range<usize>, seconds: f64, stride: usize, rate: u32) -> Self {
        let length = quick_length(seconds, rate);
        // Bin `n` spans `n..n + 1` here.
        let edge = |band: usize| {
            let hertz = HERTZ.start * libm::pow(HERTZ.end / HERTZ.start, band as f64 / BANDS as f64);
            (hertz * length as f64 / f64::from(rate) + 0.5).min((length / 2) as f64)
        };
        // What the bins of a full sine add up to under a Hann window.
        let full = HANN_POWER / 4.0 * (length * length) as f64;
        let shares = bands.clone().map(|band| {
            let (low, high) = (edge(band), edge(band + 1));
            let share = |bin: usize| ((high.min(bin as f64 + 1.0) - low.max(bin as f64)) / full) as f32;
            (low as usize, (low as usize..high.ceil() as usize).map(share).collect())
        });
        Self { shares: shares.collect(), bands, stride, fourier: Fourier::new(length) }
    }

    /// Fills in its bands of `columns`, which start at column `first`.
    fn fill(&mut self, sound: &Sound, first: usize, columns: &mut [Column]) {
        let (length, stride) = (self.fourier.window.len(), self.stride);
        let centre = |column: usize| Micros(column as i64 * COLUMN.0).frames(sound.rate());
        let mut frames = vec![[0.0; 2]; (centre(first + BATCH) - centre(first)) as usize + length];
        Source { frames: sound.frames(), looping: false }.copy(centre(first) - length as i64 / 2, &mut frames);
        let samples: Vec<f32> = frames.iter().map(mono).collect();

        let mut before = self.measure(&samples);
        for (index, group) in columns.chunks_mut(stride).enumerate() {
            let after = self.measure(&samples[(centre(first + (index + 1) * stride) - centre(first)) as usize..]);
            for (step, column) in group.iter_mut().enumerate() {
                let blend = step as f32 / stride as f32;
                for (band, (before, after)) in column[self.bands.clone()].iter_mut().zip(before.iter().zip(&after)) {
                    *band = (before + (after - before) * blend) as u8;
                }
            }
            before = after;
        }
    }

    /// The loudness of each band, from 0 to 255, in the window at the start of `samples`.
    fn measure(&mut self, samples: &[f32]) -> Vec<f32> {
        let spectrum = self.fourier.of(samples.iter().copied());
        let loudness = |(first, shares): &(usize, Vec<f32>)| {
            let power: f32 = spectrum[*first..].iter().zip(shares).map(|(bin, share)| bin.norm_sqr() * share).sum();
            ((10.0 * power.log10() - DECIBELS.start) / (DECIBELS.end - DECIBELS.start)).clamp(0.0, 1.0) * 255.0
        };
        self.shares.iter().map(loudness).collect()
    }
}
