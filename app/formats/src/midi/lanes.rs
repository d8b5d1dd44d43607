//! Giving lanes to the notes of music that has only pitches.

use super::events::Key;
use crate::MOST_LANES;

const FEWEST_LANES: usize = 4;
/// Music with no more pitches than this, such as a drum part, gets a lane for each.
const MOST_PITCH_LANES: usize = 8;

/// How many lanes there are, and each key's. The keys are by tick, then pitch. Lower pitches go to the left, and a
/// chord's notes get a lane each for as long as there are enough.
pub(super) fn spread(keys: &[Key], wanted: Option<u32>) -> (u32, Vec<u32>) {
    let mut pitches: Vec<_> = keys.iter().map(|key| key.pitch).collect();
    pitches.sort_unstable();
    let mut distinct = pitches.clone();
    distinct.dedup();
    let chords = || keys.chunk_by(|one, other| one.tick == other.tick);
    let for_pitches = if distinct.len() <= MOST_PITCH_LANES { distinct.len() } else { 0 };
    let needed = chords().map(<[Key]>::len).fold(FEWEST_LANES.max(for_pitches), usize::max);
    let count = wanted.map_or(needed.min(MOST_LANES as usize), |lanes| lanes as usize);
    // With more pitches than lanes, each lane gets about the same share of the notes.
    let scale = if distinct.len() <= count { &distinct } else { &pitches };
    let home = |pitch: u8| {
        let (below, up_to) =
            (scale.partition_point(|other| *other < pitch), scale.partition_point(|other| *other <= pitch));
        (below + up_to) * count / (2 * scale.len())
    };
    let homes: Vec<_> = (0..=u8::MAX >> 1).map(home).collect();
    let mut lanes = Vec::with_capacity(keys.len());
    for chord in chords() {
        let mut first_free = 0;
        for (index, key) in chord.iter().enumerate() {
            let last_possible = count.saturating_sub(chord.len() - index);
            let lane = match chord.len() > count {
                true => index * count / chord.len(),
                false => homes[usize::from(key.pitch)].clamp(first_free, last_possible),
            };
            first_free = lane + 1;
            lanes.push(lane as u32 + 1);
        }
    }
    (count as u32, lanes)
}
