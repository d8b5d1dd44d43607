//! Windows: a thread with a hidden window of its own, which gets Raw Input while the real window is busy drawing.

#![expect(unsafe_code, reason = "Raw Input has only a C interface")]

use std::ptr::{null, null_mut};
use std::sync::mpsc;

use windows_sys::Win32::System::Threading::{GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_TIME_CRITICAL};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_VSC_EX, MapVirtualKeyW, VK_NUMLOCK, VK_PAUSE, VK_SHIFT,
};
use windows_sys::Win32::UI::Input::{
    GetRawInputData, HRAWINPUT, RAWINPUT, RAWINPUTDEVICE, RAWINPUTHEADER, RAWKEYBOARD, RID_INPUT, RIM_TYPEKEYBOARD,
    RIM_TYPEMOUSE, RegisterRawInputDevices,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DispatchMessageW, GetMessageW, HWND_MESSAGE, MSG, RI_KEY_BREAK, RI_KEY_E0, RI_KEY_E1, WM_INPUT,
};
use windows_sys::core::w;
use winit::event::WindowEvent;
use winit::keyboard::KeyCode;
use winit::raw_window_handle::HasWindowHandle;

use super::Report;
use super::feed::Feed;
use super::keys::{key_report, scancode_report};
use crate::clock;

const GENERIC_DESKTOP_PAGE: u16 = 1;
const MOUSE_USAGE: u16 = 2;
const KEYBOARD_USAGE: u16 = 6;
/// The low bits of a mouse's flags are a press and a release for each of five buttons.
const MOUSE_BUTTON_BITS: u16 = 10;
const SHIFT_SCANCODES: [u32; 2] = [0x2a, 0x36];

/// The running thread.
pub(super) struct Native;

impl Native {
    pub(super) const NAME: &str = "Windows raw input";

    pub(super) fn start(_window: &impl HasWindowHandle, feed: Feed) -> Option<Self> {
        let (started, has_started) = mpsc::channel();
        let run = move || {
            if register() {
                _ = started.send(Self);
                listen(&feed);
            }
        };
        std::thread::Builder::new().name("input".into()).spawn(run).ok()?;
        has_started.recv().ok()
    }

    pub(super) fn replaces(event: &WindowEvent) -> bool {
        matches!(event, WindowEvent::KeyboardInput { .. })
    }
}

/// Sends Raw Input to the calling thread whenever this program is in front. A program has one such target, so winit's
/// device events stop; its window events go on.
fn register() -> bool {
    // SAFETY: the class is one of the system's, and the null arguments are optional. The window ends with its thread.
    let window = unsafe {
        CreateWindowExW(0, w!("Message"), null(), 0, 0, 0, 0, 0, HWND_MESSAGE, null_mut(), null_mut(), null())
    };
    let devices = [MOUSE_USAGE, KEYBOARD_USAGE].map(|usage| RAWINPUTDEVICE {
        usUsagePage: GENERIC_DESKTOP_PAGE,
        usUsage: usage,
        dwFlags: 0,
        hwndTarget: window,
    });
    let (count, size) = (devices.len() as u32, size_of::<RAWINPUTDEVICE>() as u32);
    // SAFETY: the pointer, count and size all describe `devices`.
    !window.is_null() && unsafe { RegisterRawInputDevices(devices.as_ptr(), count, size) } != 0
}

fn listen(feed: &Feed) {
    // SAFETY: the handle of the current thread is always valid.
    unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL) };
    let mut message = MSG::default();
    // SAFETY: `message` is there to be written, and a null window means all of this thread's.
    while unsafe { GetMessageW(&mut message, null_mut(), 0, 0) } > 0 && feed.is_wanted() {
        // The message's own time moves in steps of about 16 ms.
        let now = clock::now();
        if message.message == WM_INPUT {
            for report in reports(message.lParam as HRAWINPUT) {
                feed.report(now, report);
            }
        }
        // SAFETY: the message is as the system gave it. Dispatching frees its raw data.
        unsafe { DispatchMessageW(&message) };
    }
}

fn reports(handle: HRAWINPUT) -> Vec<Report> {
    let mut raw = RAWINPUT::default();
    let (mut size, header_size) = (size_of::<RAWINPUT>() as u32, size_of::<RAWINPUTHEADER>() as u32);
    // SAFETY: at most `size` bytes are written to `raw`, and the system checks the handle.
    if unsafe { GetRawInputData(handle, RID_INPUT, (&raw mut raw).cast(), &mut size, header_size) } == u32::MAX {
        return Vec::new();
    }
    match raw.header.dwType {
        // SAFETY: the header says that the union holds a keyboard's data.
        RIM_TYPEKEYBOARD => Vec::from_iter(keyboard_report(unsafe { raw.data.keyboard })),
        RIM_TYPEMOUSE => {
            // SAFETY: the header says that the union holds a mouse's data, whose own union is plain integers.
            let flags = unsafe { raw.data.mouse.Anonymous.Anonymous.usButtonFlags };
            let set_bits = (0..MOUSE_BUTTON_BITS).filter(|bit| flags & (1 << bit) != 0);
            set_bits.map(|bit| Report::RawClick { down: bit % 2 == 0 }).collect()
        }
        _ => Vec::new(),
    }
}

fn keyboard_report(keyboard: RAWKEYBOARD) -> Option<Report> {
    let has = |flag| u32::from(keyboard.Flags) & flag != 0;
    let down = !has(RI_KEY_BREAK);
    let scancode = match keyboard.MakeCode {
        // SAFETY: it takes and gives plain numbers. Media keys and some on-screen keyboards send no scancode.
        0 => unsafe { MapVirtualKeyW(keyboard.VKey.into(), MAPVK_VK_TO_VSC_EX) },
        code => u32::from(code) | if has(RI_KEY_E0) { 0xe000 } else { 0 },
    };
    match keyboard.VKey {
        // These two share a scancode.
        VK_NUMLOCK => key_report(KeyCode::NumLock.into(), down),
        VK_PAUSE => key_report(KeyCode::Pause.into(), down),
        // Keyboards and the system put made-up keys around some real ones: the rest of Pause, and shifts around the
        // arrows and the number pad.
        0xff => None,
        VK_SHIFT if !SHIFT_SCANCODES.contains(&scancode) => None,
        _ if has(RI_KEY_E1) => None,
        _ => scancode_report(scancode, down),
    }
}
