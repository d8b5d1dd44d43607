//! Passing bytes to and from the scripts, and what all three places can ask of them.
//!
//! A script puts each text or array in room that it has asked for, and then makes its call, which takes them in order.
//! The other way, it is shown a [`Span`] and copies what it needs before it returns.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::time::Duration;

use beatwright_time::{Micros, Monotonic};

thread_local! {
    static INBOX: RefCell<VecDeque<Vec<u8>>> = RefCell::default();
    static FRAMES: RefCell<Vec<[f32; 2]>> = RefCell::default();
    static LAST_NUMBER: Cell<u32> = Cell::default();
}

/// Some of the module's memory, for a script to read.
#[repr(C)]
pub struct Span<'a> {
    start: *const u8,
    bytes: usize,
    borrowed: PhantomData<&'a [u8]>,
}

/// The memory of some items.
pub fn span<T>(items: &[T]) -> Span<'_> {
    Span { start: items.as_ptr().cast(), bytes: size_of_val(items), borrowed: PhantomData }
}

/// The memory of a text.
pub fn text(text: &str) -> Span<'_> {
    span(text.as_bytes())
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn log(line: &Span);
    safe fn note_panic(message: &Span);
    /// Gives the script that has called a text or an array as its result.
    pub safe fn answer(result: &Span);
}

/// A time that a browser gives in milliseconds.
pub fn moment(milliseconds: f64) -> Monotonic {
    Monotonic(Micros::from_seconds(milliseconds / 1000.0))
}

/// The present moment, by the clock that stamps the page's events.
pub fn now() -> Monotonic {
    moment(milliseconds())
}

/// The time since the page opened.
pub fn elapsed() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// A number for something that the scripts keep, which nothing else has had.
pub fn fresh_number() -> u32 {
    LAST_NUMBER.set(LAST_NUMBER.get() + 1);
    LAST_NUMBER.get()
}

/// Writes a line to the browser's console.
pub fn say(line: &str) {
    log(&text(line));
}

/// The next array that the script has passed.
pub fn take_bytes() -> Vec<u8> {
    INBOX.with_borrow_mut(VecDeque::pop_front).unwrap_or_default()
}

/// The next text that the script has passed.
pub fn take_text() -> String {
    String::from_utf8(take_bytes()).unwrap_or_default()
}

/// The sound that the script has passed.
pub fn take_frames() -> Vec<[f32; 2]> {
    FRAMES.take()
}

#[unsafe(no_mangle)]
extern "C" fn web_begin() {
    std::panic::set_hook(Box::new(|panic| note_panic(&text(&panic.to_string()))));
}

#[unsafe(no_mangle)]
extern "C" fn web_room(bytes: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| inbox.push_back_mut(vec![0; bytes]).as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn web_room_for_frames(count: usize) -> *mut [f32; 2] {
    FRAMES.with_borrow_mut(|frames| {
        *frames = vec![[0.0; 2]; count];
        frames.as_mut_ptr()
    })
}
