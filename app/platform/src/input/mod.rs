//! Input, stamped near its source.

mod clicks;
mod feed;
mod keys;
mod listener;
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;
mod pads;
mod presses;
mod queue;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use beatwright_project::Control;
use beatwright_time::Monotonic;

pub(crate) use listener::Listener;

use crate::clock;
use presses::Presses;

/// The device of every key and mouse button. Controllers count from 1.
pub const KEYBOARD_AND_MOUSE: u32 = 0;
/// The pointer id of the mouse. Fingers count from 1, and no id is used twice.
pub const MOUSE: u32 = 0;

/// Something that the player did, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamped {
    /// When it happened, by [`clock::now`].
    pub time: Monotonic,
    /// What happened.
    pub input: Input,
}

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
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

/// What the player does while a window has focus. [`window::run`](crate::window::run) supplies it.
pub struct Inputs {
    presses: Option<Arc<Mutex<Presses>>>,
    source: &'static str,
}

impl Inputs {
    /// No input ever, for running without a window.
    pub fn none() -> Self {
        Self { presses: None, source: "none" }
    }

    /// Appends what has happened since the last drain, in order, and returns the moment up to which input is complete:
    /// nothing appended is later than that, and nothing from a later drain will be earlier.
    pub fn drain(&mut self, into: &mut Vec<Stamped>) -> Monotonic {
        match &self.presses {
            Some(presses) => presses.lock().unwrap_or_else(PoisonError::into_inner).drain(clock::now(), into),
            None => clock::now(),
        }
    }

    /// When the window lost the focus, if it has since the last call. Whatever was down was let go at that moment.
    pub fn take_focus_loss(&mut self) -> Option<Monotonic> {
        self.presses.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner).focus_lost.take()
    }

    /// How keys are stamped, in words for the user.
    pub fn source(&self) -> &'static str {
        self.source
    }
}
