//! Music from a style, a mood and a seed.
//!
//! The `form` divides the bars into phrases. The [`Mood`] gives each its chords, `melody` writes a theme over them, and
//! the `band` and the `drummer` accompany it with the patterns of the [`Style`]. It is all worked out in C and then
//! moved to the key, so another key is the same song.

mod band;
mod chord;
mod drummer;
mod fit;
mod form;
mod key;
mod lineup;
mod melody;
mod mood;
mod rhythm;
mod sheet;
mod style;
mod styles;
#[cfg(test)]
mod tests;
mod voicing;

use self::band::Band;
use self::drummer::Drummer;
pub(crate) use self::form::PHRASE_BARS;
use self::form::Phrase;
pub(crate) use self::key::Key;
pub(crate) use self::mood::Mood;
use self::sheet::Sheet;
pub(crate) use self::style::Style;
use crate::dice::Dice;
use crate::{Note, Part, Section};

/// Composed music has four beats a bar, and its patterns have four steps a beat.
pub(crate) const METRE: i64 = 4;
const BEAT: i32 = 4;
const BAR: i32 = 16;
const PHRASE: i32 = PHRASE_BARS * BAR;

/// What a composer is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Brief {
    pub style: Style,
    pub mood: Mood,
    pub key: Key,
    pub bars: i32,
    pub seed: u32,
    pub tempo: f64,
    pub loops: bool,
}

impl Brief {
    /// The band, as it is before a recipe changes any part.
    pub fn parts(&self) -> Vec<Part> {
        lineup::parts(self.style.manner(), self.mood.temper())
    }

    /// The sections, and the notes of [`Self::parts`] in no order.
    pub fn compose(&self) -> (Vec<Section>, Vec<Note>) {
        let phrases = form::phrases(self);
        let mut sheet = Sheet::new(self.style.manner().swings);
        let (mut band, mut drummer) = (Band::new(self), Drummer::new(self));
        let mut singer = melody::Singer::new(self, &phrases);
        for (index, phrase) in phrases.iter().enumerate() {
            let next: &Phrase = &phrases[(index + 1) % phrases.len()];
            sheet.turn_to(phrase, next);
            let melody = singer.sing(phrase);
            band.play(&mut sheet, phrase, next, &melody);
            drummer.play(&mut sheet, phrase, next);
        }
        (form::sections(&phrases), sheet.notes)
    }

    fn dice(&self, purpose: &str) -> Dice {
        Dice::new(self.seed, purpose)
    }
}
