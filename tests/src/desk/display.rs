//! An X server of our own, and hands on its keyboard and mouse.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use image::RgbImage;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    self, ClientMessageEvent, ConnectionExt as _, EventMask, ImageFormat, InputFocus, MapState,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::{Priority, Process, now, sleep};

const ALIVE: &str = "the X server answers";
const LEFT_BUTTON: u8 = 1;
/// How long a tap holds its key, in seconds.
const TAP: f64 = 0.02;

/// A key, as its X keycode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its legend")]
pub enum Key {
    Escape = 9,
    Q = 24,
    R = 27,
    P = 33,
    Enter = 36,
    Control = 37,
    S = 39,
    D = 40,
    F = 41,
    G = 42,
    J = 44,
    K = 45,
    Z = 52,
    M = 58,
    Space = 65,
    F5 = 71,
}

impl Key {
    /// The keys of the actions `Lane1` to `Lane4`.
    pub const LANES: [Self; 4] = [Self::D, Self::F, Self::J, Self::K];
}

/// When something was done. It took effect between the two moments.
#[derive(Clone, Copy, Debug)]
pub struct Injection {
    /// When it was sent to the X server.
    pub sent: f64,
    /// When the server answered that it had taken it.
    pub taken: f64,
}

/// A program's window.
#[derive(Clone, Copy, Debug)]
pub struct Window(xproto::Window);

/// A virtual screen without a window manager.
pub struct Display {
    connection: RustConnection,
    name: String,
    root: xproto::Window,
    /// The kind of message that asks a window to close, and its content.
    closing: [xproto::Atom; 2],
    _server: Process,
}

impl Display {
    pub(super) fn start(home: &Path, priority: Priority) -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Process::start(&mut command, home, priority);
        let number = BufReader::new(server.take_output()).lines().next().and_then(Result::ok);
        let name = format!(":{}", number.expect("Xvfb names its display once it is ready"));
        let (connection, screen) = RustConnection::connect(Some(&name)).expect(ALIVE);
        // Named before any program starts, as a window manager would: Godot does not name them itself.
        let closing = [&b"WM_PROTOCOLS"[..], b"WM_DELETE_WINDOW"]
            .map(|name| connection.intern_atom(false, name).expect(ALIVE).reply().expect(ALIVE).atom);
        Self { root: connection.setup().roots[screen].root, connection, name, closing, _server: server }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// The front window, if any is shown.
    pub fn window(&self) -> Option<Window> {
        let is_shown = |window: &xproto::Window| {
            let attributes = self.connection.get_window_attributes(*window).expect(ALIVE).reply();
            attributes.is_ok_and(|attributes| attributes.map_state == MapState::VIEWABLE)
        };
        let tree = self.connection.query_tree(self.root).expect(ALIVE).reply().expect(ALIVE);
        tree.children.into_iter().rfind(is_shown).map(Window)
    }

    /// Gives the keyboard to a window, or takes it from all.
    pub fn focus(&self, window: Option<Window>) -> Injection {
        let (sent, window) = (now(), window.map_or(NONE, |window| window.0));
        self.connection.set_input_focus(InputFocus::NONE, window, CURRENT_TIME).expect(ALIVE).check().expect(ALIVE);
        Injection { sent, taken: now() }
    }

    fn inject(&self, event: u8, detail: u8, [x, y]: [i16; 2]) -> Injection {
        let sent = now();
        let request = self.connection.xtest_fake_input(event, detail, CURRENT_TIME, self.root, x, y, 0);
        request.expect(ALIVE).check().expect(ALIVE);
        Injection { sent, taken: now() }
    }

    /// Gives the keyboard a layout by its XKB name, such as `ru` or `us(dvorak)`.
    pub fn set_layout(&self, layout: &str) {
        let status = Command::new("setxkbmap").args(["-display", &self.name, "-layout", layout]).status();
        assert!(status.expect("setxkbmap comes with the X server").success(), "there is no layout {layout}");
    }

    pub(super) fn has_input_method(&self) -> bool {
        let servers = self.connection.intern_atom(false, b"XIM_SERVERS").expect(ALIVE).reply().expect(ALIVE).atom;
        self.connection.list_properties(self.root).expect(ALIVE).reply().expect(ALIVE).atoms.contains(&servers)
    }

    /// Puts a key down.
    pub fn press(&self, key: Key) -> Injection {
        self.inject(xproto::KEY_PRESS_EVENT, key as u8, [0, 0])
    }

    /// Lets a key go.
    pub fn release(&self, key: Key) -> Injection {
        self.inject(xproto::KEY_RELEASE_EVENT, key as u8, [0, 0])
    }

    /// Presses a key briefly, and says when it went down.
    pub fn tap(&self, key: Key) -> Injection {
        let down = self.press(key);
        sleep(TAP);
        self.release(key);
        down
    }

    /// Taps a key while another is held.
    pub fn chord(&self, held: Key, key: Key) {
        self.press(held);
        self.tap(key);
        self.release(held);
    }

    fn geometry(&self, window: Window) -> xproto::GetGeometryReply {
        self.connection.get_geometry(window.0).expect(ALIVE).reply().expect("the window is still there")
    }

    /// Moves the mouse to a pixel of a window.
    pub fn point(&self, window: Window, [x, y]: [i16; 2]) {
        let place = self.geometry(window);
        self.inject(xproto::MOTION_NOTIFY_EVENT, 0, [place.x + x, place.y + y]);
    }

    /// Clicks where the mouse is, and says when the button went down.
    pub fn click(&self) -> Injection {
        let down = self.inject(xproto::BUTTON_PRESS_EVENT, LEFT_BUTTON, [0, 0]);
        sleep(TAP);
        self.inject(xproto::BUTTON_RELEASE_EVENT, LEFT_BUTTON, [0, 0]);
        down
    }

    /// What a window shows.
    pub fn screenshot(&self, window: Window) -> RgbImage {
        let xproto::GetGeometryReply { width, height, .. } = self.geometry(window);
        let request = self.connection.get_image(ImageFormat::Z_PIXMAP, window.0, 0, 0, width, height, u32::MAX);
        let pixels = request.expect(ALIVE).reply().expect("the window lies within the screen").data;
        let pixels = pixels.as_chunks().0.iter().flat_map(|&[blue, green, red, _]| [red, green, blue]).collect();
        RgbImage::from_raw(width.into(), height.into(), pixels).expect("each pixel has four bytes")
    }

    /// Keeps every other program's requests waiting for so many seconds.
    pub fn freeze_for(&self, seconds: f64) {
        self.connection.grab_server().expect(ALIVE).check().expect(ALIVE);
        sleep(seconds);
        self.connection.ungrab_server().expect(ALIVE).check().expect(ALIVE);
    }

    /// Asks a window to close, as its close button would.
    pub fn close(&self, window: Window) {
        let [kind, request] = self.closing;
        let message = ClientMessageEvent::new(32, window.0, kind, [request, CURRENT_TIME, 0, 0, 0]);
        let sent = self.connection.send_event(false, window.0, EventMask::NO_EVENT, message);
        sent.expect(ALIVE).check().expect("the window is still there");
    }
}
