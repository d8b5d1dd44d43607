//! The edge of a figure as points, at any distance inside or outside it.

use std::f32::consts::{FRAC_PI_2, TAU};

use beatwright_plugin::{DrawItem, Shape};
use glam::Vec2;

const MOST_CORNER_PIECES: f32 = 64.0;
const MOST_POINTS: u32 = 64;
/// A star's dents leave at least this share of it, or its glow would reach without end.
const SLIMMEST: f32 = 0.05;

#[derive(Clone, Copy)]
pub enum Outline {
    /// A rectangle whose corners are quarters of an ellipse.
    Rounded { half_size: Vec2, radius: Vec2 },
    /// Corners on two ellipses in turn. `side_distance` is the share of the way to the outer at which every side's line
    /// passes the middle, so that moving all sides in or out is the same as scaling.
    Star { half_size: Vec2, corners: u32, inner: f32, side_distance: f32 },
}

impl Outline {
    /// `softness` rounds a rectangle's corners, as a blur would.
    pub fn of(item: &DrawItem, half_size: Vec2, softness: f32) -> Self {
        match item.shape {
            Shape::ELLIPSE => Self::Rounded { half_size, radius: half_size },
            Shape::IMAGE => Self::Rounded { half_size, radius: Vec2::ZERO },
            Shape::POLYGON => {
                let is_star = item.dent > 0.0;
                let corners = item.points.clamp(3, MOST_POINTS) * if is_star { 2 } else { 1 };
                let inner = if is_star { item.dent.clamp(SLIMMEST, 1.0) } else { 1.0 };
                let next = Vec2::from_angle(TAU / corners as f32) * inner;
                Self::Star { half_size, corners, inner, side_distance: (next.y / next.distance(Vec2::X)).max(SLIMMEST) }
            }
            _ => {
                let radius = item.radius.max(0.0).max(softness / 2.0).min(half_size.min_element());
                Self::Rounded { half_size, radius: Vec2::splat(radius) }
            }
        }
    }

    /// How far its sides are from its middle.
    pub fn depth(&self) -> Vec2 {
        match *self {
            Self::Rounded { half_size, .. } => half_size,
            Self::Star { half_size, side_distance, .. } => half_size * side_distance,
        }
    }

    /// How far from the middle the outline reaches when it is moved `offset` outwards.
    pub fn reach(&self, offset: Vec2) -> Vec2 {
        match *self {
            Self::Rounded { half_size, .. } => half_size + offset,
            Self::Star { half_size, side_distance, .. } => half_size + offset / side_distance,
        }
        .max(Vec2::ZERO)
    }

    /// How many straight pieces a corner needs, if they may stray `error_pixels` from it when it is moved by `offset`.
    pub fn corner_pieces(&self, offset: Vec2, pixels_per_unit: Vec2, error_pixels: f32) -> u32 {
        let radius_pixels = (self.radius(offset) * pixels_per_unit).max_element();
        (FRAC_PI_2 * (radius_pixels / (8.0 * error_pixels)).sqrt()).ceil().min(MOST_CORNER_PIECES) as u32
    }

    fn radius(&self, offset: Vec2) -> Vec2 {
        match *self {
            Self::Rounded { radius, .. } if radius != Vec2::ZERO => {
                (radius + offset).max(Vec2::ZERO).min(self.reach(offset))
            }
            _ => Vec2::ZERO,
        }
    }

    /// Goes once round it, moved `offset` outwards. The number of points does not depend on that.
    pub fn trace(&self, offset: Vec2, corner_pieces: u32, mut visit: impl FnMut(Vec2)) {
        let reach = self.reach(offset);
        if let Self::Star { corners, inner, .. } = *self {
            let (mut direction, turn) = (Vec2::Y, Vec2::from_angle(TAU / corners as f32));
            for corner in 0..corners {
                visit(direction * reach * if corner % 2 == 0 { 1.0 } else { inner });
                direction = turn.rotate(direction);
            }
            return;
        }
        let (radius, turn) = (self.radius(offset), Vec2::from_angle(FRAC_PI_2 / corner_pieces.max(1) as f32));
        for mut direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let corner = (direction + direction.perp()) * (reach - radius);
            for _ in 0..=corner_pieces {
                visit(corner + direction * radius);
                direction = turn.rotate(direction);
            }
        }
    }
}
