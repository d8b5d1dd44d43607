//! What a component draws on.

use std::ops::Deref;

use crate::{Color, DrawItem, DrawList, Scope, Shape, Transform, Vec2, vec2};

/// Takes what a component shows, in its entity's own coordinates. Each method returns the item, to change further.
pub struct Canvas<'a> {
    scope: Scope<'a>,
    list: &'a mut DrawList,
    /// The order of the items drawn from now on: higher is in front.
    pub order: i32,
    /// The [`DrawItem::part`] of the items drawn from now on.
    pub part: u32,
    /// Where in the list's text the path of the font in use starts, and its length.
    font: (u32, u32),
}

impl<'a> Deref for Canvas<'a> {
    type Target = Scope<'a>;
    fn deref(&self) -> &Scope<'a> {
        &self.scope
    }
}

impl<'a> Canvas<'a> {
    #[inline]
    pub(crate) fn new(scope: Scope<'a>, list: &'a mut DrawList) -> Self {
        Self { scope, list, order: 0, part: 0, font: (0, 0) }
    }

    /// Any shape, with its text or image path.
    #[inline]
    pub fn shape(&mut self, shape: Shape, center: Vec2, size: Vec2, color: Color, text: &str) -> &mut DrawItem {
        let (entity, order, part) = (self.entity(), self.order, self.part);
        let (font_start, font_length) = if shape == Shape::IMAGE { (0, 0) } else { self.font };
        let item =
            DrawItem { entity, order, part, font_start, font_length, ..DrawItem::new(shape, center, size, color) };
        self.list.push(item, text)
    }

    pub(super) fn item(&mut self, item: DrawItem, path: &str, shader: &str) {
        let (entity, order, part) = (self.entity(), self.order, self.part);
        let (font_start, font_length) = self.list.add_text(shader);
        self.list.push(DrawItem { entity, order, part, font_start, font_length, ..item }, path);
    }

    /// A loaded image, stretched over `size` and multiplied by `tint`.
    #[inline]
    pub fn image(&mut self, center: Vec2, size: Vec2, tint: Color, path: &str) -> &mut DrawItem {
        self.shape(Shape::IMAGE, center, size, tint, path)
    }

    /// Has the texts drawn from now on use a loaded font, or with an empty path the built-in one.
    pub fn set_font(&mut self, path: &str) {
        self.font = self.list.add_text(path);
    }

    /// A filled rectangle with round corners.
    #[inline]
    pub fn rectangle(&mut self, center: Vec2, size: Vec2, radius: f32, color: Color) -> &mut DrawItem {
        let item = self.shape(Shape::RECTANGLE, center, size, color, "");
        item.radius = radius;
        item
    }

    /// A filled circle.
    #[inline]
    pub fn circle(&mut self, center: Vec2, diameter: f32, color: Color) -> &mut DrawItem {
        self.shape(Shape::ELLIPSE, center, vec2(diameter, diameter), color, "")
    }

    /// Centred text with letters `size` high.
    #[inline]
    pub fn text(&mut self, center: Vec2, size: f32, bold: bool, color: Color, text: &str) -> &mut DrawItem {
        self.shape(if bold { Shape::BOLD_TEXT } else { Shape::TEXT }, center, vec2(0.0, size), color, text)
    }

    /// Whether the editor's user has asked to see what players never do, with Game > Show guides.
    pub fn shows_guides(&self) -> bool {
        self.host.shows_guides()
    }

    /// Moves, turns or scales how this entity and those under it look in this frame. The game is not affected.
    pub fn adjust(&self, transform: Transform) {
        self.host.adjust(self.entity(), transform);
    }

    /// Multiplies the opacity of this entity and of those under it in this frame.
    pub fn fade(&self, opacity: f32) {
        self.host.fade(self.entity(), opacity);
    }
}
