//! Sounds that are played once.

use beatwright_time::{GameTime, Micros, SongTime};
use serde::{Deserialize, Serialize};

use crate::Availability;

/// The path of the metronome's click, which every game has.
pub const CLICK: &str = ":click";
/// The path of the metronome's click for the first beat of a bar.
pub const ACCENT_CLICK: &str = ":accent";

/// What is known of a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub struct SoundStatus {
    /// Whether it can be played.
    pub availability: Availability,
    /// How long it plays.
    pub length: Micros,
}

/// When and how to play a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Cue {
    /// When it reaches the speakers. Anything before [`crate::Times::schedulable`] means as soon as it can.
    pub at: GameTime,
    /// Where in the sound it starts.
    pub from: SongTime,
    /// On top of the player's own volume; 1 leaves it as it is.
    pub volume: f32,
}

impl Cue {
    /// From the top, as soon as it can.
    pub const fn now(volume: f32) -> Self {
        Self { at: GameTime::EARLIEST, from: SongTime::ZERO, volume }
    }
}

/// A sound that was started. Any can be stopped, and one from `start_voice` can also be steered. 0 is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Voice(pub u64);
