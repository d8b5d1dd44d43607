//! A place on the grid.

use std::fmt;

use beatwright_plugin::{Direction, Vec2, vec2};
use serde::{Deserialize, Serialize};

pub const DIRECTIONS: [Direction; 4] = [Direction::Right, Direction::Up, Direction::Left, Direction::Down];

/// How far from 0 a tile may be, each way.
pub const REACH: i32 = 500;

/// A tile is one unit wide, and tile 0, 0 lies around its entity's origin. They sort by rows, from the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Spot {
    pub y: i32,
    pub x: i32,
}

impl Spot {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tile under a point or, for one that is beyond reach, one just outside it.
    pub fn under(point: Vec2) -> Self {
        let whole = |part: f32| (part.round() as i32).clamp(-REACH - 1, REACH + 1);
        Self::new(whole(point.x), whole(point.y))
    }

    pub fn is_in_reach(self) -> bool {
        self.x.abs().max(self.y.abs()) <= REACH
    }

    pub fn center(self) -> Vec2 {
        vec2(self.x as f32, self.y as f32)
    }

    pub fn beside(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::new(self.x, self.y + 1),
            Direction::Down => Self::new(self.x, self.y - 1),
            Direction::Left => Self::new(self.x - 1, self.y),
            Direction::Right => Self::new(self.x + 1, self.y),
        }
    }
}

pub fn opposite(direction: Direction) -> Direction {
    match direction {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}

/// The input action that goes that way.
pub fn action_of(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "Up",
        Direction::Down => "Down",
        Direction::Left => "Left",
        Direction::Right => "Right",
    }
}

impl From<[i32; 2]> for Spot {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Spot> for [i32; 2] {
    fn from(spot: Spot) -> Self {
        [spot.x, spot.y]
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", self.x, self.y)
    }
}
