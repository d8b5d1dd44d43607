//! Upright boxes, and finding those that overlap one.

use glam::Vec2;
use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size.abs() / 2.0, max: center + size.abs() / 2.0 }
    }

    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: Vec2) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// How far two boxes overlap along each axis. It is negative across a gap.
    pub fn overlap(self, other: Self) -> Vec2 {
        self.max.min(other.max) - self.min.max(other.min)
    }
}

/// Boxes that each stand for something. It is made anew in each step, so it is never part of what is saved.
pub struct Index<T> {
    items: Vec<(Bounds, T)>,
    tree: StaticAABB2DIndex<f32>,
}

impl<T> FromIterator<(Bounds, T)> for Index<T> {
    fn from_iter<I: IntoIterator<Item = (Bounds, T)>>(items: I) -> Self {
        let items = Vec::from_iter(items.into_iter().filter(|(bounds, _)| bounds.size().is_finite()));
        let mut builder = StaticAABB2DIndexBuilder::new(items.len());
        for (Bounds { min, max }, _) in &items {
            builder.add(min.x, min.y, max.x, max.y);
        }
        Self { tree: builder.build().expect("each box is finite, and was counted"), items }
    }
}

impl<T> Index<T> {
    /// Those that touch a box, in the order in which they were given.
    pub fn touching(&self, Bounds { min, max }: Bounds) -> impl Iterator<Item = &(Bounds, T)> + Clone {
        let mut found = self.tree.query(min.x, min.y, max.x, max.y);
        found.sort_unstable();
        found.into_iter().map(|position| &self.items[position])
    }
}
