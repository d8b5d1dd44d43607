//! macOS: every event carries the moment at which it was made, which a monitor reads before winit leaves it out.

#![expect(unsafe_code, reason = "AppKit hands events to a monitor by pointer")]

use std::ptr::NonNull;

use beatwright_time::Micros;
use block2::RcBlock;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::{NSEvent, NSEventMask, NSEventType};
use objc2_foundation::NSProcessInfo;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::HasWindowHandle;

use super::Report;
use super::feed::{Feed, backdated};
use super::keys::{key_report, scancode_report};
use crate::clock;

/// The installed monitor.
pub(super) struct Native(Retained<AnyObject>);

impl Native {
    pub(super) const NAME: &str = "macOS event times";

    pub(super) fn start(_window: &impl HasWindowHandle, feed: Feed) -> Option<Self> {
        let handler = RcBlock::new(move |pointer: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event alive during the call.
            let event = unsafe { pointer.as_ref() };
            let age = NSProcessInfo::processInfo().systemUptime() - event.timestamp();
            let time = backdated(clock::now(), Micros::from_seconds(age));
            for report in reports(event) {
                feed.report(time, report);
            }
            pointer.as_ptr()
        });
        let keys = NSEventMask::KeyDown | NSEventMask::KeyUp | NSEventMask::FlagsChanged;
        let presses = NSEventMask::LeftMouseDown | NSEventMask::RightMouseDown | NSEventMask::OtherMouseDown;
        let releases = NSEventMask::LeftMouseUp | NSEventMask::RightMouseUp | NSEventMask::OtherMouseUp;
        // SAFETY: the handler returns the event that it was given, which then goes on to the window.
        unsafe { NSEvent::addLocalMonitorForEventsMatchingMask_handler(keys | presses | releases, &handler) }.map(Self)
    }

    /// Releases are still taken from the window, since one made while Command is held goes there past the monitor.
    pub(super) fn replaces(event: &WindowEvent) -> bool {
        matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed())
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        // SAFETY: this is the object that installing the monitor gave, and it is removed once.
        unsafe { NSEvent::removeMonitor(&self.0) };
    }
}

fn reports(event: &NSEvent) -> Vec<Report> {
    match event.r#type() {
        NSEventType::KeyDown if event.isARepeat() => Vec::new(),
        kind @ (NSEventType::KeyDown | NSEventType::KeyUp) => {
            Vec::from_iter(scancode_report(event.keyCode().into(), kind == NSEventType::KeyDown))
        }
        NSEventType::FlagsChanged => {
            let key = PhysicalKey::from_scancode(event.keyCode().into());
            let states = match modifier_bit(key) {
                Some(bit) => vec![event.modifierFlags().0 & bit != 0],
                // Caps Lock tells only that it was toggled.
                None if key == KeyCode::CapsLock => vec![true, false],
                None => Vec::new(),
            };
            states.into_iter().filter_map(|down| key_report(key, down)).collect()
        }
        NSEventType::LeftMouseDown | NSEventType::RightMouseDown | NSEventType::OtherMouseDown => {
            vec![Report::RawClick { down: true }]
        }
        _ => vec![Report::RawClick { down: false }],
    }
}

/// The bit of an event's flags that is set while this very key is down, as opposed to its twin on the other side.
fn modifier_bit(key: PhysicalKey) -> Option<usize> {
    let PhysicalKey::Code(code) = key else { return None };
    Some(match code {
        KeyCode::ControlLeft => 0x1,
        KeyCode::ShiftLeft => 0x2,
        KeyCode::ShiftRight => 0x4,
        KeyCode::SuperLeft => 0x8,
        KeyCode::SuperRight => 0x10,
        KeyCode::AltLeft => 0x20,
        KeyCode::AltRight => 0x40,
        KeyCode::ControlRight => 0x2000,
        _ => return None,
    })
}
