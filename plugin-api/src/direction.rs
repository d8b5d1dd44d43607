//! The directions that menus go by, and repeating one that is held.

use beatwright_time::{GameTime, Micros};
use serde::{Deserialize, Serialize};

use crate::InputEvent;

const FIRST_REPEAT: Micros = Micros::from_millis(400);
const NEXT_REPEAT: Micros = Micros::from_millis(100);

/// One of the input actions `Up`, `Down`, `Left` and `Right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// The action `Up`.
    Up,
    /// The action `Down`.
    Down,
    /// The action `Left`.
    Left,
    /// The action `Right`.
    Right,
}

impl Direction {
    /// The direction that an event presses, if any.
    pub fn pressed_by(event: &InputEvent) -> Option<Self> {
        let named = [("Up", Self::Up), ("Down", Self::Down), ("Left", Self::Left), ("Right", Self::Right)];
        named.into_iter().find(|(action, _)| event.presses(action)).map(|(_, direction)| direction)
    }
}

/// A direction that is being held. It repeats at the same pace in every menu.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HeldDirection {
    /// The key or button, as in [`InputEvent::source`].
    pub source: u64,
    /// Which way.
    pub direction: Direction,
    due: GameTime,
    repeats: i64,
}

impl HeldDirection {
    /// From the press that began it.
    pub fn new(direction: Direction, press: &InputEvent) -> Self {
        Self { source: press.source, direction, due: press.time + FIRST_REPEAT, repeats: 0 }
    }

    /// If a repeat is due, how many there have been with this one.
    pub fn repeat(&mut self, now: GameTime) -> Option<i64> {
        (now >= self.due).then(|| {
            (self.due, self.repeats) = (self.due + NEXT_REPEAT, self.repeats + 1);
            self.repeats
        })
    }
}
