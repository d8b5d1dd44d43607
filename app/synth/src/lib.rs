//! Music rendered from text recipes.
//!
//! A [`Tune`] is a score: parts, and notes on exact beats. `recipe` reads one from a `.tune` file and `sound` turns one
//! into samples. Neither knows the other, so a score can also be generated, or read for its notes alone.

#[cfg(test)]
mod groove_tests;
mod recipe;
mod score;
mod sound;

pub use recipe::TuneError;
pub use score::{Instrument, Note, Part, Section, Tune};

/// Frames a second in what [`Tune::render`] returns.
pub const RATE: u32 = 48_000;
