//! What each difficulty plays: first the melody, then chords, then drums where there is room.

use beatwright_chart::Placed;

use super::board::{BEAT, Board, LANES, Ticks};
use super::ear::{Heard, Hit, Tone};
use super::fingering;

pub(super) struct Difficulty {
    pub name: &'static str,
    most_at_once: usize,
    /// The melody's notes, and the hits that fill its gaps, are those on these grids.
    melody_grid: Ticks,
    fill_grid: Ticks,
    /// The least time from one note to the next in any lane.
    least_seconds: f64,
    /// How far a hit must be from every other note to count as filling a gap.
    gap: Ticks,
    /// Besides a phrase's last, notes at least this long are holds.
    shortest_held: Ticks,
    /// How long before the next note a hold ends.
    release: Ticks,
    /// Whether the snare joins the melody in chords, and goes on under its holds.
    plays_the_snare: bool,
}

pub(super) const DIFFICULTIES: [Difficulty; 3] = [
    Difficulty {
        name: "Easy",
        most_at_once: 1,
        melody_grid: BEAT,
        fill_grid: BEAT,
        least_seconds: 0.4,
        gap: 2 * BEAT,
        shortest_held: Ticks::MAX,
        release: BEAT,
        plays_the_snare: false,
    },
    Difficulty {
        name: "Normal",
        most_at_once: 2,
        melody_grid: BEAT / 2,
        fill_grid: BEAT / 2,
        least_seconds: 0.15,
        gap: BEAT,
        shortest_held: 3 * BEAT / 2,
        release: BEAT / 2,
        plays_the_snare: false,
    },
    Difficulty {
        name: "Hard",
        most_at_once: 2,
        melody_grid: 1,
        fill_grid: 1,
        least_seconds: 0.07,
        gap: BEAT / 2,
        shortest_held: 3 * BEAT / 2,
        release: BEAT / 2,
        plays_the_snare: true,
    },
];

/// A shorter hold would be over before it could be told from a tap.
const SHORTEST_HOLD: Ticks = BEAT;
const LONGEST_HOLD: Ticks = 4 * BEAT;

struct Charter<'a> {
    heard: &'a Heard,
    difficulty: &'a Difficulty,
    board: Board,
    least: Ticks,
}

pub(super) fn chart(heard: &Heard, difficulty: &Difficulty) -> Vec<Placed> {
    let board = Board::new(difficulty.most_at_once, heard.ticks_a_second);
    let least = (difficulty.least_seconds * heard.ticks_a_second).ceil() as Ticks;
    let mut charter = Charter { heard, difficulty, board, least };
    charter.follow_melody();
    charter.add_chords();
    charter.fill_gaps();
    charter.board.notes()
}

impl Charter<'_> {
    fn follow_melody(&mut self) {
        let mut chosen: Vec<Tone> = Vec::new();
        for tone in self.heard.melody.iter().filter(|tone| tone.at % self.difficulty.melody_grid == 0) {
            let matters =
                |tone: &Tone| (tone.rest_end.is_some(), [BEAT, 2 * BEAT, 4 * BEAT].map(|grid| tone.at % grid == 0));
            // Of two that are too close, the one on the stronger beat stays.
            chosen.pop_if(|last| tone.at - last.at < self.least && matters(tone) > matters(last));
            if chosen.last().is_none_or(|last| tone.at - last.at >= self.least) {
                chosen.push(*tone);
            }
        }
        let nexts = chosen.iter().skip(1).map(|next| next.at).chain([self.heard.end]);
        let notes: Vec<_> = chosen.iter().zip(nexts).map(|(tone, next)| (*tone, self.end_of(tone, next))).collect();
        let lanes = fingering::lanes(&notes, self.board.fair_gap);
        for (index, &(Tone { at, .. }, end)) in notes.iter().enumerate() {
            self.board.place(at, end, |lane| lane.abs_diff(lanes[index]) as f32);
            // At once, or the notes after it could take every lane that the chord might have.
            if self.heard.phrase_starts.contains(&at) {
                let soon = notes[index..].iter().take_while(|(tone, _)| tone.at - at < self.board.fair_gap).count();
                self.add_to_note(at, &lanes[index..index + soon]);
            }
        }
    }

    /// Where a note's hold ends, which for a tap is where it starts.
    fn end_of(&self, tone: &Tone, next: Ticks) -> Ticks {
        let Difficulty { shortest_held, release, .. } = *self.difficulty;
        let end = match tone.rest_end {
            Some(rest_end) => rest_end - BEAT,
            None if tone.length >= shortest_held => tone.at + tone.length,
            None => tone.at,
        };
        let end = end.min(next - release.max(self.least)).min(tone.at + LONGEST_HOLD) / release * release;
        if end - tone.at >= SHORTEST_HOLD { end } else { tone.at }
    }

    /// On the phrase starts where the melody rests, and then on the snare.
    fn add_chords(&mut self) {
        for &at in &self.heard.phrase_starts {
            let is_struck =
                [Hit::Kick, Hit::Snare, Hit::Accompaniment].iter().any(|&hit| self.heard.hits.contains(&(hit, at)));
            if is_struck && self.difficulty.most_at_once > 1 && !self.board.starts_near(at, self.least) {
                self.add_hit(Hit::Kick, at);
                self.add_to_note(at, &[]);
            }
        }
        let snares = self.heard.hits.iter().filter(|(hit, at)| *hit == Hit::Snare && at % BEAT == 0);
        for &(_, at) in snares.filter(|_| self.difficulty.plays_the_snare) {
            if self.board.starts_near(at, BEAT / 2) { self.add_to_note(at, &[]) } else { self.add_hit(Hit::Snare, at) }
        }
    }

    /// Makes a chord of the note that starts here: with the other hand if it can, and not in a lane that is `wanted`.
    fn add_to_note(&mut self, at: Ticks, wanted: &[usize]) {
        if let Some(first) = self.board.lane_at(at) {
            let cost = |lane: usize| {
                let (is_same_hand, is_wanted) = (lane / 2 == first / 2, wanted.contains(&lane));
                lane.abs_diff(LANES - 1 - first) as f32 + 2.0 * f32::from(is_same_hand) + 10.0 * f32::from(is_wanted)
            };
            self.board.place(at, at, cost);
        }
    }

    fn fill_gaps(&mut self) {
        let Difficulty { fill_grid, gap, .. } = *self.difficulty;
        // Strong beats are offered first, so that what is played is what a listener would tap.
        for (is_drum, gap) in [(true, gap), (false, gap.max(BEAT))] {
            for grid in [2 * BEAT, BEAT, BEAT / 2, 1].into_iter().filter(|&grid| grid >= fill_grid) {
                for &(hit, at) in &self.heard.hits {
                    let is_offered = at % grid == 0 && (hit != Hit::Accompaniment) == is_drum;
                    let is_clear = !self.board.sounds_near(at, self.least.max(gap.min(BEAT)));
                    if is_offered && is_clear && !self.board.starts_near(at, gap) {
                        self.add_hit(hit, at);
                    }
                }
            }
        }
    }

    /// Low drums go to the left and high ones to the right, moving on from the lane before.
    fn add_hit(&mut self, hit: Hit, at: Ticks) {
        let wish = match hit {
            Hit::Kick => 0.4,
            Hit::Snare => 2.6,
            Hit::Tom | Hit::Accompaniment => 1.5,
        };
        let before = self.board.lane_before(at);
        self.board.place(at, at, |lane| (lane as f32 - wish).abs() + f32::from(Some(lane) == before));
    }
}
