//! Music and sound effects rendered from text recipes, and charts written from their notes.
//!
//! A [`Tune`] is a score: parts, and notes on exact beats. `recipe` reads one from a `.tune` file, which spells out its
//! notes, has `compose` make them, or names an `effect`. `sound` turns a tune into samples and `charting` into a chart.

mod charting;
mod compose;
mod dice;
mod effect;
#[cfg(test)]
mod groove_tests;
mod instrument;
mod recipe;
mod score;
mod sound;
#[cfg(test)]
mod testing;
mod wav;

pub use charting::is_written_chart;
pub use instrument::Instrument;
pub use recipe::{Allowed, LAST_SEED, Setting, TuneError, with_setting, written_keys};
pub use score::{Note, Part, Section, Tune};
pub use sound::Stem;
pub use wav::{recipe_in_wav, tempo_in_wav};

/// Frames a second in what [`Tune::render`] returns.
pub const RATE: u32 = 48_000;
