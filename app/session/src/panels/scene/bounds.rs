//! Upright rectangles.

use glam::{Affine2, Vec2};

/// An upright rectangle, or nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its bottom left corner.
    pub min: Vec2,
    /// Its top right corner.
    pub max: Vec2,
}

impl Bounds {
    /// Holds no point.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// The smallest that holds some points.
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// Of a size, around the origin.
    pub fn centered(size: Vec2) -> Self {
        Self::of([size / 2.0, size / -2.0])
    }

    /// Whether it holds no point.
    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    /// The smallest that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Its width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The point so far from its middle towards its edges, each way from -1 to 1.
    pub fn towards(self, side: Vec2) -> Vec2 {
        self.center() + side * self.size() / 2.0
    }

    /// Its corners after a transform, in order around it.
    pub fn corners(self, transform: Affine2) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|corner| transform.transform_point2(corner))
    }

    /// The smallest that holds it after a transform.
    #[must_use]
    pub fn through(self, transform: Affine2) -> Self {
        if self.is_empty() { self } else { Self::of(self.corners(transform)) }
    }

    /// Grown on each side.
    #[must_use]
    pub fn padded(self, by: Vec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Whether a point is in it or on its edge.
    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether all of another is in it.
    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }
}
