//! Controllers.

use std::time::Duration;

use beatwright_project::{Control, PadButton};
use beatwright_time::Micros;
use gilrs::{Axis, Button, EventType, GilrsBuilder};

use super::feed::{Feed, backdated};
use super::presses::Report;
use crate::clock;

/// How far a stick or trigger must go to count as pressed.
const PRESSED_FROM: f32 = 0.5;
/// Lower than [`PRESSED_FROM`], so that a trembling stick is one press.
const RELEASED_BELOW: f32 = 0.35;
/// How often a thread with no events checks whether it is still wanted.
const IDLE_CHECK: Duration = Duration::from_secs(1);

/// Reports every controller, present or plugged in later. Where the system has no support for them, there are none.
pub(super) fn listen(feed: Feed) {
    std::thread::spawn(move || {
        // The default filters make up events of their own, with the time of making them.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        let Ok(mut gilrs) = builder.build() else { return };
        while feed.is_wanted() {
            let Some(event) = gilrs.next_event_blocking(Some(IDLE_CHECK)) else { continue };
            let age = event.time.elapsed().unwrap_or_default();
            let time = backdated(clock::now(), Micros::from_seconds(age.as_secs_f64()));
            for report in reports(event.event, usize::from(event.id) as u32 + 1) {
                feed.report(time, report);
            }
        }
    });
}

/// What an event says about the buttons of `device`. A push between the two thresholds changes nothing.
pub(super) fn reports(event: EventType, device: u32) -> Vec<Report> {
    let pushes = match event {
        EventType::Disconnected => return vec![Report::Unplugged { device }],
        EventType::ButtonChanged(button, value, _) => Vec::from_iter(pad_button(button).map(|button| (button, value))),
        EventType::AxisChanged(axis, value, _) => match ends(axis) {
            // The end that it has left comes first, so that a flick across is a release and then a press.
            Some([low, high]) if value < 0.0 => vec![(high, 0.0), (low, -value)],
            Some([low, high]) => vec![(low, 0.0), (high, value)],
            None => Vec::new(),
        },
        _ => Vec::new(),
    };
    pushes
        .into_iter()
        .filter(|(_, push)| !(RELEASED_BELOW..PRESSED_FROM).contains(push))
        .map(|(button, push)| Report::Button { control: Control::Pad(button), device, down: push >= PRESSED_FROM })
        .collect()
}

/// The buttons at the negative and the positive end of an axis.
fn ends(axis: Axis) -> Option<[PadButton; 2]> {
    Some(match axis {
        Axis::LeftStickX => [PadButton::StickLeft, PadButton::StickRight],
        Axis::LeftStickY => [PadButton::StickDown, PadButton::StickUp],
        Axis::DPadX => [PadButton::Left, PadButton::Right],
        Axis::DPadY => [PadButton::Down, PadButton::Up],
        _ => return None,
    })
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::A,
        Button::East => PadButton::B,
        Button::West => PadButton::X,
        Button::North => PadButton::Y,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LB,
        Button::RightTrigger => PadButton::RB,
        Button::LeftTrigger2 => PadButton::LT,
        Button::RightTrigger2 => PadButton::RT,
        Button::LeftThumb => PadButton::LS,
        Button::RightThumb => PadButton::RS,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}
