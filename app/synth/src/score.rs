//! The score: who plays what, on which beat.

use beatwright_time::{Fraction, Micros, TempoMap};
use strum::{Display, EnumString, VariantNames};

/// A piece of music as notes. Its first beat is at 0 s.
#[derive(Clone, Debug, PartialEq)]
pub struct Tune {
    pub(crate) tempo_map: TempoMap,
    pub(crate) beats: Fraction,
    pub(crate) volume_db: f32,
    pub(crate) parts: Vec<Part>,
    pub(crate) sections: Vec<Section>,
    pub(crate) notes: Vec<Note>,
}

impl Tune {
    /// Where its beats and bars fall.
    pub fn tempo_map(&self) -> TempoMap {
        self.tempo_map.clone()
    }

    /// From the first beat to the last bar line. Nothing rings on past it.
    pub fn length(&self) -> Micros {
        self.tempo_map.time_of(self.beats).0
    }

    /// The players, in the order that [`Note::part`] counts them.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The sections as they are played, so a repeated one is here twice.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// Every note and drum hit, in order of beat. A chord is a note for each pitch.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

/// One note or drum hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// Who plays it, as a position in [`Tune::parts`].
    pub part: usize,
    /// Where it starts, counting from 0.
    pub beat: Fraction,
    /// How many beats it is held.
    pub length: Fraction,
    /// The MIDI number that sounds, where 60 is middle C. Drums have none.
    pub pitch: Option<u8>,
    /// How hard it is played, as a gain. An unmarked note has 1.
    pub strength: f32,
}

/// A named stretch of bars, such as a verse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// Its name in the recipe.
    pub name: String,
    /// Where it starts.
    pub beat: Fraction,
    /// How many beats it lasts.
    pub length: Fraction,
}

/// An instrument and its place in the mix.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Its name in the recipe.
    pub name: String,
    /// What it sounds like.
    pub instrument: Instrument,
    /// Decibels above the instrument's usual level.
    pub volume_db: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// From -1, dull, to 1, bright.
    pub brightness: f32,
    /// Semitones. It retunes a drum; a note's pitch already includes it.
    pub transpose: i8,
    /// How much goes to the echo, from 0 to 1.
    pub echo: f32,
    /// How much goes to the reverb, from 0 to 1.
    pub reverb: f32,
    /// How far it dips under each kick, from 0 to 1.
    pub duck: f32,
}

/// The sounds that a part can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Instrument {
    /// A round synth bass with a snap at the start.
    Bass,
    /// An electric piano.
    Keys,
    /// Wide, slow strings.
    Pad,
    /// A short plucked synth.
    Pluck,
    /// A singing synth with vibrato.
    Lead,
    /// A struck metal bar.
    Bell,
    /// A bass drum.
    Kick,
    /// A snare drum.
    Snare,
    /// A hand clap.
    Clap,
    /// A closed hi-hat.
    Hat,
    /// An open hi-hat.
    OpenHat,
    /// A tom.
    Tom,
    /// A crash cymbal.
    Crash,
}

impl Instrument {
    /// Whether it plays hits rather than pitches.
    pub fn is_drum(self) -> bool {
        !matches!(self, Self::Bass | Self::Keys | Self::Pad | Self::Pluck | Self::Lead | Self::Bell)
    }
}
