//! Draw lists: how a plugin says what to show. Items are plain C structs, so a list crosses the ABI as one slice.

use crate::{Color, EntityId, Transform, Vec2, vec2};

/// The part of the world that every window shows, in world units around the origin. A window of another shape shows
/// more along one axis.
pub const VIEW_SIZE: Vec2 = vec2(16.0, 9.0);

/// What an item draws. It is an open set, so that a host skips shapes that are newer than it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Shape(pub u32);

impl Shape {
    /// A rectangle of `size`, with corners of `radius`.
    pub const RECTANGLE: Self = Self(0);
    /// An ellipse that fills `size`.
    pub const ELLIPSE: Self = Self(1);
    /// The image whose path is the item's text, stretched over `size` and multiplied by the colour.
    pub const IMAGE: Self = Self(2);
    /// The item's text, with letters `size.y` high (their em). It is centred on the origin vertically.
    pub const TEXT: Self = Self(3);
    /// As [`Self::TEXT`], in the bold weight.
    pub const BOLD_TEXT: Self = Self(4);
}

/// One thing to draw, centred on the origin of its transform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct DrawItem {
    /// The entity that it belongs to.
    pub entity: EntityId,
    /// Which part of the entity it is, such as one note. 0 is the entity itself.
    pub part: u32,
    /// What it is.
    pub shape: Shape,
    /// Higher is drawn over lower. Equal orders are drawn as their entities stand in the scene, then as listed.
    pub order: i32,
    /// Places it within its entity. In a finished list, within the world.
    pub transform: Transform,
    /// Width and height.
    pub size: Vec2,
    /// The colour along its bottom edge.
    pub color: Color,
    /// The colour along its top edge, for a gradient. Text and images ignore it.
    pub top_color: Color,
    /// How round a rectangle's corners are.
    pub radius: f32,
    /// Above 0, a rectangle or ellipse is only an outline this thick, inside its size.
    pub outline: f32,
    /// The width over which a filled rectangle's or ellipse's edge fades, half inside and half outside: a glow.
    pub softness: f32,
    /// Which point of a text stands on the origin: 0 its left end, 0.5 its middle, 1 its right end.
    pub align: f32,
    /// The first byte of its text within its list's text.
    pub text_start: u32,
    /// The length of its text in bytes.
    pub text_length: u32,
}

impl DrawItem {
    /// A filled shape of one colour.
    pub fn new(shape: Shape, center: Vec2, size: Vec2, color: Color) -> Self {
        Self {
            entity: EntityId::NONE,
            part: 0,
            shape,
            order: 0,
            transform: Transform::moving(center),
            size,
            color,
            top_color: color,
            radius: 0.0,
            outline: 0.0,
            softness: 0.0,
            align: 0.5,
            text_start: 0,
            text_length: 0,
        }
    }
}

/// Items, and the text that they point into.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    /// In a finished list, from back to front.
    pub items: Vec<DrawItem>,
    /// Every item's text, end to end.
    pub text: String,
}

impl DrawList {
    /// Adds an item with its text, which may be empty.
    pub fn push(&mut self, item: DrawItem, text: &str) -> &mut DrawItem {
        let item = DrawItem { text_start: self.text.len() as u32, text_length: text.len() as u32, ..item };
        self.text.push_str(text);
        self.items.push_mut(item)
    }

    /// An item's text or image path. It is empty if the item points outside the list's text.
    pub fn text_of(&self, item: &DrawItem) -> &str {
        self.text.get(item.text_start as usize..).and_then(|rest| rest.get(..item.text_length as usize)).unwrap_or("")
    }

    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.items.clear();
        self.text.clear();
    }
}
