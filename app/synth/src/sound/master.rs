//! The last stage: takes out rumble, keeps every sample under the ceiling, and ends in silence.

use super::filter::{FLAT, Filter};
use super::{Frame, fade_out, frames, gain_of};

const CEILING_DB: f32 = -1.0;
const RUMBLE_HZ: f32 = 22.0;
const END_FADE_SECONDS: f32 = 0.03;
const BLOCK_FRAMES: usize = 48;
/// How much the gain may change from one block to the next, on the way down and on the way back up.
const ATTACK_DB: f32 = 0.6;
const RELEASE_DB: f32 = 0.06;

pub(super) fn finish(mix: &mut [Frame]) {
    let mut rumble = Filter::new(RUMBLE_HZ, FLAT);
    for frame in mix.iter_mut() {
        *frame = rumble.high_pass(*frame);
    }
    limit(mix);
    fade_out(mix, frames(END_FADE_SECONDS));
}

/// With the whole tune at hand, the gain can come down ahead of a peak without delaying the sound.
fn limit(mix: &mut [Frame]) {
    // A hair lower, so that rounding cannot take a sample over.
    let ceiling = gain_of(CEILING_DB - 0.001);
    // The gain at each edge between blocks is safe for both, so a straight line from edge to edge is safe too.
    let mut edges = vec![1.0_f32; mix.len().div_ceil(BLOCK_FRAMES) + 1];
    for (index, block) in mix.chunks(BLOCK_FRAMES).enumerate() {
        let peak = block.as_flattened().iter().fold(ceiling, |peak, sample| peak.max(sample.abs()));
        edges[index] = edges[index].min(ceiling / peak);
        edges[index + 1] = ceiling / peak;
    }
    slow_the_rise(edges.iter_mut().rev(), ATTACK_DB);
    slow_the_rise(edges.iter_mut(), RELEASE_DB);
    for (block, edge) in mix.chunks_mut(BLOCK_FRAMES).zip(edges.windows(2)).filter(|(_, edge)| *edge != [1.0; 2]) {
        for (index, frame) in block.iter_mut().enumerate() {
            let gain = edge[0] + (edge[1] - edge[0]) * index as f32 / BLOCK_FRAMES as f32;
            *frame = [frame[0] * gain, frame[1] * gain];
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
