//! Fits the shape of a melody to its chords: of all the lines that break no rule of part-writing, finds the one
//! nearest to the shape.

use std::ops::RangeInclusive;

use super::chord::Chord;

/// The degrees that a melody may use: two octaves, less a step, from the tonic near middle C.
pub(super) const COMPASS: RangeInclusive<i32> = 0..=13;
const DEGREES: usize = *COMPASS.end() as usize + 1;
/// The cost of breaking a rule. It is finite, so that there is always a best line.
const BROKEN: f32 = 1000.0;
/// A sixth.
const WIDEST_LEAP: i32 = 5;

/// What is asked of one note.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub step: i32,
    pub length: i32,
    pub chord: Chord,
    /// Whether it must be in the chord. Any other note may pass between two that are.
    pub is_structural: bool,
    /// Degrees up from the note before, and how much that matters.
    pub interval: i32,
    pub insistence: f32,
    /// The degree that the line should be near.
    pub height: f32,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    Free,
    /// This very degree, as when a motif comes again.
    Pinned(i32),
    Tonic,
    AwayFromTonic,
    NextToTonic,
}

/// One degree over one slot's chord.
#[derive(Clone, Copy)]
struct Choice {
    degree: i32,
    pitch: i32,
    is_in_chord: bool,
}

impl Slot {
    fn cost(&self, degree: i32) -> f32 {
        let away = degree as f32 - self.height;
        let dissonance = match (self.chord.has(degree), self.chord.grates(degree)) {
            (true, _) => 0.0,
            _ if self.is_structural => BROKEN,
            (false, true) if self.length > 2 => BROKEN,
            (false, true) => 0.5 * self.length as f32,
            (false, false) => 0.1 * self.length as f32,
        };
        let missed = match self.aim {
            Aim::Pinned(pinned) if degree != pinned => BROKEN / 10.0,
            Aim::Tonic if degree % 7 != 0 => BROKEN,
            Aim::AwayFromTonic if degree % 7 == 0 => 6.0,
            Aim::NextToTonic if !matches!(degree, 6 | 8) => 6.0,
            _ => 0.0,
        };
        0.07 * away * away + dissonance + missed
    }

    fn choices(&self) -> [Choice; DEGREES] {
        std::array::from_fn(|degree| {
            let degree = degree as i32;
            Choice { degree, pitch: self.chord.pitch(degree), is_in_chord: self.chord.has(degree) }
        })
    }

    fn cost_from(&self, before: &Slot, from: Choice, to: Choice) -> f32 {
        let (moved, semitones) = (to.degree - from.degree, (to.pitch - from.pitch).abs());
        let is_step = moved.abs() == 1 && semitones <= 2;
        let is_awkward = moved.abs() > WIDEST_LEAP || semitones == 6 || moved.abs() <= 1 && semitones > 2;
        let is_unresolved = !from.is_in_chord && !is_step;
        let is_unprepared = !to.is_in_chord && moved.abs() > 2;
        if is_awkward || is_unresolved || is_unprepared {
            return BROKEN;
        }
        let turned = (moved.signum() - self.interval.signum()).abs() as f32;
        let hurried = if before.length == 1 { 0.5 * (moved.abs() - 1).abs() as f32 } else { 0.0 };
        let leap = 0.35 * (moved.abs() - 2).max(0) as f32;
        self.insistence * (0.6 * (moved - self.interval).abs() as f32 + turned) + hurried + leap
    }
}

/// The cheapest degrees for the slots, and their cost.
pub(super) fn fit(slots: &[Slot]) -> (Vec<i32>, f32) {
    // For each slot and degree: the degree before it on the cheapest line to there, and that line's cost.
    let mut lines = Vec::with_capacity(slots.len());
    let mut before = slots[0].choices();
    lines.push(before.map(|choice| (0, slots[0].cost(choice.degree))));
    for (index, pair) in slots.windows(2).enumerate() {
        let (choices, so_far) = (pair[1].choices(), lines[index]);
        lines.push(choices.map(|to| {
            let costs = before.iter().zip(so_far).map(|(&from, line)| line.1 + pair[1].cost_from(&pair[0], from, to));
            let (from, cost) = cheapest(costs);
            (from, cost + pair[1].cost(to.degree))
        }));
        before = choices;
    }
    let (mut degree, cost) = cheapest(lines[slots.len() - 1].iter().map(|line| line.1));
    let mut degrees = vec![0; slots.len()];
    for (place, line) in degrees.iter_mut().zip(&lines).rev() {
        (*place, degree) = (degree, line[degree as usize].0);
    }
    (degrees, cost)
}

/// The lowest of the degrees that cost least, and its cost.
fn cheapest(costs: impl Iterator<Item = f32>) -> (i32, f32) {
    (0..).zip(costs).fold((0, f32::INFINITY), |best, other| if other.1 < best.1 { other } else { best })
}
