//! Which notes stand for a chord, and in which octaves, so that each voice moves as little as it can.

use super::chord::Chord;

/// How rich chords are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Colour {
    Triad,
    Seventh,
    /// The ninth in place of the root, which the bass has.
    Ninth,
}

/// One player's hand, which remembers where it was.
pub(super) struct Hand {
    centre: i32,
    last: Vec<i32>,
}

impl Hand {
    /// It keeps near a MIDI number.
    pub fn near(centre: i32) -> Self {
        Self { centre, last: Vec::new() }
    }

    /// MIDI numbers from the lowest up, for notes given in any octave.
    pub fn voice(&mut self, notes: &[i32]) -> Vec<i32> {
        let inversion = |lowest: i32| {
            let mut pitches: Vec<i32> = notes.iter().map(|note| lowest + (note - lowest).rem_euclid(12)).collect();
            pitches.sort_unstable();
            pitches
        };
        let inversions = (self.centre - 10..=self.centre).map(inversion);
        self.last = inversions.min_by_key(|pitches| self.cost(pitches)).expect("there are inversions");
        self.last.clone()
    }

    fn cost(&self, pitches: &[i32]) -> i32 {
        let nearest = |pitch: &i32| self.last.iter().map(|last| (last - pitch).abs()).min().unwrap_or(0);
        let (lowest, highest) = (pitches[0], pitches[pitches.len() - 1]);
        let is_muddy = pitches[1] - lowest <= 2 && lowest < 57;
        let is_harsh = highest - pitches[pitches.len() - 2] == 1;
        2 * pitches.iter().map(nearest).sum::<i32>()
            + (lowest + highest - 2 * self.centre).abs()
            + 12 * i32::from(is_muddy)
            + 16 * i32::from(is_harsh)
    }
}

/// With its second voice from the top an octave down, which fills the room between the bass and a close chord.
pub(super) fn opened(mut pitches: Vec<i32>) -> Vec<i32> {
    let second = pitches.len() - 2;
    pitches[second] -= 12;
    pitches
}

/// A chord's notes in semitones above the tonic. `leaned_on` are the pitches that the melody dwells on meanwhile: an
/// added note a semitone under one of those would grate, so it is left out.
pub(super) fn notes(chord: Chord, colour: Colour, leaned_on: &[i32]) -> Vec<i32> {
    let note = |degrees| chord.pitch(chord.root + degrees);
    let is_clear = |degrees| leaned_on.iter().all(|pitch| (pitch - note(degrees)).rem_euclid(12) != 1);
    let has_seventh = colour >= Colour::Seventh && is_clear(6);
    let has_ninth = colour == Colour::Ninth && chord.interval(1) == 2 && is_clear(1);
    let degrees: &[i32] = match (has_seventh, has_ninth) {
        (true, true) => &[1, 2, 4, 6],
        (true, false) => &[0, 2, 4, 6],
        (false, true) => &[0, 1, 2, 4],
        (false, false) => &[0, 2, 4],
    };
    degrees.iter().map(|&degrees| note(degrees)).collect()
}
