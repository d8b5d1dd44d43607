//! The part of the world that the Scene view shows.

use beatwright_plugin::VIEW_SIZE;
use glam::{Affine2, Vec2};

use super::Bounds;

const LEAST_ZOOM: f32 = 0.005;
const MOST_ZOOM: f32 = 200.0;
/// Further out than this, an `f32` no longer tells one point of the screen from the next.
const FURTHEST: f32 = 1e5;

/// Where the Scene view looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The point of the world in its middle.
    pub center: Vec2,
    /// At 1 the game's frame just fits.
    pub zoom: f32,
    /// Its width and height in points of the screen.
    pub size: Vec2,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { center: Vec2::ZERO, zoom: 0.9, size: Vec2::new(800.0, 450.0) }
    }
}

impl Viewport {
    /// How many points of the screen one unit of the world takes.
    pub fn points_per_unit(&self) -> f32 {
        (self.size / Vec2::from(VIEW_SIZE)).min_element() * self.zoom
    }

    /// To points from its top left corner, with y downwards.
    pub fn screen_from_world(&self) -> Affine2 {
        let scale = Vec2::new(1.0, -1.0) * self.points_per_unit();
        Affine2::from_scale_angle_translation(scale, 0.0, self.size / 2.0 - self.center * scale)
    }

    /// What it shows of the world.
    pub fn shown(&self) -> Bounds {
        Bounds::centered(self.size / self.points_per_unit()).through(Affine2::from_translation(self.center))
    }

    pub(super) fn look_at(&mut self, center: Vec2) {
        self.center = center.clamp(Vec2::splat(-FURTHEST), Vec2::splat(FURTHEST));
    }

    /// Zooms while one point of the world stays where it is on the screen.
    pub(super) fn zoom_about(&mut self, point: Vec2, factor: f32) {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.look_at(point + (self.center - point) * (self.zoom / zoom));
        self.zoom = zoom;
    }

    /// Has part of the world take this share of the view.
    pub(super) fn frame(&mut self, bounds: Bounds, share: f32) {
        self.look_at(bounds.center());
        let wanted = (self.size * share / bounds.size().max(Vec2::ONE)).min_element();
        self.zoom_about(self.center, wanted / self.points_per_unit());
    }
}
