//! From what any system reports of keys, buttons and fingers to the deeds that a game is given.

mod clicks;
mod presses;
mod pushes;
mod queue;
#[cfg(test)]
mod tests;

use beatwright_plugin::InputKind;
use beatwright_project::Control;
use beatwright_render::View;
use beatwright_runtime::{Deed, PlayerInput};
use beatwright_time::Monotonic;
use epaint::Pos2;

pub use presses::{Presses, Report};

/// The device of every key and mouse button. Controllers count from 1.
pub const KEYBOARD_AND_MOUSE: u32 = 0;
/// The pointer id of the mouse. Fingers count from 1, and no id is used twice.
pub const MOUSE: u32 = 0;

/// Something that the player did, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamped {
    /// When it happened, by the steady clock.
    pub time: Monotonic,
    /// What happened.
    pub input: Input,
}

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    /// A key or button went down or up. For one control of one device these alternate, starting with down.
    Button {
        /// The key or button.
        control: Control,
        /// [`KEYBOARD_AND_MOUSE`], or a controller's number.
        device: u32,
        /// Whether it is now down.
        down: bool,
    },
    /// The mouse or a finger. The mouse goes down and up with its left button, which also gives a [`Self::Button`].
    Pointer {
        /// [`MOUSE`], or a finger's number.
        id: u32,
        /// Physical pixels from the window's top left corner.
        position: [f32; 2],
        /// What it did there.
        phase: Phase,
    },
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It was pressed.
    Down,
    /// It moved. Only a pointer's last move since the previous drain is kept.
    Move,
    /// It was let go.
    Up,
}

impl Presses {
    /// What the player has done since the last call, with pointers placed in what `view` shows.
    pub fn gather(&mut self, now: Monotonic, view: &View, pixels_per_point: f32) -> PlayerInput {
        let mut stamped = Vec::new();
        let complete_until = self.drain(now, &mut stamped);
        let deed = |Stamped { time, input }| match input {
            Input::Button { control, device, down } => (time, Deed::Button { control, device, down }),
            Input::Pointer { id, position, phase } => {
                let kind = match phase {
                    Phase::Down => InputKind::POINTER_DOWN,
                    Phase::Move => InputKind::POINTER_MOVE,
                    Phase::Up => InputKind::POINTER_UP,
                };
                let position = view.world_from_screen(Pos2::from(position) / pixels_per_point);
                (time, Deed::Pointer { id, position, kind })
            }
        };
        let mut deeds: Vec<_> = stamped.into_iter().map(deed).collect();
        if let Some(lost) = self.focus_lost.take().map(|lost| lost.min(complete_until)) {
            deeds.insert(deeds.partition_point(|(time, _)| *time < lost), (lost, Deed::Interrupted));
        }
        PlayerInput { deeds, complete_until }
    }
}
