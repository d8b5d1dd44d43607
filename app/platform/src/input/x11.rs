//! X11: a thread with a connection of its own, which hears of keys while the window is busy drawing.

use std::error::Error;
use std::ops::RangeInclusive;

use beatwright_time::{Micros, Monotonic};
use rustix::time::{ClockId, Timespec, clock_getres, clock_gettime};
use winit::event::WindowEvent;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, PointerEventFlags, XIEventMask};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask, NotifyDetail, Timestamp};
use x11rb::rust_connection::RustConnection;

use super::Report;
use super::feed::{Feed, backdated};
use super::keys::scancode_report;
use crate::clock;

/// X numbers a key this much higher than Linux does.
const KEYCODE_OFFSET: u32 = 8;
/// A turn of the wheel comes as a click of one of these.
const WHEEL_BUTTONS: RangeInclusive<u32> = 4..=7;
const MILLISECOND: Micros = Micros::from_millis(1);
/// An event that is read within this long of the server's stamp met no delay on its way.
const PROMPT: Micros = Micros(300);
const URGENT_NICENESS: i32 = -15;

/// The running thread.
pub(super) struct Native;

impl Native {
    pub(super) const NAME: &str = "X11 raw input";

    pub(super) fn start(window: &impl HasWindowHandle, feed: Feed) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (connection, focused) = connect(handle.window as u32).ok()?;
        feed.report(clock::now(), Report::Focus(focused));
        std::thread::Builder::new().name("input".into()).spawn(move || listen(&connection, &feed)).ok()?;
        Some(Self)
    }

    /// Focus is followed here too: raw keys come whoever has it, and only one connection sees both in their true order.
    pub(super) fn replaces(event: &WindowEvent) -> bool {
        matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::Focused(_))
    }
}

/// A connection that gets raw events and the window's changes of focus, and whether the window has focus now.
fn connect(window: u32) -> Result<(RustConnection, bool), Box<dyn Error>> {
    let (connection, screen) = RustConnection::connect(None)?;
    // Before 2.1, raw events stop while any program has a grab, as ours does during a drag.
    let version = connection.xinput_xi_query_version(2, 2)?.reply()?;
    if (version.major_version, version.minor_version) < (2, 1) {
        return Err("XInput is too old".into());
    }
    let keys = XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_KEY_RELEASE;
    let buttons = XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE;
    // Every device, XTEST's included, also speaks through its master, so asking the masters gives each event once.
    let raw = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask: vec![keys | buttons] };
    connection.xinput_xi_select_events(connection.setup().roots[screen].root, &[raw])?.check()?;
    let focus_changes = ChangeWindowAttributesAux::new().event_mask(EventMask::FOCUS_CHANGE);
    connection.change_window_attributes(window, &focus_changes)?.check()?;
    let focused = connection.get_input_focus()?.reply()?.focus == window;
    Ok((connection, focused))
}

fn listen(connection: &RustConnection, feed: &Feed) {
    // On Linux this raises only the calling thread. Most users may not, and then the server's stamps make up for it.
    _ = rustix::process::setpriority_process(None, URGENT_NICENESS);
    let tick = server_tick();
    while let Ok(event) = connection.wait_for_event()
        && feed.is_wanted()
    {
        let (now, uptime) = (clock::now(), micros(clock_gettime(ClockId::Monotonic)));
        if let Some((report, server_time)) = report_of(&event) {
            feed.report(server_time.map_or(now, |server_time| stamp(now, uptime, server_time, tick)), report);
        }
    }
}

fn report_of(event: &Event) -> Option<(Report, Option<Timestamp>)> {
    match event {
        Event::XinputRawKeyPress(key) | Event::XinputRawKeyRelease(key) => {
            let down = key.event_type == xinput::RAW_KEY_PRESS_EVENT;
            Some((scancode_report(key.detail.checked_sub(KEYCODE_OFFSET)?, down)?, Some(key.time)))
        }
        Event::XinputRawButtonPress(button) | Event::XinputRawButtonRelease(button) => {
            let from_touch = button.flags.contains(PointerEventFlags::POINTER_EMULATED);
            let click = Report::RawClick { down: button.event_type == xinput::RAW_BUTTON_PRESS_EVENT };
            (!from_touch && !WHEEL_BUTTONS.contains(&button.detail)).then_some((click, Some(button.time)))
        }
        Event::FocusIn(_) => Some((Report::Focus(true), None)),
        Event::FocusOut(focus) if focus.detail != NotifyDetail::INFERIOR => Some((Report::Focus(false), None)),
        _ => None,
    }
}

/// When an event happened that was read at `now`, which is `uptime` by the system's steady clock.
///
/// A server on this computer stamps by that clock, rounded down: the event lies within `tick` after its stamp. Reading
/// is finer when it was prompt, and the server's stamp is better when this thread or the server was kept waiting.
fn stamp(now: Monotonic, uptime: Micros, server_time: Timestamp, tick: Micros) -> Monotonic {
    // The server's count wraps after 49 days.
    let whole_millis = ((uptime.0 / MILLISECOND.0) as u32).wrapping_sub(server_time);
    let since_stamp = Micros::from_millis(whole_millis.into()) + Micros(uptime.0 % MILLISECOND.0);
    let after_stamp = if since_stamp <= tick + PROMPT { since_stamp.min(tick) } else { Micros(tick.0 / 2) };
    backdated(now, since_stamp - after_stamp)
}

/// How far the server's stamps can trail. It reads the kernel's coarse clock where that ticks every millisecond.
fn server_tick() -> Micros {
    let coarse = micros(clock_getres(ClockId::MonotonicCoarse));
    if coarse <= MILLISECOND { MILLISECOND + coarse } else { MILLISECOND }
}

fn micros(time: Timespec) -> Micros {
    Micros(time.tv_sec * 1_000_000 + time.tv_nsec / 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How long before it was read an event is taken to have happened.
    fn age(uptime_micros: i64, server_time: Timestamp) -> i64 {
        (Monotonic::ZERO - stamp(Monotonic::ZERO, Micros(uptime_micros), server_time, MILLISECOND)).0
    }

    #[test]
    fn a_prompt_reading_is_kept_and_a_late_one_goes_back_to_the_servers_millisecond() {
        assert_eq!([age(5_000_700, 5000), age(5_001_100, 5000), age(5_009_000, 5000)], [0, 100, 8500]);
    }

    #[test]
    fn the_servers_count_may_wrap() {
        assert_eq!(age((1 << 32) * 1000 + 3000, u32::MAX), 3500);
    }

    #[test]
    fn the_stamps_of_a_server_on_another_computer_are_ignored() {
        assert_eq!([age(900_000_000, 5000), age(5_000_000, 900_000)], [0, 0]);
    }
}
