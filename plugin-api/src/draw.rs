//! Draw lists: how a plugin says what to show. Items are plain C structs, so a list crosses the ABI as one slice.

use crate::{Color, EntityId, Transform, Vec2, vec2};

/// The part of the world that every window shows without a camera, in world units around the origin. A window of another
/// shape shows more along one axis.
pub const VIEW_SIZE: Vec2 = vec2(16.0, 9.0);

/// Added to an item's `part` if it keeps its own colours in any style, as a rim, a label or a backdrop does.
pub const TRIM: u32 = 0x8000_0000;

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
    /// The item's text, with letters `size.y` high (their em). It is centred on the origin vertically, and wraps at
    /// `size.x` if that is above 0. With `points` above 0 too, it is made smaller until it takes at most so many lines.
    pub const TEXT: Self = Self(3);
    /// As [`Self::TEXT`], in the bold weight.
    pub const BOLD_TEXT: Self = Self(4);
    /// A polygon or a star whose `points` lie evenly on the ellipse that fills `size`, the first at the top.
    pub const POLYGON: Self = Self(5);
}

/// Which way a figure's `color` turns into its `top_color`. A host takes one that it does not know for upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Gradient(pub u32);

impl Gradient {
    /// From the bottom edge to the top.
    pub const UPWARDS: Self = Self(0);
    /// From the left edge to the right.
    pub const RIGHTWARDS: Self = Self(1);
    /// From the middle to the edge.
    pub const OUTWARDS: Self = Self(2);
}

/// One thing to draw, centred on the origin of its transform.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct DrawItem {
    /// The entity that it belongs to.
    pub entity: EntityId,
    /// Which part of the entity it is, such as one note, for a [`crate::Style`] to find it by. 0 is the entity itself. A
    /// part's items follow each other. [`TRIM`] may be added.
    pub part: u32,
    /// What it is.
    pub shape: Shape,
    /// Higher is drawn over lower. Equal orders are drawn as their entities stand in the scene, then as listed.
    pub order: i32,
    /// Places it within its entity. In a finished list, within a view that shows at least [`VIEW_SIZE`].
    pub transform: Transform,
    /// Width and height.
    pub size: Vec2,
    /// The colour along its bottom edge.
    pub color: Color,
    /// The colour along its top edge, for a gradient. Text and images ignore it.
    pub top_color: Color,
    /// Which way the gradient runs, if not from the bottom to the top.
    pub gradient: Gradient,
    /// How round a rectangle's corners are.
    pub radius: f32,
    /// Above 0, a figure is only an outline this thick, inside its size, and a text's letters are this much fatter.
    pub outline: f32,
    /// The width over which the edge of a figure or a text fades, half inside and half outside: a glow.
    pub softness: f32,
    /// Which point of a text stands on the origin: 0 its left end, 0.5 its middle, 1 its right end.
    pub align: f32,
    /// The first byte of its text within its list's text.
    pub text_start: u32,
    /// The length of its text in bytes.
    pub text_length: u32,
    /// The first byte of a text's font's path, or of an image's shader's, within its list's text.
    pub font_start: u32,
    /// The length of that path in bytes. 0 is the built-in font, or no shader.
    pub font_length: u32,
    /// The points of an image that are shown at the top left and the bottom right corner. The image's own top left corner
    /// is 0, 0 and its bottom right 1, 1, so swapping the two flips it.
    pub region: [Vec2; 2],
    /// How many points a polygon has, or the most lines of a text.
    pub points: u32,
    /// Above 0, a polygon is a star, whose dents reach this share of the way from its middle to its points.
    pub dent: f32,
    /// Whether it adds its light to what is behind it, instead of covering that.
    pub additive: bool,
    /// Whether an image's pixels are shown as sharp squares.
    pub pixelated: bool,
    /// Whether its transform places it within the world, whatever its entity's is.
    pub in_world: bool,
    /// Whether an image is all of its colour, and keeps only its opacity.
    pub silhouette: bool,
    /// What an image's shader has as `values`.
    pub shader_values: [f32; 4],
    /// What it has as `time`.
    pub shader_time: f32,
}

impl DrawItem {
    /// The `region` that is all of an image.
    pub const WHOLE_IMAGE: [Vec2; 2] = [vec2(0.0, 0.0), vec2(1.0, 1.0)];

    /// A filled shape of one colour.
    #[inline]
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
            font_start: 0,
            font_length: 0,
            gradient: Gradient::UPWARDS,
            region: Self::WHOLE_IMAGE,
            points: if shape.0 == Shape::POLYGON.0 { 3 } else { 0 },
            dent: 0.0,
            additive: false,
            pixelated: false,
            in_world: false,
            silhouette: false,
            shader_values: [0.0; 4],
            shader_time: 0.0,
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
    /// In a finished list, the camera's colour for where nothing is drawn.
    pub background: Option<Color>,
}

impl DrawList {
    /// Adds an item with its text, which may be empty.
    #[inline]
    pub fn push(&mut self, item: DrawItem, text: &str) -> &mut DrawItem {
        let (text_start, text_length) = self.add_text(text);
        self.items.push_mut(DrawItem { text_start, text_length, ..item })
    }

    /// Adds text for items to point to, and gives its start and its length.
    #[inline]
    pub fn add_text(&mut self, text: &str) -> (u32, u32) {
        self.text.push_str(text);
        ((self.text.len() - text.len()) as u32, text.len() as u32)
    }

    /// An item's text or image path. It is empty if the item points outside the list's text.
    pub fn text_of(&self, item: &DrawItem) -> &str {
        self.text_at(item.text_start, item.text_length)
    }

    /// The path of a text's font or of an image's shader. It is empty for the built-in font, or for no shader.
    pub fn font_of(&self, item: &DrawItem) -> &str {
        self.text_at(item.font_start, item.font_length)
    }

    fn text_at(&self, start: u32, length: u32) -> &str {
        self.text.get(start as usize..).and_then(|rest| rest.get(..length as usize)).unwrap_or("")
    }

    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.items.clear();
        self.text.clear();
        self.background = None;
    }
}
