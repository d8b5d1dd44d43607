//! Decoded sound.

use std::fmt;
use std::ops::RangeInclusive;

use beatwright_time::{Micros, TempoMap};

use crate::resample::{Resampler, Source};

/// Far above any real signal, and low enough that no sum of voices reaches infinity.
const LOUDEST_SAMPLE: f32 = 1000.0;

/// A whole sound in memory, in stereo, at its own rate.
#[derive(Clone, PartialEq)]
pub struct Sound {
    rate: u32,
    frames: Vec<[f32; 2]>,
    tempo: Option<TempoMap>,
}

impl Sound {
    /// The rates that a sound may have, in frames a second.
    pub const RATES: RangeInclusive<u32> = 1_000..=768_000;

    /// From left and right samples at `rate` frames a second, which is held within [`Self::RATES`]. Samples that are
    /// NaN or infinite become silence.
    pub fn new(rate: u32, mut frames: Vec<[f32; 2]>) -> Self {
        tame(&mut frames);
        Self { rate: rate.clamp(*Self::RATES.start(), *Self::RATES.end()), frames, tempo: None }
    }

    /// Adds frames at its end, for a thread that has no time to take in a whole song at once.
    pub fn append(&mut self, frames: &[[f32; 2]]) {
        let end = self.frames.len();
        self.frames.extend_from_slice(frames);
        tame(&mut self.frames[end..]);
    }

    /// With the tempo that its file states.
    #[must_use]
    pub fn with_tempo(self, tempo: Option<TempoMap>) -> Self {
        Self { tempo, ..self }
    }

    /// The same sound at another rate, which is held within [`Self::RATES`].
    #[must_use]
    pub fn resampled(&self, rate: u32) -> Self {
        let mut result = Self::new(rate, Vec::new()).with_tempo(self.tempo.clone());
        let resampler = Resampler::new(self.rate, result.rate);
        result.frames.resize(resampler.output_length(self.frames.len()) as usize, [0.0; 2]);
        resampler.read(Source { frames: &self.frames, looping: false }, 0, &mut result.frames);
        result
    }

    /// Where its beats fall, if its file says.
    pub fn tempo(&self) -> Option<&TempoMap> {
        self.tempo.as_ref()
    }

    /// How long it plays.
    pub fn length(&self) -> Micros {
        Micros::from_frames(self.frames.len() as i64, self.rate)
    }

    /// Whether it takes enough memory to be worth giving back between uses: some ten seconds.
    pub fn is_long(&self) -> bool {
        size_of_val(self.frames()) > 4 << 20
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Its left and right samples.
    pub fn frames(&self) -> &[[f32; 2]] {
        &self.frames
    }
}

fn tame(frames: &mut [[f32; 2]]) {
    for sample in frames.as_flattened_mut() {
        *sample = if sample.is_finite() { sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE) } else { 0.0 };
    }
}

// By hand, so that a log line does not hold millions of samples.
impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Sound({} frames at {} Hz)", self.frames.len(), self.rate)
    }
}
