//! The settings that belong to a player rather than to the game.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::find_named;

/// One of a player's own settings.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
pub enum PlayerSetting {
    /// How late they hear the sound, in milliseconds.
    AudioOffset,
    /// How late they see the screen, in milliseconds.
    VisualOffset,
    /// How many times faster notes travel.
    NoteSpeed,
    /// How loud songs are.
    MusicVolume,
    /// How loud everything else is.
    EffectsVolume,
    /// 1 if the game fills the screen, and 0 if it is in a window.
    Fullscreen,
}

impl PlayerSetting {
    /// All of them.
    pub const ALL: &'static [Self] = Self::VARIANTS;

    /// The one with this name, in any letter case.
    pub fn named(name: &str) -> Result<Self, String> {
        find_named(Self::ALL.iter().copied(), |setting| setting.into(), "player setting", name)
    }

    /// The values that it can have.
    pub fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::AudioOffset | Self::VisualOffset => -1000.0..=1000.0,
            Self::NoteSpeed => 0.25..=4.0,
            Self::MusicVolume | Self::EffectsVolume | Self::Fullscreen => 0.0..=1.0,
        }
    }

    /// Its value until the player changes it.
    pub fn default_value(self) -> f64 {
        if self.is_offset() || self == Self::Fullscreen { 0.0 } else { 1.0 }
    }

    /// Whether it is a delay, and so is kept for each output device.
    pub fn is_offset(self) -> bool {
        matches!(self, Self::AudioOffset | Self::VisualOffset)
    }

    /// `value`, if it is within the range.
    pub fn accept(self, value: f64) -> Result<f64, String> {
        let range = self.range();
        if range.contains(&value) {
            Ok(value)
        } else {
            Err(format!("{self} goes from {} to {}, so it cannot be {value}", range.start(), range.end()))
        }
    }

    /// The nearest value that it can have.
    pub fn nearest(self, value: f64) -> f64 {
        let value = if self == Self::Fullscreen { value.round() } else { value };
        if value.is_nan() { self.default_value() } else { value.clamp(*self.range().start(), *self.range().end()) }
    }
}
