//! The score: who plays what, on which beat.

use beatwright_time::{Fraction, Micros, TempoMap};

use crate::Instrument;
use crate::compose::Brief;
use crate::effect::Effect;
use crate::sound::StemLimiter;

/// The strength of a loud note, and of a soft one.
pub(crate) const ACCENT: f32 = 1.35;
pub(crate) const SOFT: f32 = 0.45;

/// A piece of music as notes. Its first beat is at 0 s.
#[derive(Clone, Debug, PartialEq)]
pub struct Tune {
    pub(crate) origin: Origin,
    pub(crate) tempo_map: TempoMap,
    pub(crate) loops: bool,
    pub(crate) beats: Fraction,
    pub(crate) volume_db: f32,
    pub(crate) parts: Vec<Part>,
    pub(crate) sections: Vec<Section>,
    pub(crate) notes: Vec<Note>,
    pub(crate) stem_limiter: StemLimiter,
}

/// Where a tune's sound comes from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    /// Notes that its recipe spells out.
    Written,
    Composed(Brief),
    /// No notes, but a sound effect.
    Effect(Effect),
}

impl Tune {
    /// Whether it is a sound effect, which has no parts, sections or notes.
    pub fn is_effect(&self) -> bool {
        matches!(self.origin, Origin::Effect(_))
    }

    /// Whether its notes are made from a style and a seed.
    pub fn is_composed(&self) -> bool {
        matches!(self.origin, Origin::Composed(_))
    }

    /// Whether its end runs on into its start.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// Where its beats and bars fall.
    pub fn tempo_map(&self) -> TempoMap {
        self.tempo_map.clone()
    }

    /// From the first beat to the last bar line. Nothing rings on past it.
    pub fn length(&self) -> Micros {
        match &self.origin {
            Origin::Effect(effect) => effect.length(),
            _ => self.tempo_map.time_of(self.beats).0,
        }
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

    /// The notes of the parts that are not muted.
    pub(crate) fn heard_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| !self.parts[note.part].muted)
    }

    /// Beats a bar.
    pub(crate) fn metre(&self) -> i64 {
        self.tempo_map.bar_at(0.0).metre as i64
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
    /// Semitones by which its filter is more open than its part's, as in a build.
    pub tone: i8,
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
    /// Whether it is left out of the sound.
    pub muted: bool,
    pub(crate) level: Level,
}

impl Part {
    /// In the middle of the mix, at its usual level and without effects.
    pub(crate) fn plain(name: &str, instrument: Instrument) -> Self {
        Self {
            name: name.into(),
            instrument,
            volume_db: 0.0,
            pan: 0.0,
            brightness: 0.0,
            transpose: 0,
            echo: 0.0,
            reverb: 0.0,
            duck: 0.0,
            muted: false,
            level: Level::Trimmed(0.0),
        }
    }
}

/// What a part's volume of 0 means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Level {
    /// The instrument's usual level, and so many decibels.
    Trimmed(f32),
    /// Whatever makes it this loud, in decibels, over the bars that it plays in. A composed band so keeps its balance
    /// with any instruments, patterns and tempo.
    Balanced(f32),
}
