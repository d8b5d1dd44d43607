//! Chords, as degrees of a scale. Degree 0 is the tonic and 7 the tonic an octave up.

use super::{BAR, PHRASE};

/// Semitones above the tonic.
pub(super) type Scale = [i32; 7];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chord {
    /// The scale while it sounds: a borrowed major chord raises one note, and the melody must too.
    scale: Scale,
    pub root: i32,
}

impl Chord {
    /// From its number in the scale, counting from 1. A `+` after that makes it major.
    pub fn named(name: &str, mut scale: Scale) -> Self {
        let root = i32::from(name.as_bytes()[0] - b'1');
        if name.ends_with('+') && (Self { scale, root }).interval(2) == 3 {
            scale[(root as usize + 2) % 7] += 1;
        }
        Self { scale, root }
    }

    /// Semitones above the tonic.
    pub fn pitch(self, degree: i32) -> i32 {
        12 * degree.div_euclid(7) + self.scale[degree.rem_euclid(7) as usize]
    }

    /// Semitones from the root to so many degrees above it.
    pub fn interval(self, degrees: i32) -> i32 {
        self.pitch(self.root + degrees) - self.pitch(self.root)
    }

    /// Whether a degree is its root, third or fifth.
    pub fn has(self, degree: i32) -> bool {
        matches!((degree - self.root).rem_euclid(7), 0 | 2 | 4)
    }

    /// Whether a degree is a semitone above one of its notes, which grates unless it passes quickly.
    pub fn grates(self, degree: i32) -> bool {
        self.has(degree - 1) && self.pitch(degree) - self.pitch(degree - 1) == 1
    }
}

/// A phrase's chords, one for each half bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Progression([Chord; SLOTS]);

const SLOT: i32 = BAR / 2;
const SLOTS: usize = (PHRASE / SLOT) as usize;

impl Progression {
    /// From a word for each bar, in which `/` parts two chords, as in `1 6 4/5 1`.
    pub fn read(text: &str, scale: Scale) -> Self {
        let halves = text.split(' ').flat_map(|bar| <[&str; 2]>::from(bar.split_once('/').unwrap_or((bar, bar))));
        let chords: Vec<Chord> = halves.map(|name| Chord::named(name, scale)).collect();
        Self(chords.try_into().expect("a progression has four bars"))
    }

    pub fn at(&self, step: i32) -> Chord {
        self.0[(step / SLOT).clamp(0, SLOTS as i32 - 1) as usize]
    }

    /// The step on which the chord at `step` gives way to another, or the phrase ends.
    pub fn change_after(&self, step: i32) -> i32 {
        let mut later = (step / SLOT + 1..SLOTS as i32).map(|slot| slot * SLOT);
        later.find(|&later| self.at(later) != self.at(step)).unwrap_or(PHRASE)
    }
}
