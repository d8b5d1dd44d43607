//! Which lane each note of a melody should have, looking ahead as a pianist does so as not to run out of fingers.

use super::board::{LANES, Ticks};
use super::ear::Tone;

/// How many notes back a lane may still be resting. Any more would leave no lane free.
const REMEMBERED: u32 = 3;
/// A hand is the lanes of the last few notes, as digits with the latest lowest.
const HANDS: usize = LANES.pow(REMEMBERED);

const TOO_SOON: f32 = 100.0;
/// For going down as the pitch goes up, and for staying as it moves or moving as it stays.
const WRONG_WAY: f32 = 3.0;
const UNLIKE: f32 = 0.7;

/// For notes with where each ends, the lanes that best follow their pitches and rest for `fair_gap` after each.
pub(super) fn lanes(notes: &[(Tone, Ticks)], fair_gap: Ticks) -> Vec<usize> {
    let mut costs = [0.0_f32; HANDS];
    let mut came_from: Vec<[u8; HANDS]> = Vec::new();
    for (index, (tone, _)) in notes.iter().enumerate() {
        let cost = |hand: usize, lane: usize| {
            let mut earlier = notes[..index].iter().rev().zip(0..REMEMBERED);
            let is_resting =
                earlier.any(|((_, end), back)| hand / LANES.pow(back) % LANES == lane && tone.at - end < fair_gap);
            let turns = notes[..index].last().map(|(last, _)| (tone.pitch.cmp(&last.pitch), lane.cmp(&(hand % LANES))));
            let turning = match turns {
                Some((pitch, lane)) if pitch != lane && pitch == lane.reverse() => WRONG_WAY,
                Some((pitch, lane)) if pitch != lane => UNLIKE,
                _ => 0.0,
            };
            let distance = lane as f32 + 0.5 - tone.height * LANES as f32;
            costs[hand] + distance * distance + turning + TOO_SOON * f32::from(is_resting)
        };
        let best: [(usize, f32); HANDS] = std::array::from_fn(|hand| {
            let befores = (0..LANES).map(|oldest| oldest * HANDS / LANES + hand / LANES);
            cheapest(befores.map(|before| (before, cost(before, hand % LANES))))
        });
        came_from.push(best.map(|(before, _)| before as u8));
        costs = best.map(|(_, cost)| cost);
    }
    let mut hand = cheapest(costs.into_iter().enumerate()).0;
    let mut lanes = vec![0; notes.len()];
    for (lane, befores) in lanes.iter_mut().zip(&came_from).rev() {
        (*lane, hand) = (hand % LANES, befores[hand].into());
    }
    lanes
}

fn cheapest(choices: impl Iterator<Item = (usize, f32)>) -> (usize, f32) {
    choices.min_by(|one, other| one.1.total_cmp(&other.1)).expect("there are lanes")
}
