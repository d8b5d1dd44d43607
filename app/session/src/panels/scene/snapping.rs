//! Where a drag settles: on the grid, in line with other things, or on a round number.

use beatwright_plugin::VIEW_SIZE;
use glam::Vec2;

use super::Bounds;

/// What a turn settles on while the grid is on, in degrees.
pub(super) const TURN_STEP: f32 = 15.0;
/// What a scale settles on while the grid is on.
pub(super) const SCALE_STEP: f32 = 0.1;

/// What drags settle on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapping {
    /// Whether places go by the grid, and turns and scales by steps.
    pub to_grid: bool,
    /// Whether edges and middles line up with those of the frame and of other entities.
    pub to_guides: bool,
    /// The side of the grid's squares.
    pub step: f32,
}

impl Default for Snapping {
    fn default() -> Self {
        Self { to_grid: false, to_guides: true, step: 0.5 }
    }
}

pub(super) fn nearest(value: f32, step: f32) -> f32 {
    (value / step).round() * step
}

/// The largest power of ten that is no longer than one point of the screen, so that a free drag leaves short numbers.
pub(super) fn finest_step(points_per_unit: f32) -> f32 {
    10_f32.powf(-points_per_unit.log10().ceil())
}

/// The lines that a box can be brought in line with: for x and for y, in order.
#[derive(Default)]
pub(super) struct Guides([Vec<f32>; 2]);

fn lines_of(bounds: Bounds, axis: usize) -> [f32; 3] {
    [bounds.center()[axis], bounds.min[axis], bounds.max[axis]]
}

impl Guides {
    /// The edges and middles of the game's frame and of these.
    pub fn along(others: impl Iterator<Item = Bounds>) -> Self {
        let all: Vec<_> = others.chain([Bounds::centered(VIEW_SIZE.into())]).collect();
        Self([0, 1].map(|axis| {
            let mut lines: Vec<_> = all.iter().flat_map(|&bounds| lines_of(bounds, axis)).collect();
            lines.sort_unstable_by(f32::total_cmp);
            lines
        }))
    }

    /// For one axis of a box that is moved `by` so much: the nearest line within `reach` of its edges or its middle, and
    /// the move that puts it there.
    pub fn catch(&self, bounds: Bounds, by: Vec2, axis: usize, reach: f32) -> Option<(f32, f32)> {
        let lines = &self.0[axis];
        let candidates = lines_of(bounds, axis).into_iter().flat_map(|own| {
            let after = lines.partition_point(|line| *line < own + by[axis]);
            lines[after.saturating_sub(1)..lines.len().min(after + 1)].iter().map(move |&line| (line, line - own))
        });
        let distance = |(_, exact): &(f32, f32)| (exact - by[axis]).abs();
        candidates
            .filter(|found| distance(found) <= reach)
            .min_by(|first, second| distance(first).total_cmp(&distance(second)))
    }
}
