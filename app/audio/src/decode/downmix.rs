//! Any number of channels to stereo.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

/// How much of each channel goes to the left and to the right. Each side sums to 1, so that nothing clips.
pub(super) fn weights(channels: &Channels) -> Vec<[f32; 2]> {
    let weights: Vec<[f32; 2]> = match channels {
        _ if channels.count() == 1 => vec![[1.0, 1.0]],
        Channels::Positioned(positions) if channels.count() > 2 => positions.iter().map(weight_of).collect(),
        _ => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(channels.count()).collect(),
    };
    let totals = [0, 1].map(|side| weights.iter().map(|weight| weight[side]).sum::<f32>().max(1.0));
    weights.iter().map(|weight| [weight[0] / totals[0], weight[1] / totals[1]]).collect()
}

fn weight_of(position: Position) -> [f32; 2] {
    match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 | Position::LFE2 => [0.0, 0.0],
        Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER => [FRAC_1_SQRT_2, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    }
}

/// One stereo frame from a sample of each channel.
pub(super) fn frame(samples: &[f32], weights: &[[f32; 2]]) -> [f32; 2] {
    match *samples {
        [mono] => [mono, mono],
        [left, right] => [left, right],
        _ => [0, 1].map(|side| samples.iter().zip(weights).map(|(sample, weight)| sample * weight[side]).sum()),
    }
}
