//! How close a press has to be.

use beatwright_plugin::time::Micros;
use serde::{Deserialize, Serialize};

/// How well a note was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Judgment {
    /// Within the Perfect Window.
    Perfect,
    /// Within the Great Window.
    Great,
    /// Within the Good Window.
    Good,
    /// Too early, not pressed, or let go too soon.
    Miss,
}

impl Judgment {
    /// What it scores.
    pub const fn points(self) -> i64 {
        match self {
            Self::Perfect => 300,
            Self::Great => 200,
            Self::Good => 100,
            Self::Miss => 0,
        }
    }

    /// What the player is shown.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Perfect => "Perfect",
            Self::Great => "Great",
            Self::Good => "Good",
            Self::Miss => "Miss",
        }
    }
}

/// How far from a note, early or late, a press may be for each judgment. Each includes its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Windows {
    /// For a Perfect.
    pub perfect: Micros,
    /// For a Great.
    pub great: Micros,
    /// For a Good. A note is missed once this has passed.
    pub good: Micros,
    /// A press earlier than this is not taken for the note at all.
    pub miss: Micros,
}

impl Windows {
    /// The judgment of a press that was taken for a note, and was this late.
    pub fn judge(&self, error: Micros) -> Judgment {
        let windows = [(self.perfect, Judgment::Perfect), (self.great, Judgment::Great), (self.good, Judgment::Good)];
        windows.into_iter().find(|(window, _)| error.abs() <= *window).map_or(Judgment::Miss, |(_, judgment)| judgment)
    }
}
