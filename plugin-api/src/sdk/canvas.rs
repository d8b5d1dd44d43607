//! What a component draws on.

use std::ops::Deref;

use crate::{Color, DrawExtra, DrawItem, DrawList, Scope, Shape, Transform, Vec2, vec2};

/// Takes what a component shows, in its entity's own coordinates. Each method returns the item, to change further.
pub struct Canvas<'a> {
    scope: Scope<'a>,
    pub(super) list: &'a mut DrawList,
    /// The order of the items drawn from now on: higher is in front.
    pub order: i32,
    /// The [`DrawItem::part`] of the items drawn from now on.
    pub part: u32,
    /// The extra that has the font in use.
    font: u32,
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
        Self { scope, list, order: 0, part: 0, font: 0 }
    }

    /// Any item, with its text or image path. It gets this canvas's entity, order and part, and a text gets its font.
    #[inline]
    pub fn add(&mut self, item: DrawItem, text: &str) -> &mut DrawItem {
        let (entity, order, part) = (self.entity(), self.order, self.part);
        let extra = if item.shape == Shape::TEXT { self.font } else { 0 };
        self.list.push(DrawItem { entity, order, part, extra, ..item }, text)
    }

    /// Any shape, with its text or image path.
    #[inline]
    pub fn shape(&mut self, shape: Shape, center: Vec2, size: Vec2, color: Color, text: &str) -> &mut DrawItem {
        self.add(DrawItem::new(shape, center, size, color), text)
    }

    /// A loaded image, stretched over `size` and multiplied by `tint`.
    #[inline]
    pub fn image(&mut self, center: Vec2, size: Vec2, tint: Color, path: &str) -> &mut DrawItem {
        self.shape(Shape::IMAGE, center, size, tint, path)
    }

    /// Has the texts drawn from now on use a loaded font, or with an empty path the built-in one.
    pub fn set_font(&mut self, path: &str) {
        let font = self.list.add_text(path);
        self.font = if path.is_empty() { 0 } else { self.list.add_extra(DrawExtra { font, ..DrawExtra::default() }) };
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

    /// A straight line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> &mut DrawItem {
        let (along, center) = (to - from, (from + to) / 2.0);
        let x_axis = Vec2::from(glam::Vec2::from(along).normalize_or(glam::Vec2::X));
        let item = self.rectangle(center, vec2(along.length() + width, width), width / 2.0, color);
        item.transform = Transform { x_axis, y_axis: vec2(-x_axis.y, x_axis.x), origin: center };
        item
    }

    /// Centred text with letters `size` high.
    #[inline]
    pub fn text(&mut self, center: Vec2, size: f32, color: Color, text: &str) -> &mut DrawItem {
        self.shape(Shape::TEXT, center, vec2(0.0, size), color, text)
    }

    /// As [`Self::text`], in the bold weight.
    #[inline]
    pub fn bold_text(&mut self, center: Vec2, size: f32, color: Color, text: &str) -> &mut DrawItem {
        let item = self.text(center, size, color, text);
        item.bold = true;
        item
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
