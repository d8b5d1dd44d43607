//! Sets a composed part's level by measuring it, as someone at a mixing desk would by ear.

use std::collections::BTreeSet;

use super::{Frame, gain_of, peak, player};
use crate::score::Level;
use crate::{Note, RATE, Tune};

/// Sparse, short notes would need peaks that the limiter flattens to be as loud as held ones. They stay quieter instead.
const MOST_PEAK_OVER_LEVEL_DB: f32 = 11.0;
/// The ear hears what lies above about 1.5 kHz some 4 dB louder.
const TREBLE_FOLLOWING: f32 = 0.18;
const TREBLE_BOOST: f32 = 0.7;

/// What a part is multiplied by at a volume of 0.
pub(super) fn gain(tune: &Tune, part: usize) -> f32 {
    match tune.parts[part].level {
        Level::Trimmed(decibels) => gain_of(decibels),
        Level::Balanced(decibels) => balanced(tune, part, gain_of(decibels)).unwrap_or(1.0),
    }
}

/// Its middle pitch stands for all of them, so an excerpt is in the same balance without the whole being played.
fn balanced(tune: &Tune, part: usize, level: f32) -> Option<f32> {
    let notes: Vec<&Note> = tune.notes.iter().filter(|note| note.part == part).collect();
    let mut pitches: Vec<_> = notes.iter().map(|note| note.pitch).collect();
    pitches.sort_unstable();
    let pitch = *pitches.get(pitches.len() / 2)?;
    let alike: Vec<Note> = notes.iter().map(|&&note| Note { pitch, tone: 0, ..note }).collect();
    let (mut energy, mut highest) = (0.0, 0.0_f32);
    player::play(tune, &tune.parts[part], alike.iter(), |sound, notes| {
        energy += heard_energy(sound) * notes.iter().map(|note| note.strength * note.strength).sum::<f32>();
        highest = highest.max(peak(sound));
    });
    let metre = tune.metre();
    let bars: BTreeSet<i64> = notes.iter().map(|note| note.beat.floor() / metre).collect();
    let frames = tune.tempo_map.time_of((bars.len() as i64 * metre).into()).0.frames(RATE);
    Some((level / libm::sqrtf(energy / frames as f32)).min(level * gain_of(MOST_PEAK_OVER_LEVEL_DB) / highest))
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
