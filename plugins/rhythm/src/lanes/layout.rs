//! Where things lie on the lanes. "Along" is the distance from the hit line towards where notes come in.

use beatwright_plugin::{Choice, Vec2, vec2};

use super::NoteLanes;

/// Which way notes travel.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Direction {
    /// The lanes stand side by side, the first on the left.
    #[default]
    Down,
    /// As Down, upside down.
    Up,
    /// The lanes lie one above another, the first on top.
    Left,
    /// As Left, mirrored.
    Right,
}

#[derive(Clone, Copy)]
pub struct Layout {
    direction: Direction,
    lanes: usize,
    pub lane_width: f32,
    /// Along, at the end that notes travel to. It is negative.
    pub near: f32,
    /// Along, where notes come in.
    pub far: f32,
}

impl NoteLanes {
    pub(super) fn layout(&self) -> Layout {
        let near = -self.hit_line.min(self.length);
        Layout {
            direction: self.direction,
            lanes: self.lane_count(),
            lane_width: self.fitted_lane_width(),
            near,
            far: near + self.length,
        }
    }
}

impl Layout {
    /// Across all the lanes.
    pub fn width(&self) -> f32 {
        self.lanes as f32 * self.lane_width
    }

    /// A point at some distance across from the middle of the lanes.
    pub fn point_across(&self, across: f32, along: f32) -> Vec2 {
        let from_middle = along - (self.near + self.far) / 2.0;
        match self.direction {
            Direction::Down => vec2(across, from_middle),
            Direction::Up => vec2(across, -from_middle),
            Direction::Left => vec2(from_middle, -across),
            Direction::Right => vec2(-from_middle, -across),
        }
    }

    /// A point in the middle of a lane.
    pub fn point(&self, lane: usize, along: f32) -> Vec2 {
        self.point_across((lane as f32 + 0.5) * self.lane_width - self.width() / 2.0, along)
    }

    pub fn size(&self, across: f32, along: f32) -> Vec2 {
        if self.is_upright() { vec2(across, along) } else { vec2(along, across) }
    }

    /// The turn, in degrees, that points an item's top towards where notes come in.
    pub fn turn(&self) -> f32 {
        match self.direction {
            Direction::Down => 0.0,
            Direction::Up => 180.0,
            Direction::Left => -90.0,
            Direction::Right => 90.0,
        }
    }

    /// Things fade in and out at the ends, so nothing sticks out past them.
    pub fn opacity(&self, along: f32) -> f32 {
        let inside = (self.far - along).min(along - self.near) - self.lane_width * 0.15;
        (inside / (self.lane_width * 0.4)).clamp(0.0, 1.0).max(f32::from(along == 0.0))
    }

    pub fn lane_at(&self, point: Vec2) -> Option<usize> {
        let (across, along) = if self.is_upright() { (point.x, point.y) } else { (-point.y, point.x) };
        let lane = ((across + self.width() / 2.0) / self.lane_width).floor();
        (along.abs() <= (self.far - self.near) / 2.0 && (0.0..self.lanes as f32).contains(&lane))
            .then_some(lane as usize)
    }

    fn is_upright(&self) -> bool {
        matches!(self.direction, Direction::Down | Direction::Up)
    }
}
