//! The sounds that a part can have.

use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

/// What a part sounds like. The pitched ones come first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, IntoStaticStr, VariantArray, VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Instrument {
    /// A singing synth with vibrato.
    Lead,
    /// A wide stack of detuned sawtooths.
    Saw,
    /// Synth horns that swell open.
    Brass,
    /// A soft, round pipe.
    Flute,
    /// A game console's square wave.
    Square,
    /// A game console's thin pulse.
    Pulse,
    /// A game console's stepped triangle.
    Triangle,
    /// A struck metal bar.
    Bell,
    /// A struck wooden bar.
    Marimba,
    /// A short plucked synth.
    Pluck,
    /// An electric piano.
    Keys,
    /// A drawbar organ.
    Organ,
    /// Two overdriven guitars, one on each side.
    Guitar,
    /// Wide, slow strings.
    Pad,
    /// Soft, slow voices.
    Choir,
    /// A round synth bass with a snap at the start.
    Bass,
    /// A deep, nearly pure bass.
    Sub,
    /// A bass whose overtones churn.
    Growl,
    /// A bass drum.
    Kick,
    /// A soft, long bass drum.
    DeepKick,
    /// A game console's bass drum.
    ChipKick,
    /// A snare drum.
    Snare,
    /// A deep snare with a long, wide tail.
    BigSnare,
    /// A game console's burst of noise.
    ChipSnare,
    /// A stick on a snare's rim.
    Rim,
    /// A hand clap.
    Clap,
    /// A tom.
    Tom,
    /// A closed hi-hat.
    Hat,
    /// An open hi-hat.
    OpenHat,
    /// A shaker.
    Shaker,
    /// A ride cymbal.
    Ride,
    /// A crash cymbal.
    Crash,
    /// A deep impact.
    Boom,
    /// Noise that climbs for as long as it is held.
    Riser,
    /// A drop of water.
    Drop,
    /// Steady noise for as long as it is held, like water or wind.
    Wash,
}

impl Instrument {
    /// Whether it plays hits rather than pitches.
    pub fn is_drum(self) -> bool {
        self >= Self::Kick
    }

    /// Whether it is a drum that sounds for as long as it is held.
    pub fn is_held_noise(self) -> bool {
        matches!(self, Self::Riser | Self::Wash)
    }

    pub(crate) fn is_kick(self) -> bool {
        matches!(self, Self::Kick | Self::DeepKick | Self::ChipKick)
    }

    /// Whether it is a drum that marks the backbeat.
    pub(crate) fn is_snare(self) -> bool {
        matches!(self, Self::Snare | Self::BigSnare | Self::ChipSnare | Self::Rim | Self::Clap)
    }
}
