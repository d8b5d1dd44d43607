//! Standard MIDI Files.

mod events;
mod frets;
mod keystrokes;
mod lanes;
mod read;
mod write;

pub use keystrokes::{Keystroke, keystrokes};
pub(crate) use read::read;
pub(crate) use write::write;

use crate::{Format, Remark};

/// What a MIDI file is taken for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MidiUse {
    /// A chart with a note for each of its notes.
    #[default]
    Notes,
    /// The five-fret parts of a Clone Hero or Frets on Fire song, a chart for each difficulty.
    Frets,
    /// Its tempo changes and time signatures alone.
    Tempo,
    /// A tempo map with a beat on each of its notes, as from a click track.
    Beats,
}

impl MidiUse {
    /// Whether it gives charts to play, and not only a tempo map.
    pub fn gives_charts(self) -> bool {
        matches!(self, Self::Notes | Self::Frets)
    }
}

impl std::str::FromStr for MidiUse {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "notes" => Ok(Self::Notes),
            "frets" => Ok(Self::Frets),
            "tempo" => Ok(Self::Tempo),
            "beats" => Ok(Self::Beats),
            _ => Err(format!("a MIDI file is read as notes, frets, tempo or beats, not as \"{text}\"")),
        }
    }
}

/// How to read a MIDI file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MidiOptions {
    /// What to take from it.
    pub purpose: MidiUse,
    /// Only this track's notes, counting from 1.
    pub track: Option<usize>,
    /// So many lanes, in place of as many as its largest chord needs.
    pub lanes: Option<u32>,
}

impl MidiOptions {
    /// Refuses options that would do nothing, for a file of another format.
    pub fn check_for(&self, format: Option<Format>) -> Result<(), Remark> {
        match format == Some(Format::Midi) || *self == Self::default() {
            true => Ok(()),
            false => Err(Remark::whole("the options as, track and lanes are for MIDI files, and this is none")),
        }
    }
}

/// A track that starts with this text and a number is a chart of so many lanes, with a pitch a lane.
const LANES_MARK: &str = "Beatwright lanes: ";
/// In such a track: middle C.
const FIRST_LANE_PITCH: u8 = 60;
/// In such a track the notes of this channel are holds, and all others are taps.
const HOLD_CHANNEL: u8 = 1;
