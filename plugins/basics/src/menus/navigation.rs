//! Moving among controls by where they lie, and repeating a direction that is held.

use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{InputEvent, Vec2};
use serde::{Deserialize, Serialize};

/// Controls whose heights differ by less than this are in one row.
const ROW: f32 = 0.2;
const FIRST_REPEAT: Micros = Micros::from_millis(400);
const NEXT_REPEAT: Micros = Micros::from_millis(100);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub fn pressed_by(event: &InputEvent) -> Option<Self> {
        let named = [("Up", Self::Up), ("Down", Self::Down), ("Left", Self::Left), ("Right", Self::Right)];
        named.into_iter().find(|(action, _)| event.presses(action)).map(|(_, direction)| direction)
    }

    /// Which of `places` comes next after `from`. Up and down go to the nearest row, and left and right stay in the row.
    /// Past the last they start again from the other end.
    pub fn next(self, from: Vec2, places: &[Vec2]) -> Option<usize> {
        let ahead = |place: &Vec2| match self {
            Self::Up => place.y - from.y,
            Self::Down => from.y - place.y,
            Self::Left => from.x - place.x,
            Self::Right => place.x - from.x,
        };
        let sideways = matches!(self, Self::Left | Self::Right);
        let candidates = places
            .iter()
            .enumerate()
            .filter(|(_, place)| ((place.y - from.y).abs() < ROW) == sideways && ahead(place) != 0.0);
        let least = |first: &f32, second: &f32| first.total_cmp(second);
        let distances = candidates.clone().map(|(_, place)| ahead(place));
        let nearest = distances.clone().filter(|&distance| distance > 0.0).min_by(least).or(distances.min_by(least))?;
        let in_line = candidates.filter(|(_, place)| ahead(place) - nearest < ROW && ahead(place) >= nearest);
        in_line.min_by(|(_, a), (_, b)| least(&(a.x - from.x).abs(), &(b.x - from.x).abs())).map(|(index, _)| index)
    }
}

/// A direction that is being held.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Held {
    pub source: u64,
    pub direction: Direction,
    due: GameTime,
    repeats: i64,
}

impl Held {
    pub fn new(direction: Direction, event: &InputEvent) -> Self {
        Self { source: event.source, direction, due: event.time + FIRST_REPEAT, repeats: 0 }
    }

    /// If a repeat is due, how many of a slider's steps it is worth: more the longer it is held.
    pub fn repeat(&mut self, now: GameTime) -> Option<i64> {
        (now >= self.due).then(|| {
            (self.due, self.repeats) = (self.due + NEXT_REPEAT, self.repeats + 1);
            (self.repeats / 4).clamp(1, 20)
        })
    }
}

#[cfg(test)]
mod tests {
    use beatwright_plugin::vec2;

    use super::Direction::{Down, Left, Right, Up};

    #[test]
    fn directions_follow_the_layout_and_wrap() {
        let places = [vec2(0.0, 2.0), vec2(-1.0, 1.0), vec2(0.0, 1.05), vec2(1.0, 1.0), vec2(0.0, -3.0)];
        let from = |index: usize| [Up, Down, Left, Right].map(|direction| direction.next(places[index], &places));
        assert_eq!(from(0), [Some(4), Some(2), None, None]);
        assert_eq!(from(1), [Some(0), Some(4), Some(3), Some(2)]);
        assert_eq!(from(4), [Some(2), Some(0), None, None]);
    }
}
