//! Controllers.

use std::time::Duration;

use beatwright_project::PadButton;
use beatwright_time::Micros;
use gilrs::{Axis, Button, EventType, GilrsBuilder};

use super::Report;
use super::feed::{Feed, backdated};
use crate::clock;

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

fn reports(event: EventType, device: u32) -> Vec<Report> {
    match event {
        EventType::Disconnected => vec![Report::Unplugged { device }],
        EventType::ButtonChanged(button, push, _) => {
            Vec::from_iter(pad_button(button).and_then(|button| Report::of_push(device, button, push)))
        }
        EventType::AxisChanged(axis, value, _) => {
            ends(axis).into_iter().flat_map(|ends| Report::of_axis(device, ends, value)).collect()
        }
        _ => Vec::new(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_named_as_on_an_xbox_pad() {
        let code = Button::South.to_nec().unwrap();
        let button = |name: &str, down| Report::Button { control: name.parse().unwrap(), device: 1, down };
        assert_eq!(reports(EventType::ButtonChanged(Button::LeftTrigger2, 0.6, code), 1), [button("Pad LT", true)]);
        let up = reports(EventType::AxisChanged(Axis::LeftStickY, 1.0, code), 1);
        assert_eq!(up, [button("Pad StickDown", false), button("Pad StickUp", true)]);
        assert_eq!(reports(EventType::Disconnected, 1), [Report::Unplugged { device: 1 }]);
    }
}
