//! The last stage: keeps every sample under the ceiling, and ends in silence unless the sound loops.

use super::{Frame, fade_out, frames, gain_of, peak};

pub(super) const CEILING_DB: f32 = -1.0;
/// Parts can cancel each other, so one alone may peak higher than the mix. It is left alone unless it would clip.
pub(super) const STEM_CEILING_DB: f32 = -0.01;
const END_FADE_SECONDS: f32 = 0.03;
pub(super) const BLOCK_FRAMES: usize = 48;
/// How much the gain may change from one block to the next, on the way down and on the way back up.
const ATTACK_DB: f32 = 0.6;
const RELEASE_DB: f32 = 0.06;

/// The gain that one mix needs from moment to moment. Its stems are given the same, so that they add up to it.
#[derive(Debug)]
pub(super) struct Limiter {
    /// The gain at each edge between blocks is safe for both, so a straight line from edge to edge is safe too.
    edges: Vec<f32>,
    loops: bool,
}

impl Limiter {
    /// With the whole sound at hand, the gain can come down ahead of a peak without delaying the sound.
    pub fn suiting(mix: &[Frame], ceiling_db: f32, loops: bool) -> Self {
        // A hair lower, so that rounding cannot take a sample over.
        let ceiling = gain_of(ceiling_db - 0.001);
        let mut edges = vec![1.0_f32; mix.len().div_ceil(BLOCK_FRAMES) + 1];
        for (index, block) in mix.chunks(BLOCK_FRAMES).enumerate() {
            let safe = ceiling / peak(block).max(ceiling);
            edges[index] = edges[index].min(safe);
            edges[index + 1] = safe;
        }
        // A loop's two ends are one moment, and what is done at one carries round to the other.
        for _ in 0..if loops { 2 } else { 1 } {
            slow_the_rise(edges.iter_mut().rev(), ATTACK_DB);
            slow_the_rise(edges.iter_mut(), RELEASE_DB);
            if let [first, .., last] = &mut edges[..]
                && loops
            {
                *first = first.min(*last);
                *last = *first;
            }
        }
        Self { edges, loops }
    }

    pub fn apply(&self, sound: &mut [Frame]) {
        let blocks = sound.chunks_mut(BLOCK_FRAMES).zip(self.edges.windows(2));
        for (block, edge) in blocks.filter(|(_, edge)| *edge != [1.0; 2]) {
            let step = (edge[1] - edge[0]) / block.len() as f32;
            for (index, frame) in block.iter_mut().enumerate() {
                let gain = edge[0] + step * index as f32;
                *frame = [frame[0] * gain, frame[1] * gain];
            }
        }
    }

    pub fn finish(&self, sound: &mut [Frame]) {
        self.apply(sound);
        if !self.loops {
            fade_out(sound, frames(END_FADE_SECONDS).min(sound.len() / 4));
        }
    }
}

fn slow_the_rise<'a>(gains: impl Iterator<Item = &'a mut f32>, step_db: f32) {
    let step = gain_of(step_db);
    let mut before = 1.0;
    for gain in gains {
        *gain = gain.min(before * step);
        before = *gain;
    }
}
