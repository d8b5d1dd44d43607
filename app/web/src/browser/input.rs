//! The page's events as reports, each with the browser's own stamp.

use std::cell::RefCell;

use beatwright_play::input::{KEYBOARD_AND_MOUSE, Phase, Presses, Report};
use beatwright_project::{Control, MouseButton, PadButton};
use beatwright_render::View;
use beatwright_runtime::PlayerInput;
use beatwright_time::{Micros, Monotonic};

use super::page;

/// A browser stamps an event in one process and hands it to the page in another, perhaps after a frame that was due.
const HANDING_OVER: Micros = Micros::from_millis(40);
/// In the order of `MouseEvent.button`.
const MOUSE_BUTTONS: [MouseButton; 5] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right, MouseButton::Back, MouseButton::Forward];
/// In the order of the standard gamepad.
const PAD_BUTTONS: [PadButton; 16] = {
    use PadButton::*;
    [A, B, X, Y, LB, RB, LT, RT, Select, Start, LS, RS, Up, Down, Left, Right]
};
const PAD_AXES: [[PadButton; 2]; 2] =
    [[PadButton::StickLeft, PadButton::StickRight], [PadButton::StickUp, PadButton::StickDown]];

thread_local! {
    static PRESSES: RefCell<Presses> = RefCell::default();
}

/// What the player has done since the last call, for a frame that was due at `due`.
pub fn gather(due: Monotonic, view: &View) -> PlayerInput {
    PRESSES.with_borrow_mut(|presses| presses.gather(due - HANDING_OVER, view, 1.0))
}

fn report(stamp: f64, reports: impl IntoIterator<Item = Report>) {
    PRESSES.with_borrow_mut(|presses| {
        reports.into_iter().for_each(|report| _ = presses.report(page::moment(stamp), report));
    });
}

#[unsafe(no_mangle)]
extern "C" fn web_focus(stamp: f64, has_focus: bool) {
    report(stamp, [Report::Focus(has_focus)]);
}

/// Takes the key's `code`.
#[unsafe(no_mangle)]
extern "C" fn web_key(stamp: f64, down: bool) {
    let key = page::take_text().parse().ok();
    report(stamp, key.map(|key| Report::Button { control: Control::Key(key), device: KEYBOARD_AND_MOUSE, down }));
}

/// `button` is -1 if the mouse has only moved.
#[unsafe(no_mangle)]
extern "C" fn web_mouse(stamp: f64, x: f32, y: f32, button: isize, down: bool) {
    let button = MOUSE_BUTTONS.get(button as usize).map(|&button| Control::Mouse(button));
    let click = button.map(|control| Report::Button { control, device: KEYBOARD_AND_MOUSE, down });
    report(stamp, [Report::Cursor([x, y])].into_iter().chain(click));
}

/// `phase` is 0 as a finger lands, 1 as it moves, and 2 as it lifts.
#[unsafe(no_mangle)]
extern "C" fn web_touch(stamp: f64, x: f32, y: f32, finger: u32, phase: usize) {
    let phase = [Phase::Down, Phase::Move, Phase::Up].get(phase);
    report(stamp, phase.map(|&phase| Report::Touch { finger: finger.into(), position: [x, y], phase }));
}

#[unsafe(no_mangle)]
extern "C" fn web_pad_button(stamp: f64, pad: u32, button: usize, push: f32) {
    report(stamp, PAD_BUTTONS.get(button).and_then(|&button| Report::of_push(pad + 1, button, push)));
}

#[unsafe(no_mangle)]
extern "C" fn web_pad_axis(stamp: f64, pad: u32, axis: usize, value: f32) {
    report(stamp, PAD_AXES.get(axis).into_iter().flat_map(|&ends| Report::of_axis(pad + 1, ends, value)));
}

#[unsafe(no_mangle)]
extern "C" fn web_pad_gone(stamp: f64, pad: u32) {
    report(stamp, [Report::Unplugged { device: pad + 1 }]);
}
