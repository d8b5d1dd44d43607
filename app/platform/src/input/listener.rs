//! Starting the sources for a window, and reporting what only the window sees.

use std::sync::Arc;
use std::time::Duration;

use beatwright_project::MouseButton;
use winit::dpi::PhysicalPosition;
use winit::event::{self, TouchPhase, WindowEvent};

use super::Report;
use super::feed::Feed;
use super::keys::key_report;
use super::native::Native;
use super::{Inputs, Phase, pads};
use crate::clock;

/// The sending end of a window's [`Inputs`].
pub(crate) struct Listener {
    feed: Feed,
    /// Without it, as on Wayland, everything is stamped when the window gets it.
    native: Option<Native>,
}

impl Listener {
    pub(crate) fn start(window: &eframe::CreationContext) -> (Self, Inputs) {
        let presses = Arc::default();
        let context = window.egui_ctx.clone();
        // Asked for without any delay, egui draws two frames.
        let feed = Feed::new(&presses, move || context.request_repaint_after(Duration::from_micros(1)));
        pads::listen(feed.clone());
        let native = Native::start(window, feed.clone());
        let source = if native.is_some() { Native::NAME } else { "window events" };
        (Self { feed, native }, Inputs { presses: Some(presses), source })
    }

    pub(crate) fn window_event(&self, event: &WindowEvent) {
        let now = clock::now();
        if !(self.native.is_some() && Native::replaces(event))
            && let Some(report) = report_of(event)
        {
            self.feed.report(now, report);
        }
    }
}

fn report_of(event: &WindowEvent) -> Option<Report> {
    let pixels = |position: PhysicalPosition<f64>| [position.x as f32, position.y as f32];
    Some(match *event {
        WindowEvent::Focused(focused) => Report::Focus(focused),
        // Synthetic events tell of keys that were already down when focus came.
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
            key_report(event.physical_key, event.state.is_pressed())?
        }
        WindowEvent::CursorMoved { position, .. } => Report::Cursor(pixels(position)),
        WindowEvent::MouseInput { state, button, .. } => {
            Report::Click { button: mouse_button(button), down: state.is_pressed() }
        }
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                TouchPhase::Started => Phase::Down,
                TouchPhase::Moved => Phase::Move,
                TouchPhase::Ended | TouchPhase::Cancelled => Phase::Up,
            };
            Report::Touch { finger: touch.id, position: pixels(touch.location), phase }
        }
        _ => return None,
    })
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}
