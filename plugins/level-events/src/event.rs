//! An event, once its row has been read.

use beatwright_plugin::{Color, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::Ease;

/// What an event changes. The view has a colour, a move, a turn and a scale like any object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Property {
    /// It comes first, since it says which beat an object's pose goes by.
    Freeze,
    Move,
    Rotate,
    Scale,
    Color,
    Fade,
    Presence,
    Pace,
    /// By its number among the show's fields. A setting takes one form, so the events of any other change nothing.
    Setting(u32, Form),
    /// By its number among the show's messages.
    Message(u32),
}

/// The kind of value that a Set event has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Number,
    Point,
    Color,
}

/// A property's value, as a blend with the one that the object has by itself: that times `1 - weight`, plus `parts`. So
/// the lists need not know the scene, and an event can ease from the scene's value and back to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amount {
    pub parts: [f32; 4],
    pub weight: f32,
}

impl Amount {
    /// As the scene has it.
    pub const RESET: Self = Self { parts: [0.0; 4], weight: 0.0 };

    pub fn number(number: f32) -> Self {
        Self { parts: [number, 0.0, 0.0, 0.0], weight: 1.0 }
    }

    pub fn point(point: Vec2) -> Self {
        Self { parts: [point.x, point.y, 0.0, 0.0], weight: 1.0 }
    }

    pub fn color(color: Color) -> Self {
        Self { parts: color.0.map(f32::from), weight: 1.0 }
    }

    /// A colour that covers an object's own as far as it is opaque.
    pub fn tint(color: Color) -> Self {
        Self::RESET.toward(Self::color(color), f32::from(color.0[3]) / 255.0)
    }

    pub fn toward(self, goal: Self, share: f32) -> Self {
        let mixed = |from: f32, to: f32| from + (to - from) * share;
        Self {
            parts: std::array::from_fn(|part| mixed(self.parts[part], goal.parts[part])),
            weight: mixed(self.weight, goal.weight),
        }
    }

    fn part_over(self, part: usize, own: f32) -> f32 {
        own * (1.0 - self.weight) + self.parts[part]
    }

    pub fn number_over(self, own: f32) -> f32 {
        self.part_over(0, own)
    }

    pub fn point_over(self, own: Vec2) -> Vec2 {
        vec2(self.part_over(0, own.x), self.part_over(1, own.y))
    }

    pub fn color_over(self, own: Color) -> Color {
        Color(std::array::from_fn(|part| self.part_over(part, own.0[part].into()).round() as u8))
    }

    /// The reverse of [`Self::tint`].
    pub fn as_tint(self) -> Color {
        let [red, green, blue, _] = self.parts.map(|part| (part / self.weight).round() as u8);
        match (self.weight * 255.0).round() as u8 {
            0 => Color([0; 4]),
            cover => Color([red, green, blue, cover]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub beat: f64,
    pub length: f64,
    pub ease: Ease,
    /// By its number among the show's targets.
    pub target: u32,
    pub property: Property,
    pub goal: Amount,
    /// Stands for its row, which edits above it change.
    pub serial: u32,
}
