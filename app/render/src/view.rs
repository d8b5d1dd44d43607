//! Where the world lies on a screen.

use beatwright_plugin::{VIEW_SIZE, Vec2, view_in};
use epaint::{Pos2, Rect, pos2};
use glam::Affine2;

/// Shows [`VIEW_SIZE`] as large as fits in the middle of a rectangle of points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    screen: Rect,
}

impl View {
    /// The view that fills `screen`.
    pub fn new(screen: Rect) -> Self {
        Self { screen }
    }

    /// The rectangle that it fills.
    pub fn screen(&self) -> Rect {
        self.screen
    }

    /// How much of the world it shows.
    pub fn size(&self) -> Vec2 {
        view_in(beatwright_plugin::vec2(self.screen.width(), self.screen.height()), VIEW_SIZE)
    }

    /// How many points long one world unit is.
    pub fn points_per_unit(&self) -> f32 {
        (self.screen.width() / VIEW_SIZE.x).min(self.screen.height() / VIEW_SIZE.y).max(0.0)
    }

    /// Where a point of the world is shown.
    pub fn screen_from_world(&self, world: Vec2) -> Pos2 {
        let screen = self.transform().transform_point2(world.into());
        pos2(screen.x, screen.y)
    }

    /// The point of the world that is shown at a point of the screen. An empty view shows only the origin.
    pub fn world_from_screen(&self, screen: Pos2) -> Vec2 {
        let world = self.transform().inverse().transform_point2(glam::vec2(screen.x, screen.y));
        if world.is_finite() { world.into() } else { Vec2::default() }
    }

    pub(crate) fn transform(&self) -> Affine2 {
        let center = self.screen.center();
        let scale = glam::vec2(1.0, -1.0) * self.points_per_unit();
        Affine2::from_scale_angle_translation(scale, 0.0, glam::vec2(center.x, center.y))
    }
}

#[cfg(test)]
mod tests {
    use beatwright_plugin::vec2;

    use super::*;

    #[test]
    fn a_tall_screen_shows_the_whole_width_with_y_upwards() {
        let view = View::new(Rect::from_min_max(pos2(10.0, 20.0), pos2(266.0, 420.0)));
        assert_eq!(view.screen_from_world(vec2(-8.0, 4.5)), pos2(10.0, 148.0));
        assert_eq!(view.world_from_screen(pos2(266.0, 420.0)), vec2(8.0, -12.5));
    }

    #[test]
    fn an_empty_view_gives_finite_points() {
        assert_eq!(View::new(Rect::ZERO).world_from_screen(pos2(3.0, 4.0)), vec2(0.0, 0.0));
    }
}
