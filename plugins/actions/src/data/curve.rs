//! Curves.

use glam::{Vec2, vec2};

/// A value from 0 to 1 over a time from 0 to 1. It runs straight from point to point, and level beyond them.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// At least one, from left to right.
    pub points: Vec<Vec2>,
}

impl Curve {
    const FLAT: &[Vec2] = &[vec2(0.0, 1.0), vec2(1.0, 1.0)];
    const RISING: &[Vec2] = &[vec2(0.0, 0.0), vec2(1.0, 1.0)];

    /// Those that a file can give by name.
    pub const NAMED: [(&str, &[Vec2]); 7] = [
        ("flat", Self::FLAT),
        ("rising", Self::RISING),
        ("falling", &[vec2(0.0, 1.0), vec2(1.0, 0.0)]),
        ("ease in", &[vec2(0.0, 0.0), vec2(0.25, 0.06), vec2(0.5, 0.25), vec2(0.75, 0.56), vec2(1.0, 1.0)]),
        ("ease out", &[vec2(0.0, 0.0), vec2(0.25, 0.44), vec2(0.5, 0.75), vec2(0.75, 0.94), vec2(1.0, 1.0)]),
        ("ease", &[vec2(0.0, 0.0), vec2(0.25, 0.12), vec2(0.75, 0.88), vec2(1.0, 1.0)]),
        ("pulse", &[vec2(0.0, 0.0), vec2(0.5, 1.0), vec2(1.0, 0.0)]),
    ];

    pub fn flat() -> Self {
        Self { points: Self::FLAT.into() }
    }

    pub fn rising() -> Self {
        Self { points: Self::RISING.into() }
    }

    pub fn through(points: Vec<Vec2>) -> Result<Self, String> {
        if points.is_empty() {
            Err("a curve needs a point, as in [[0, 1], [1, 0]]".into())
        } else if !points.is_sorted_by(|one, next| one.x <= next.x) {
            Err("a curve's points go from left to right".into())
        } else {
            Ok(Self { points })
        }
    }

    pub fn name(&self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, points)| **points == self.points).map(|(name, _)| *name)
    }

    pub fn at(&self, time: f32) -> f32 {
        let next = self.points.partition_point(|point| point.x <= time);
        match (self.points[..next].last(), self.points.get(next)) {
            (Some(from), Some(to)) => from.y + (to.y - from.y) * (time - from.x) / (to.x - from.x),
            (Some(end), None) | (None, Some(end)) => end.y,
            (None, None) => 0.0,
        }
    }
}
