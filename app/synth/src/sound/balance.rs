//! Sets a composed part's level by measuring it, as someone at a mixing desk would by ear.

use std::collections::BTreeSet;

use super::{Frame, gain_of, peak};
use crate::{Note, RATE, Tune};

/// Sparse, short notes would need peaks that the limiter flattens to be as loud as held ones. They stay quieter instead.
const MOST_PEAK_OVER_LEVEL_DB: f32 = 11.0;
/// The ear hears what lies above about 1.5 kHz some 4 dB louder.
const TREBLE_FOLLOWING: f32 = 0.18;
const TREBLE_BOOST: f32 = 0.7;

/// The gain that brings a part's sounds to a loudness, over the bars in which its notes start.
pub(super) fn gain(tune: &Tune, sounds: &[(Vec<Frame>, Vec<&Note>)], loudness_db: f32) -> f32 {
    let (mut energy, mut highest, mut bars) = (0.0, 0.0_f32, BTreeSet::new());
    let metre = tune.metre();
    for (sound, notes) in sounds {
        energy += heard_energy(sound) * notes.iter().map(|note| note.strength * note.strength).sum::<f32>();
        highest = highest.max(peak(sound));
        bars.extend(notes.iter().map(|note| note.beat.floor() / metre));
    }
    if energy == 0.0 {
        return 1.0;
    }
    let frames = tune.tempo_map.time_of((bars.len() as i64 * metre).into()).0.frames(RATE);
    let level = gain_of(loudness_db);
    (level / libm::sqrtf(energy / frames as f32)).min(level * gain_of(MOST_PEAK_OVER_LEVEL_DB) / highest)
}

/// Of both sides together.
pub(super) fn heard_energy(sound: &[Frame]) -> f32 {
    let (mut low, mut sums) = ([0.0_f32; 2], [0.0_f32; 2]);
    for frame in sound {
        for side in 0..2 {
            low[side] += TREBLE_FOLLOWING * (frame[side] - low[side]);
            let heard = frame[side] + TREBLE_BOOST * (frame[side] - low[side]);
            sums[side] += heard * heard;
        }
    }
    sums[0] + sums[1]
}
