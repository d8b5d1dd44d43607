//! Why a file cannot be played.

use std::io::ErrorKind;

use beatwright_time::Micros;
use symphonia::core::errors::Error;

use crate::Sound;

const ADVICE: &str = "save it as uncompressed WAV, FLAC, Ogg Vorbis or MP3";

/// Why a file cannot be played. The text reads well after the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// It has no bytes, or no frames.
    #[error("the file holds no sound")]
    Empty,
    /// The system says this of it.
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    /// It is in no format that is known.
    #[error("this is not a kind of sound file that can be played; {ADVICE}")]
    Unrecognised,
    /// It is in this format, which has no decoder.
    #[error("{0} cannot be played; {ADVICE}")]
    Unsupported(&'static str),
    /// It ends before it should, after this much sound.
    #[error("the file is cut short, or has a part missing: only {:.2} s of sound could be read", .0.seconds())]
    Truncated(Micros),
    /// It makes no sense from some place on.
    #[error("the file is damaged at {:.2} s ({cause})", at.seconds())]
    Damaged {
        /// How much sound came before.
        at: Micros,
        /// What the decoder found.
        cause: String,
    },
    /// It lasts longer than this many minutes.
    #[error("the sound is too long: the limit at its sample rate is {0} minutes")]
    TooLong(u64),
    /// It has this sample rate, outside [`Sound::RATES`].
    #[error("its sample rate is {0} Hz, and must be from {min} to {max}", min = Sound::RATES.start(), max = Sound::RATES.end())]
    Rate(u32),
}

impl DecodeError {
    pub(super) fn from_decoder(error: Error, at: Micros) -> Self {
        match error {
            Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::Truncated(at),
            Error::Unsupported(_) => Self::Unrecognised,
            Error::ResetRequired => Self::Unsupported("a file of several streams joined end to end"),
            error => Self::Damaged { at, cause: error.to_string() },
        }
    }
}
