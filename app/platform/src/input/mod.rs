//! Input, stamped near its source.

mod feed;
mod keys;
mod listener;
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;
mod pads;

use std::sync::{Arc, Mutex, PoisonError};

use beatwright_play::input::{KEYBOARD_AND_MOUSE, Phase, Presses, Report};
use beatwright_render::View;
use beatwright_runtime::PlayerInput;

pub(crate) use listener::Listener;

use crate::clock;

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

    /// What the player has done since the last call, with pointers placed in what `view` shows.
    pub fn gather(&mut self, view: &View, pixels_per_point: f32) -> PlayerInput {
        let Some(presses) = &self.presses else {
            return PlayerInput { deeds: Vec::new(), complete_until: clock::now() };
        };
        presses.lock().unwrap_or_else(PoisonError::into_inner).gather(clock::now(), view, pixels_per_point)
    }

    /// How keys are stamped, in words for the user.
    pub fn source(&self) -> &'static str {
        self.source
    }
}
