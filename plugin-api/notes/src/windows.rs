//! How close a press has to be.

use beatwright_plugin::time::Micros;
use beatwright_plugin::{Color, Component, Context, Severity};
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

    /// The colour that players know it by.
    pub const fn color(self) -> Color {
        Color::hex(match self {
            Self::Perfect => 0xffe27a,
            Self::Great => 0x6ff2b0,
            Self::Good => 0x7cc4ff,
            Self::Miss => 0xff6b7d,
        })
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

impl Default for Windows {
    fn default() -> Self {
        WindowSettings::create().windows()
    }
}

/// The windows as settings, for a component to hold as a `#[part]`.
#[derive(Component)]
pub struct WindowSettings {
    /// A press this close to its note, early or late, scores 300.
    #[setting(default = 45.0, min = 0, max = 2000, unit = "ms", group = "Judging")]
    perfect_window: f64,
    /// A press this close scores 200.
    #[setting(default = 90.0, min = 0, max = 2000, unit = "ms")]
    great_window: f64,
    /// A press this close scores 100. A note is missed once this has passed.
    #[setting(default = 135.0, min = 0, max = 2000, unit = "ms")]
    good_window: f64,
    /// A press too early for a Good, but this close, is a Miss. Any earlier, it costs nothing.
    #[setting(default = 180.0, min = 0, max = 2000, unit = "ms")]
    miss_window: f64,
}

impl WindowSettings {
    /// With other defaults, in milliseconds.
    pub fn new(perfect_window: f64, great_window: f64, good_window: f64, miss_window: f64) -> Self {
        Self { perfect_window, great_window, good_window, miss_window }
    }

    /// The windows as they are set.
    pub fn windows(&self) -> Windows {
        let windows = [self.perfect_window, self.great_window, self.good_window, self.miss_window];
        let [perfect, great, good, miss] = windows.map(Micros::from_millis_f64);
        Windows { perfect, great, good, miss }
    }

    /// While preparing: warns of a window that is narrower than the one inside it.
    pub fn report(&self, game: &Context<'_>) {
        let Windows { perfect, great, good, miss } = self.windows();
        let order = [(perfect, great, "great_window"), (great, good, "good_window"), (good, miss, "miss_window")];
        if let Some((.., setting)) = order.into_iter().find(|(inner, outer, _)| inner > outer) {
            game.report(Severity::WARNING, setting, "it is narrower than the window before it");
        }
    }
}
