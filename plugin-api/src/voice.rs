//! Voices that a component steers while they play.

use beatwright_time::{GameTime, Micros, SongTime};
use serde::{Deserialize, Serialize};

/// A recording that is longer than this is streamed when it is loaded for voices, rather than held in memory.
pub const LONGEST_UNSTREAMED: Micros = Micros::from_millis(30_000);

/// After a tune's path, this and the names of some stems with `+` between them make a sound of only those.
pub const STEM_SEPARATOR: char = '#';

/// How a voice sounds. A change glides, so it can be set in every step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Tone {
    /// On top of its envelope and the player's own volume. 1 leaves it as it is.
    pub volume: f32,
    /// How many times as fast and as high it plays, from 1/8 to 8.
    pub pitch: f32,
    /// A filter takes away what is above so many hertz, unless that is [`Self::OPEN`] or more.
    pub cutoff: f32,
    /// A filter takes away what is below so many hertz, unless that is 0.
    pub low_cut: f32,
    /// -1 is left and 1 is right.
    pub pan: f32,
}

impl Tone {
    /// The cutoff at which nothing is taken away.
    pub const OPEN: f32 = 20_000.0;
    /// The sound as it is.
    pub const PLAIN: Self = Self { volume: 1.0, pitch: 1.0, cutoff: Self::OPEN, low_cut: 0.0, pan: 0.0 };
}

/// When and how to start a voice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VoiceStart {
    /// When it reaches the speakers. Anything before [`crate::Times::schedulable`] means as soon as it can.
    pub at: GameTime,
    /// How long it has been playing by then, which may be many laps. Voices with the same `at` less `from` are together to
    /// the sample.
    pub from: SongTime,
    /// Seconds from the start of one lap to that of the next, or 0 for the sound's own length. Laps never drift from that.
    /// A longer sound rings on over the next lap.
    pub lap: f64,
    /// Where its envelope starts.
    pub level: f32,
    /// How it sounds at first.
    pub tone: Tone,
    /// Whether it goes round until it is ended.
    pub looping: bool,
    /// Whether it has the player's music volume, and waits, goes on and ends with the music. Any other voice is silent
    /// while its entity is hidden or paused.
    pub in_music: bool,
}

impl VoiceStart {
    /// Once through, from the top, as soon as it can.
    pub const fn once() -> Self {
        let (at, from) = (GameTime::EARLIEST, SongTime::ZERO);
        Self { at, from, lap: 0.0, level: 1.0, tone: Tone::PLAIN, looping: false, in_music: false }
    }

    /// Round and round, from the top, as soon as it can.
    pub const fn looping() -> Self {
        Self { looping: true, ..Self::once() }
    }
}
