//! A controller's sticks and triggers as buttons.

use beatwright_project::{Control, PadButton};

use super::Report;

/// How far a stick or trigger must go to count as pressed.
const PRESSED_FROM: f32 = 0.5;
/// Lower than [`PRESSED_FROM`], so that a trembling stick is one press.
const RELEASED_BELOW: f32 = 0.35;

impl Report {
    /// For a button that is pushed from 0 to 1. A push between the two thresholds changes nothing.
    pub fn of_push(device: u32, button: PadButton, push: f32) -> Option<Self> {
        let report = Self::Button { control: Control::Pad(button), device, down: push >= PRESSED_FROM };
        (!(RELEASED_BELOW..PRESSED_FROM).contains(&push)).then_some(report)
    }

    /// For an axis from -1 to 1, with the buttons at those ends.
    pub fn of_axis(device: u32, [low, high]: [PadButton; 2], value: f32) -> impl Iterator<Item = Self> {
        // The end that it has left comes first, so that a flick across is a release and then a press.
        let pushes = if value < 0.0 { [(high, 0.0), (low, -value)] } else { [(low, 0.0), (high, value)] };
        pushes.into_iter().filter_map(move |(button, push)| Self::of_push(device, button, push))
    }
}
