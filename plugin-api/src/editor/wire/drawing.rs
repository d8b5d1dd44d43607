//! What a canvas shows, and what the pointer does on it.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::{Color, Vec2, vec2};

/// A rectangle. As in the world, y grows upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// Its bottom left corner.
    pub min: Vec2,
    /// Its top right corner.
    pub max: Vec2,
}

impl Area {
    /// The one with any two opposite corners.
    pub fn between(one: Vec2, other: Vec2) -> Self {
        let (one, other) = (glam::Vec2::from(one), glam::Vec2::from(other));
        Self { min: one.min(other).into(), max: one.max(other).into() }
    }

    /// The one with this middle, width and height.
    pub fn around(center: Vec2, size: Vec2) -> Self {
        let (center, half) = (glam::Vec2::from(center), glam::Vec2::from(size) / 2.0);
        Self::between((center - half).into(), (center + half).into())
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        vec2(self.max.x - self.min.x, self.max.y - self.min.y)
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        glam::Vec2::from(self.min).midpoint(self.max.into()).into()
    }

    /// Whether a point is inside it or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }
}

/// What a canvas shows, in units of the plugin's choosing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Drawing {
    /// The part that fills the canvas. A tool's is the Scene view's affair.
    pub area: Area,
    /// Whether a unit is as high as it is wide, so that more than the area shows along one axis.
    pub keeps_shape: bool,
    /// Points of the screen that are left free beside the area, to its left and below it.
    #[serde(skip_serializing_if = "is_default")]
    pub margins: Vec2,
    /// From back to front.
    pub marks: Vec<Mark>,
}

/// What a mark draws with its points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    /// A line through them.
    Line,
    /// A line with a head at the last.
    Arrow,
    /// A closed figure. Only a convex one can be filled.
    Polygon,
    /// A rectangle between two corners.
    Rectangle,
    /// The ellipse that fills that rectangle.
    Ellipse,
    /// The image whose path is the text, over that rectangle and multiplied by the colour.
    Image,
    /// A circle at each, `size` points across.
    Dots,
    /// The text, with letters `size` points high.
    Text,
    /// Nothing. So is any figure that is newer than this reader.
    #[default]
    #[serde(other)]
    Unknown,
}

/// One thing on a canvas. Its points are in the canvas's units, and its widths in points of the screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mark {
    /// What it is.
    pub figure: Figure,
    /// Where it is.
    pub points: Vec<Vec2>,
    /// Its colour.
    pub color: Color,
    /// The width of a line, a dot or a letter. A closed figure is filled if it is 0, and else outlined.
    #[serde(skip_serializing_if = "is_default")]
    pub size: f32,
    /// Its text or its image's path.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// Where a text lies from its point: -1 to the left, 0 around it, 1 to the right.
    #[serde(skip_serializing_if = "is_default")]
    pub side: i8,
    /// The part of an image to show, as in [`crate::DrawItem::region`].
    #[serde(skip_serializing_if = "is_default")]
    pub region: Option<[Vec2; 2]>,
    /// How wide a text may be, in the canvas's units. With 0 it has no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub room: f32,
    /// An image's width over its height. It then fills the rectangle's height, and is cut off at its sides. With 0 it is
    /// stretched.
    #[serde(skip_serializing_if = "is_default")]
    pub aspect: f32,
    /// Whether an image gives only its shape, which the colour fills.
    #[serde(skip_serializing_if = "is_default")]
    pub silhouette: bool,
    /// How round a rectangle's corners are, in points of the screen.
    #[serde(skip_serializing_if = "is_default")]
    pub radius: f32,
    /// How far it is moved from its points, in points of the screen.
    #[serde(skip_serializing_if = "is_default")]
    pub nudge: Vec2,
}

impl Mark {
    /// Has a line be so many points wide, or a closed figure be only such a line.
    pub fn stroke(&mut self, points: f32) -> &mut Self {
        self.size = points;
        self
    }

    /// Has a text start at its point.
    pub fn starting_there(&mut self) -> &mut Self {
        self.side = 1;
        self
    }

    /// Has a text end at its point.
    pub fn ending_there(&mut self) -> &mut Self {
        self.side = -1;
        self
    }

    /// Moves it by so many points of the screen, to the right and upwards.
    pub fn nudged(&mut self, points: Vec2) -> &mut Self {
        self.nudge = points;
        self
    }

    /// Rounds a rectangle's corners by so many points of the screen.
    pub fn rounded(&mut self, points: f32) -> &mut Self {
        self.radius = points;
        self
    }

    /// Cuts a text short where it is wider than so many of the canvas's units.
    pub fn within(&mut self, width: f32) -> &mut Self {
        self.room = width;
        self
    }

    /// Has an image be so many times as wide as high on the screen. It is cut off where that is wider than its area.
    pub fn shaped(&mut self, width_over_height: f32) -> &mut Self {
        self.aspect = width_over_height;
        self
    }

    /// Fills an image's shape with one colour.
    pub fn silhouette(&mut self, color: Color) -> &mut Self {
        (self.silhouette, self.color) = (true, color);
        self
    }

    /// Shows part of an image, whose own top left corner is 0, 0 and bottom right 1, 1.
    pub fn cropped(&mut self, top_left: Vec2, bottom_right: Vec2) -> &mut Self {
        self.region = Some([top_left, bottom_right]);
        self
    }
}

/// A part of a stroke. Each has a press, any number of drags, and a release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PointerPhase {
    /// The button went down.
    #[default]
    Press,
    /// The pointer moved with it down.
    Drag,
    /// It came up.
    Release,
}

/// What the pointer has done on a canvas, in that canvas's units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pointer {
    /// Which part of the stroke this is.
    pub phase: PointerPhase,
    /// Where it is.
    pub at: Vec2,
    /// Where it was in the stroke's last event. A quick stroke leaves gaps between the two.
    pub previous: Vec2,
    /// Where the stroke began.
    pub start: Vec2,
    /// How far along each axis a click may miss what it is meant for.
    pub reach: Vec2,
    /// Whether it is the right button.
    pub secondary: bool,
    /// Whether Shift is down.
    pub shift: bool,
    /// Whether Ctrl is down, or Command on a Mac.
    pub ctrl: bool,
    /// Whether Alt is down.
    pub alt: bool,
}
