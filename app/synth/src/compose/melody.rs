//! Themes: a motif, a reply, the motif again over other chords, and a cadence.
//!
//! The seed draws many shapes for each theme. Each is fitted to the chords, and the most tuneful is kept. A theme's
//! later phrases start as its first did, and close in their own way.

use super::chord::Chord;
use super::fit::{Aim, Slot, fit};
use super::form::{Closing, Kind, Phrase};
use super::rhythm::{PACES, Strike, strikes};
use super::{BAR, BEAT, Brief};
use crate::dice::Dice;

const DRAFTS: usize = 24;
/// From this tempo on, a melody takes the next calmer rhythms.
const FAST_TEMPO: f64 = 146.0;

/// A note of a melody, in steps from the start of its phrase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sung {
    pub step: i32,
    pub length: i32,
    pub degree: i32,
    pub chord: Chord,
}

impl Sung {
    /// Semitones above the tonic.
    pub fn pitch(&self) -> i32 {
        self.chord.pitch(self.degree)
    }
}

/// A theme before it meets any chords.
struct Shape {
    strikes: Vec<Strike>,
    /// For each strike, degrees up from the one before.
    intervals: Vec<i32>,
    /// For each bar, whether it says the first bar again.
    echoes: [bool; 4],
    /// For each bar, the degree that it lies around.
    heights: [f32; 4],
}

struct Theme {
    kind: Kind,
    shape: Shape,
    /// The degrees of its first phrase.
    first: Vec<i32>,
}

pub(super) struct Singer {
    themes: Vec<Theme>,
    last_degree: i32,
}

/// The kind of phrase whose theme this kind has.
fn source(kind: Kind) -> Kind {
    if matches!(kind, Kind::Intro | Kind::Outro) { Kind::Chorus } else { kind }
}

impl Singer {
    pub fn new(brief: &Brief, phrases: &[Phrase]) -> Self {
        let theme = |kind| phrases.iter().find(|phrase| phrase.kind == kind).map(|phrase| Theme::new(brief, phrase));
        let themes = [Kind::Verse, Kind::Build, Kind::Chorus, Kind::Bridge].into_iter().filter_map(theme).collect();
        Self { themes, last_degree: 7 }
    }

    pub fn sing(&mut self, phrase: &Phrase) -> Vec<Sung> {
        let Some(theme) = self.themes.iter().find(|theme| theme.kind == source(phrase.kind)) else {
            let degree = if self.last_degree < 3 { 0 } else { 7 };
            return vec![Sung { step: 0, length: phrase.bars * BAR / 2, degree, chord: phrase.chords.at(0) }];
        };
        let mut slots = theme.shape.slots(phrase);
        theme.shape.recall(&mut slots, &theme.first, 2 * BAR);
        let sung =
            |(slot, degree): (&Slot, i32)| Sung { step: slot.step, length: slot.length, degree, chord: slot.chord };
        let melody: Vec<Sung> = slots.iter().zip(fit(&slots).0).map(sung).collect();
        self.last_degree = melody[melody.len() - 1].degree;
        melody
    }
}

impl Theme {
    fn new(brief: &Brief, phrase: &Phrase) -> Self {
        let kind = phrase.kind;
        let pace = brief.style.manner().pace + brief.mood.temper().pace - i32::from(brief.tempo >= FAST_TEMPO);
        // Paces run from 0 to 4, and the odd ones have a verse that is calmer than its chorus.
        let pace = match kind {
            Kind::Chorus => (pace + 1) / 2,
            Kind::Bridge => pace / 2 - 1,
            _ => pace / 2,
        };
        let mut dice = brief.dice(kind.into());
        let (rhythm, echoes) = rhythm(kind, pace.clamp(0, 2) as usize, &mut dice);
        let draft = |_| {
            let shape = Shape::drawn(kind, strikes(&rhythm), echoes, &mut dice);
            let mut slots = shape.slots(phrase);
            // The chords bend the motif, and it is the bent one that has to come again.
            let bent = fit(&slots).0;
            shape.recall(&mut slots, &bent, BAR);
            let (first, cost) = fit(&slots);
            (0.25 * cost + dullness(&first), Self { kind, shape, first })
        };
        (0..DRAFTS).map(draft).min_by(|one, other| one.0.total_cmp(&other.0)).expect("there are drafts").1
    }
}

/// A phrase's pattern, and which of its bars echo the first.
fn rhythm(kind: Kind, pace: usize, dice: &mut Dice) -> (String, [bool; 4]) {
    let cells = &PACES[pace];
    let [call, response, cadence] = [cells.calls, cells.responses, cells.cadences].map(|all| dice.pick(all));
    match kind {
        Kind::Build => ([call, call, call, cadence].concat(), [false, true, true, false]),
        _ => ([call, response, call, cadence].concat(), [false, false, true, false]),
    }
}

impl Shape {
    fn drawn(kind: Kind, strikes: Vec<Strike>, echoes: [bool; 4], dice: &mut Dice) -> Self {
        let heights = match kind {
            Kind::Verse => dice.pick(&[[5.0, 5.0, 6.5, 5.0], [6.0, 4.5, 7.0, 5.5], [4.5, 6.0, 6.0, 5.0]]),
            Kind::Build => [5.0, 6.5, 8.0, 8.5],
            Kind::Bridge => [8.0, 7.0, 6.5, 7.0],
            _ => dice.pick(&[[9.0, 8.0, 10.5, 8.0], [10.0, 8.5, 9.5, 7.5], [8.5, 9.5, 10.0, 8.0]]),
        };
        let (mut direction, mut last, mut wandered) = (dice.pick(&[-1, 1]), 0_i32, 0_i32);
        let mut next_interval = || {
            // A line tends to keep its direction, but steps back after a leap, and turns before it strays.
            let has_leapt = last.abs() > 2;
            if has_leapt || wandered * direction > 2 || dice.chance(0.25) {
                direction = -direction;
            }
            last = direction * if has_leapt { 1 } else { dice.pick(&[0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4]) };
            wandered += last;
            last
        };
        Self { intervals: strikes.iter().map(|_| next_interval()).collect(), strikes, echoes, heights }
    }

    fn slots(&self, phrase: &Phrase) -> Vec<Slot> {
        let slot = |(index, &Strike { step, length, .. }): (usize, &Strike)| {
            let (end, change) = (step + length, phrase.chords.change_after(step));
            // A note just ahead of a chord and held into it belongs to that chord. An earlier one makes way.
            let anticipates = end > change && change - step <= BEAT / 2;
            let chord = phrase.chords.at(if anticipates { change } else { step });
            let fits_next = phrase.chords.at(change) == chord;
            let length = if fits_next { length } else { length.min(change - step) };
            let next = self.strikes.get(index + 1);
            let is_strong = (step..step + length).any(|step| step % (BAR / 2) == 0);
            let pauses = next.is_none_or(|next| next.step > step + length || next.step == 2 * BAR);
            let starts_half = step % (2 * BAR) == 0 || step % BAR == 0 && self.echoes[(step / BAR) as usize];
            let aim = match (next, phrase.closing) {
                (Some(_), _) => Aim::Free,
                (None, Closing::Open) => Aim::AwayFromTonic,
                (None, Closing::Closed) => Aim::Tonic,
                (None, Closing::Leading) => Aim::NextToTonic,
            };
            let (interval, insistence) = match aim {
                Aim::Tonic => (-1, 0.6),
                _ if starts_half => (self.intervals[index], 0.15),
                _ => (self.intervals[index], 1.0),
            };
            let height = self.heights[(step / BAR) as usize];
            let is_structural = is_strong || pauses || length > BEAT;
            Slot { step, length, chord, is_structural, interval, insistence, height, aim }
        };
        self.strikes.iter().enumerate().map(slot).collect()
    }

    /// Has the slots before a step take the degrees of an earlier line, and each echo move as its first bar did.
    fn recall(&self, slots: &mut [Slot], earlier: &[i32], until_step: i32) {
        for (index, slot) in slots.iter_mut().enumerate() {
            let original = self.strikes.iter().position(|strike| strike.step == slot.step % BAR);
            if slot.step < until_step {
                slot.aim = Aim::Pinned(earlier[index]);
            } else if let Some(original @ 1..) = original.filter(|_| self.echoes[(slot.step / BAR) as usize]) {
                (slot.interval, slot.insistence) = (earlier[original] - earlier[original - 1], 2.5);
            }
        }
    }
}

/// How far a line falls short of a good tune: a span of about an octave, one high point, mostly steps but a leap or
/// two that turn back, and little marking time.
fn dullness(degrees: &[i32]) -> f32 {
    let moves: Vec<i32> = degrees.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let share = |count: usize| count as f32 / moves.len() as f32;
    let (lowest, highest) = degrees.iter().fold((i32::MAX, 0), |(low, high), &at| (low.min(at), high.max(at)));
    let span = ((highest - lowest) as f32 - 6.0).abs();
    let summits = degrees.iter().filter(|&&degree| degree == highest).count() - 1;
    let standing = share(moves.iter().filter(|&&moved| moved == 0).count());
    let steps = share(moves.iter().filter(|moved| moved.abs() == 1).count());
    let trills = degrees.windows(4).filter(|four| four[0] == four[2] && four[1] == four[3]).count();
    let runaways = moves.windows(2).filter(|pair| pair[0].abs() > 2 && pair[0] * pair[1] > 0).count();
    let leaps = moves.iter().filter(|moved| moved.abs() > 2).count() as f32;
    0.9 * span
        + 0.6 * summits as f32
        + 12.0 * (standing - 0.18).max(0.0)
        + 8.0 * (steps - 0.58).abs()
        + 1.2 * trills as f32
        + 1.5 * runaways as f32
        + 0.8 * (leaps - 2.0).abs()
}
