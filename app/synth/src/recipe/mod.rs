//! From the text of a `.tune` file to a score.

mod arrange;
mod edit;
mod file;
mod generate;
mod pattern;
mod pitch;
#[cfg(test)]
mod setting_tests;
mod settings;
#[cfg(test)]
mod tests;

pub use self::edit::{with_setting, written_keys};
pub use self::settings::{Allowed, LAST_SEED, Setting};
use crate::Tune;

/// Why a recipe makes no tune.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TuneError {
    /// The line at fault, counting from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// A problem at a byte offset, which becomes a line once the whole text is at hand.
#[derive(Debug)]
struct Fault {
    offset: usize,
    cause: String,
}

impl Fault {
    fn at<T>(value: &toml::Spanned<T>, cause: String) -> Self {
        Self { offset: value.span().start, cause }
    }
}

impl Tune {
    /// Reads the text of a `.tune` file.
    pub fn parse(text: &str) -> Result<Self, TuneError> {
        Self::read(text).map(generate::with_notes)
    }

    /// All of it but a composer's notes, which take far longer than the rest.
    fn read(text: &str) -> Result<Self, TuneError> {
        let tune = file::read(text).and_then(|recipe| match (&recipe.effect, &recipe.style) {
            (Some(preset), _) => generate::effect(&recipe, preset, text),
            (None, Some(style)) => generate::music(&recipe, style, text),
            (None, None) => arrange::score(&recipe, text),
        });
        tune.map_err(|Fault { offset, cause }| TuneError {
            line: 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(),
            cause,
        })
    }
}
