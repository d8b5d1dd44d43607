//! What each mood means: a scale, the progressions that suit it, and how the band is coloured.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::chord::Scale;
use super::voicing::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Mood {
    #[default]
    Bright,
    Chill,
    Dreamy,
    Groovy,
    Heroic,
    Sad,
    Tense,
    Dark,
}

/// Progressions are as `Progression::read` takes them. None has its scale's diminished chord.
pub(super) struct Temper {
    pub scale: Scale,
    pub colour: Colour,
    pub verses: &'static [&'static str],
    pub choruses: &'static [&'static str],
    /// The first two bars of a bridge, and of a build, which both go on to the cadence.
    pub bridges: &'static [&'static str],
    pub builds: &'static [&'static str],
    /// The two chords that lead home.
    pub cadences: &'static [[&'static str; 2]],
    /// Added to the style's pace.
    pub pace: i32,
    pub brightness: f32,
    /// Multiplies the style's reverb.
    pub space: f32,
}

const MAJOR: Scale = [0, 2, 4, 5, 7, 9, 11];
const LYDIAN: Scale = [0, 2, 4, 6, 7, 9, 11];
const DORIAN: Scale = [0, 2, 3, 5, 7, 9, 10];
const MINOR: Scale = [0, 2, 3, 5, 7, 8, 10];
const PHRYGIAN: Scale = [0, 1, 3, 5, 7, 8, 10];

impl Mood {
    pub(super) fn temper(self) -> &'static Temper {
        match self {
            Self::Bright => &Temper {
                scale: MAJOR,
                colour: Colour::Triad,
                verses: &["1 5 6 4", "1 6 4 5", "1 3 4 5", "1 4 6 5", "1 4 2 5"],
                choruses: &["4 5 3 6", "4 1 5 6", "6 4 1 5", "4 5 1 6", "4 5 6 3"],
                bridges: &["6 3", "2 6", "6 5"],
                builds: &["2 3", "6 1"],
                cadences: &[["4", "5"]],
                pace: 0,
                brightness: 0.1,
                space: 0.9,
            },
            Self::Chill => &Temper {
                scale: MAJOR,
                colour: Colour::Ninth,
                verses: &["1 6 2 5", "1 3 4 5", "1 4 3 6", "1 3 6 4"],
                choruses: &["4 5 3 6", "4 3+ 6 5", "4 3 2 6", "2 5 1 6"],
                bridges: &["6 3", "4 3"],
                builds: &["4 3", "6 1"],
                cadences: &[["2", "5"]],
                pace: -1,
                brightness: -0.1,
                space: 1.15,
            },
            Self::Dreamy => &Temper {
                scale: LYDIAN,
                colour: Colour::Ninth,
                verses: &["1 2 1 2", "1 2 6 5", "1 2 3 2", "1 7 6 2"],
                choruses: &["1 2 7 3", "6 2 1 5", "1 5 2 3"],
                bridges: &["3 7", "5 3"],
                builds: &["3 5", "6 7"],
                cadences: &[["6", "2"]],
                pace: -1,
                brightness: -0.05,
                space: 1.5,
            },
            Self::Groovy => &Temper {
                scale: DORIAN,
                colour: Colour::Ninth,
                verses: &["1 4 1 4", "1 7 1 4", "1 3 4 5", "1 2 3 4"],
                choruses: &["3 4 1 7", "4 3 1 5", "1 7 3 4", "3 7 1 4"],
                bridges: &["5 3", "3 2"],
                builds: &["2 3", "1 3"],
                cadences: &[["4", "7"], ["4", "5"]],
                pace: 1,
                brightness: 0.05,
                space: 0.75,
            },
            Self::Heroic => &Temper {
                scale: MINOR,
                colour: Colour::Triad,
                verses: &["1 6 3 7", "1 7 6 7", "1 3 7 4", "1 4 6 7"],
                choruses: &["6 7 1 3", "6 3 7 4", "6 7 3 5", "3 7 1 6"],
                bridges: &["4 1", "4 3"],
                builds: &["4 5", "4 3"],
                cadences: &[["6", "7"]],
                pace: 0,
                brightness: 0.1,
                space: 1.15,
            },
            Self::Sad => &Temper {
                scale: MINOR,
                colour: Colour::Seventh,
                verses: &["1 4 7 3", "1 6 4 5", "1 5 6 4", "1 7 6 5"],
                choruses: &["6 7 3 4", "4 7 3 6", "6 3 4 5", "6 7 1 5"],
                bridges: &["6 3", "3 6"],
                builds: &["6 3", "6 7"],
                cadences: &[["4", "5"], ["4", "5+"]],
                pace: -1,
                brightness: -0.15,
                space: 1.3,
            },
            Self::Tense => &Temper {
                scale: MINOR,
                colour: Colour::Triad,
                verses: &["1 1 6 5+", "1 7 6 5+", "1 4 6 5+", "1 6 1 7"],
                choruses: &["1 6 4 5+", "6 7 1 5+", "6 4 1 5+", "1 6 7 5+"],
                bridges: &["4 1", "4 3"],
                builds: &["4 5", "4 1"],
                cadences: &[["6", "5+"]],
                pace: 1,
                brightness: 0.05,
                space: 0.85,
            },
            Self::Dark => &Temper {
                scale: PHRYGIAN,
                colour: Colour::Triad,
                verses: &["1 2 1 7", "1 1 6 2", "1 3 2 7", "1 2 3 2"],
                choruses: &["6 7 1 2", "1 6 4 2", "4 2 1 7"],
                bridges: &["4 6", "6 4"],
                builds: &["4 6", "1 6"],
                cadences: &[["7", "2"]],
                pace: 0,
                brightness: -0.2,
                space: 1.2,
            },
        }
    }
}
