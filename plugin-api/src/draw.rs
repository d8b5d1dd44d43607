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
pub struct Shape(pub u16);

impl Shape {
    /// A rectangle of `size`, with corners of `radius`.
    pub const RECTANGLE: Self = Self(0);
    /// An ellipse that fills `size`.
    pub const ELLIPSE: Self = Self(1);
    /// The image whose path is the item's text, stretched over `size` and multiplied by the colour.
    pub const IMAGE: Self = Self(2);
    /// The item's text, with letters `size.y` high (their em). It is centred on the origin vertically, and wraps at
    /// `size.x` if that is above 0.
    pub const TEXT: Self = Self(3);
    /// A polygon or a star whose `points` lie evenly on the ellipse that fills `size`, the first at the top.
    pub const POLYGON: Self = Self(4);
}

/// Which way a figure's `color` turns into its `end_color`. A host takes one that it does not know for upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Gradient(pub u16);

impl Gradient {
    /// From the bottom edge to the top.
    pub const UPWARDS: Self = Self(0);
    /// From the left edge to the right.
    pub const RIGHTWARDS: Self = Self(1);
    /// From the middle to the edge.
    pub const OUTWARDS: Self = Self(2);
}

/// Some of a list's text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TextSpan {
    /// Where it starts.
    pub start: u32,
    /// How long it is.
    pub length: u32,
}

/// What few items have. It is kept beside them, because every item is copied in every frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct DrawExtra {
    /// The path of a text's font. Empty is the built-in one.
    pub font: TextSpan,
    /// The path of an image's shader, if it has one.
    pub shader: TextSpan,
    /// What that shader has as `values`.
    pub shader_values: [f32; 4],
    /// What it has as `time`.
    pub shader_time: f32,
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
    /// Which way a figure's colours run.
    pub gradient: Gradient,
    /// Higher is drawn over lower. Equal orders are drawn as their entities stand in the scene, then as listed.
    pub order: i32,
    /// Places it within its entity. In a finished list, within a view that shows at least [`VIEW_SIZE`].
    pub transform: Transform,
    /// Width and height.
    pub size: Vec2,
    /// Its colour, or that at which a figure's gradient starts.
    pub color: Color,
    /// The colour at which a figure's gradient ends. For one colour it is the same as `color`.
    pub end_color: Color,
    /// How round a rectangle's corners are.
    pub radius: f32,
    /// Above 0, a figure is only an outline this thick, inside its size, and a text's letters are this much fatter.
    pub outline: f32,
    /// The width over which the edge of a figure or a text fades, half inside and half outside: a glow.
    pub softness: f32,
    /// Which point of a text stands on the origin: 0 its left end, 0.5 its middle, 1 its right end.
    pub align: f32,
    /// Its text, or its image's path.
    pub text: TextSpan,
    /// The points of an image that are shown at the top left and the bottom right corner. The image's own top left corner
    /// is 0, 0 and its bottom right 1, 1, so swapping the two flips it.
    pub region: [Vec2; 2],
    /// How many points a polygon has.
    pub points: u32,
    /// Above 0, a polygon is a star, whose dents reach this share of the way from its middle to its points.
    pub dent: f32,
    /// Which of its list's extras it has, from 1, or 0 for none. Several items may share one.
    pub extra: u32,
    /// Above 0, a text that wraps is made smaller until it takes at most so many lines.
    pub most_lines: u16,
    /// Whether a text is in the bold weight.
    pub bold: bool,
    /// Whether it adds its light to what is behind it, instead of covering that.
    pub additive: bool,
    /// Whether an image's pixels are shown as sharp squares.
    pub pixelated: bool,
    /// Whether its transform places it within the world, whatever its entity's is.
    pub in_world: bool,
    /// Whether an image is all of its colour, and keeps only its opacity.
    pub silhouette: bool,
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
            end_color: color,
            radius: 0.0,
            outline: 0.0,
            softness: 0.0,
            align: 0.5,
            text: TextSpan::default(),
            gradient: Gradient::UPWARDS,
            region: Self::WHOLE_IMAGE,
            points: if shape.0 == Shape::POLYGON.0 { 3 } else { 0 },
            dent: 0.0,
            extra: 0,
            most_lines: 0,
            bold: false,
            additive: false,
            pixelated: false,
            in_world: false,
            silhouette: false,
        }
    }
}

/// Items, and the text that they point into.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    /// In a finished list, from back to front.
    pub items: Vec<DrawItem>,
    /// What the items' `extra` counts in.
    pub extras: Vec<DrawExtra>,
    /// Every text and path, end to end.
    pub text: String,
    /// In a finished list, the camera's colour for where nothing is drawn.
    pub background: Option<Color>,
}

impl DrawList {
    /// Adds an item with its text, which may be empty.
    #[inline]
    pub fn push(&mut self, item: DrawItem, text: &str) -> &mut DrawItem {
        let text = self.add_text(text);
        self.items.push_mut(DrawItem { text, ..item })
    }

    /// Adds text for items and extras to point to.
    #[inline]
    pub(crate) fn add_text(&mut self, text: &str) -> TextSpan {
        if text.is_empty() {
            return TextSpan::default();
        }
        let start = self.text.len() as u32;
        self.text.push_str(text);
        TextSpan { start, length: text.len() as u32 }
    }

    /// Adds an extra, and gives the number that items have it by.
    pub(crate) fn add_extra(&mut self, extra: DrawExtra) -> u32 {
        self.extras.push(extra);
        self.extras.len() as u32
    }

    /// An item's text or image path. It is empty if the item points outside the list's text.
    pub fn text_of(&self, item: &DrawItem) -> &str {
        self.text_at(item.text)
    }

    /// An item's extra. Without one, it has the built-in font and no shader.
    pub fn extra_of(&self, item: &DrawItem) -> DrawExtra {
        (item.extra as usize).checked_sub(1).and_then(|index| self.extras.get(index)).copied().unwrap_or_default()
    }

    /// The path of a text's font. It is empty for the built-in one.
    pub fn font_of(&self, item: &DrawItem) -> &str {
        self.text_at(self.extra_of(item).font)
    }

    /// The path of an image's shader, or empty.
    pub fn shader_of(&self, item: &DrawItem) -> &str {
        self.text_at(self.extra_of(item).shader)
    }

    fn text_at(&self, TextSpan { start, length }: TextSpan) -> &str {
        self.text.get(start as usize..).and_then(|rest| rest.get(..length as usize)).unwrap_or("")
    }

    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.items.clear();
        self.extras.clear();
        self.text.clear();
        self.background = None;
    }
}
