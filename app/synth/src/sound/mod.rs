//! From a score to samples.
//!
//! Only arithmetic and `libm` are used, and noise has a fixed seed, so the samples are the same on every machine.

mod balance;
mod drum;
mod filter;
mod kit;
mod layers;
mod master;
mod mix;
mod patches;
mod player;
mod room;
#[cfg(test)]
mod tests;
mod voice;
mod wavetable;
#[cfg(test)]
mod whole_tests;

use std::ops::Range;
use std::sync::OnceLock;

use beatwright_time::Micros;

use self::master::{BLOCK_FRAMES, CEILING_DB, Limiter, STEM_CEILING_DB};
use crate::score::Origin;
use crate::{RATE, Tune};

/// How long before an excerpt its room starts to fill.
const RUN_UP_SECONDS: f32 = 1.0;

/// Left, then right.
type Frame = [f32; 2];

/// Parts that are heard, or exported, together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stem {
    /// A pitched part's name, or `drums`.
    pub name: String,
    /// Positions in [`Tune::parts`].
    pub parts: Vec<usize>,
}

/// What the whole mix needs, kept because a game asks for its stems one by one. It is no part of a tune's value.
#[derive(Debug, Default)]
pub(crate) struct StemLimiter(OnceLock<Limiter>);

impl Clone for StemLimiter {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for StemLimiter {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Tune {
    /// The whole mix, left and right at [`RATE`], exactly [`Self::length`] long. No sample is above -1 dBFS.
    pub fn render(&self) -> Vec<[f32; 2]> {
        let mut mix = self.unlimited();
        Limiter::suiting(&mix, CEILING_DB, self.loops).finish(&mut mix);
        mix
    }

    /// A stem for each pitched part that is heard, and one for all the drums.
    pub fn stems(&self) -> Vec<Stem> {
        let heard = (0..self.parts.len()).filter(|&part| self.heard_notes().any(|note| note.part == part));
        let (drums, pitched): (Vec<_>, Vec<_>) = heard.partition(|&part| self.parts[part].instrument.is_drum());
        let pitched = pitched.into_iter().map(|part| Stem { name: self.parts[part].name.clone(), parts: vec![part] });
        pitched.chain((!drums.is_empty()).then(|| Stem { name: "drums".into(), parts: drums })).collect()
    }

    /// Each stem as it sounds within the mix, with its own echo and reverb, rendered as it is asked for. Stems that
    /// share the parts out between them add up to [`Self::render`], except where one alone would clip.
    pub fn render_stems<'a>(&'a self, stems: &'a [Stem]) -> impl Iterator<Item = Vec<[f32; 2]>> + 'a {
        let limiter = self.stem_limiter.0.get_or_init(|| Limiter::suiting(&self.unlimited(), CEILING_DB, self.loops));
        stems.iter().map(move |stem| {
            let mut sound = mix::whole(self, &|part| stem.parts.contains(&part));
            limiter.finish(&mut sound);
            Limiter::suiting(&sound, STEM_CEILING_DB, self.loops).apply(&mut sound);
            sound
        })
    }

    /// A stretch of its music with some of its parts, for hearing a change before the whole is ready. It differs from
    /// the whole only by the faintest of the echo and the reverb from before it.
    pub fn render_excerpt(&self, time: Range<Micros>, plays: impl Fn(usize) -> bool) -> Vec<[f32; 2]> {
        let [start, end] =
            [time.start, time.end].map(|time| time.clamp(Micros::ZERO, self.length()).frames(RATE) as usize);
        let first = start.saturating_sub(frames(RUN_UP_SECONDS)) / BLOCK_FRAMES * BLOCK_FRAMES;
        let mut sound = mix::span(self, &plays, first..end.max(start));
        Limiter::suiting(&sound, CEILING_DB, false).apply(&mut sound);
        sound.split_off(start - first)
    }

    fn unlimited(&self) -> Vec<Frame> {
        match &self.origin {
            Origin::Effect(effect) => layers::mix(effect, self.volume_db),
            _ => mix::whole(self, &|_| true),
        }
    }
}

fn peak(sound: &[Frame]) -> f32 {
    sound.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn frames(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

fn gain_of(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}

fn ratio_of(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

/// What to multiply by on each frame to fall to about a third in so many seconds.
fn decay_per_frame(seconds: f32) -> f32 {
    libm::expf(-1.0 / (seconds * RATE as f32))
}

/// Brings the last `length` frames smoothly to silence.
fn fade_out(sound: &mut [Frame], length: usize) {
    for (from_end, frame) in sound.iter_mut().rev().take(length).enumerate() {
        let left = from_end as f32 / length as f32;
        let gain = left * left * (3.0 - 2.0 * left);
        *frame = [frame[0] * gain, frame[1] * gain];
    }
}
