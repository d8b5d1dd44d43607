//! What a style decides: the instruments, their patterns and the mix.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::styles;
use super::voicing::Colour;
use crate::Instrument;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Style {
    Synthwave,
    House,
    Breakbeat,
    Chiptune,
    Funk,
    Rock,
    LoFi,
    Ambient,
}

/// The patterns of the kick, snare, clap, hat, open hat and percussion.
pub(super) type Groove = [&'static str; 6];
/// What the seed chooses from for verses, then for choruses.
type Choices<T> = [&'static [T]; 2];

/// Patterns are as `rhythm::strikes` takes them. In drums and chords `x` is a stroke, `X` a loud one and `o` a soft one.
pub(super) struct Manner {
    pub tempo: f64,
    /// Whether every second sixteenth comes late.
    pub swings: bool,
    /// How busy the melody is, from 1 to 3.
    pub pace: i32,
    /// The plainest and the richest that its chords may be, whatever the mood.
    pub colours: (Colour, Colour),
    pub has_power_chords: bool,
    /// Whether a chorus is announced by a snare roll and lands with an impact.
    pub builds_up: bool,
    /// The melody, harmony, arp, chords, pad and bass.
    pub band: [Instrument; 6],
    /// The kick, snare, hat and percussion.
    pub kit: [Instrument; 4],
    /// A digit is that note of the scale from the chord's root, and `a` approaches the next bar's root.
    pub bass: Choices<&'static str>,
    pub building_bass: &'static str,
    /// Semitones.
    pub bass_lift: i32,
    pub chords: Choices<&'static str>,
    /// A digit is that note of the chord from the lowest, going on into the next octave.
    pub arps: &'static [&'static str],
    pub grooves: Choices<Groove>,
    pub drums_db: f32,
    pub bass_db: f32,
    pub chords_db: f32,
    pub pad_db: f32,
    pub chords_pan: f32,
    pub brightness: f32,
    /// These multiply each part's usual amount.
    pub echo: f32,
    pub space: f32,
    pub duck: f32,
}

impl Style {
    /// The tempo that it has unless a recipe gives another.
    pub fn tempo(self) -> f64 {
        self.manner().tempo
    }

    pub(super) fn manner(self) -> &'static Manner {
        match self {
            Self::Synthwave => &styles::SYNTHWAVE,
            Self::House => &styles::HOUSE,
            Self::Breakbeat => &styles::BREAKBEAT,
            Self::Chiptune => &styles::CHIPTUNE,
            Self::Funk => &styles::FUNK,
            Self::Rock => &styles::ROCK,
            Self::LoFi => &styles::LO_FI,
            Self::Ambient => &styles::AMBIENT,
        }
    }
}
