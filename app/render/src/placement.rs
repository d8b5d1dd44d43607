//! Where one item's own units land on the screen.

use beatwright_plugin::Transform;
use epaint::{Pos2, Rect, pos2};
use glam::{Affine2, Vec2};

use crate::View;

/// Lengths are cut to this many pixels, beyond which an `f32` no longer places an edge within a pixel.
const LONGEST_PIXELS: f32 = 1e6;

/// Axes closer to parallel than this sine have flattened the item to a line.
const FLATTEST_SINE: f32 = 1e-3;

#[derive(Clone, Copy)]
pub struct Placement {
    pub screen_from_item: Affine2,
    pub pixels_per_point: f32,
    /// How many pixels long a unit step along each of the item's axes is.
    pub pixels_per_unit: Vec2,
    /// How far, along each of the item's axes, an edge must move to cross one pixel.
    pub pixel: Vec2,
    screen: Rect,
}

impl Placement {
    /// `None` if the transform leaves nothing to see, or is not made of numbers.
    pub fn new(view: &View, world_from_item: Transform, pixels_per_point: f32) -> Option<Self> {
        let screen_from_item = view.transform() * Affine2::from(world_from_item);
        let axes = screen_from_item.matrix2;
        let lengths = Vec2::new(axes.x_axis.length(), axes.y_axis.length());
        let sine = axes.determinant().abs() / lengths.element_product();
        let pixels_per_unit = lengths * pixels_per_point;
        let usable = screen_from_item.is_finite() && sine.is_finite() && sine > FLATTEST_SINE;
        let pixel = (pixels_per_unit * sine).recip();
        usable.then_some(Self { screen_from_item, pixels_per_point, pixels_per_unit, pixel, screen: view.screen() })
    }

    pub fn on_screen(&self, point: Vec2) -> Pos2 {
        let point = self.screen_from_item.transform_point2(point);
        pos2(point.x, point.y)
    }

    /// Lengths along the two axes, cut to what can be drawn.
    pub fn limited(&self, lengths: Vec2) -> Vec2 {
        lengths.min(LONGEST_PIXELS / self.pixels_per_unit)
    }

    /// Whether something that reaches this far from the item's origin may be on the screen.
    pub fn shows(&self, reach: Vec2) -> bool {
        let reach = self.screen_from_item.matrix2.abs() * reach;
        self.screen.expand2(epaint::vec2(reach.x, reach.y)).contains(self.on_screen(Vec2::ZERO))
    }
}
