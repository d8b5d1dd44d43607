//! Work on the disk that must not hold up the window.

use beatwright_project::Promise;
use eframe::egui::Context;

/// Does work on a thread of its own, and wakes the window once the result is there.
pub fn on_thread<T: Send + 'static>(context: &Context, work: impl FnOnce() -> T + Send + 'static) -> Promise<T> {
    let ((promise, job), context) = (Promise::of(work), context.clone());
    std::thread::spawn(move || {
        // The window has to hear of a panic too.
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
        context.request_repaint();
    });
    promise
}
