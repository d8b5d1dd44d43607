//! Catching a plugin's panics, with the place of each in its source.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    /// The panic that is on its way to the guard.
    static UNDER_WAY: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `body`, or says where and why it panicked. What panicked may be half changed, so the host runs it no more.
pub(crate) fn guarded<R>(body: impl FnOnce() -> R) -> Result<R, String> {
    static HOOK: Once = Once::new();
    // Where a panic ends the program, its usual report is all that there will be.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        HOOK.call_once(add_hook);
    }
    let outer = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    IS_GUARDED.set(outer);
    let seen = UNDER_WAY.try_with(Cell::take).ok().flatten();
    outcome.map_err(|payload| seen.unwrap_or_else(|| format!("panicked: {}", message(&*payload))))
}

/// Only a hook is told where a panic is. A plugin that is linked in shares the program's, so every panic that is not a
/// plugin's goes on to the hook that was there.
fn add_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !IS_GUARDED.get() {
            return previous(panic);
        }
        // A second panic before the first is caught ends the program, and then no guard will tell of either.
        let uncaught = UNDER_WAY.try_with(|under_way| under_way.replace(Some(describe(panic)))).ok().flatten();
        uncaught.iter().for_each(|first| eprintln!("a plugin {first}"));
        if uncaught.is_some() || std::env::var_os("BEATWRIGHT_SHOW_PANICS").is_some() {
            previous(panic);
        }
    }));
}

fn describe(panic: &PanicHookInfo<'_>) -> String {
    let place = panic.location().map(|place| format!(" at {}:{}", place.file(), place.line()));
    format!("panicked{}: {}", place.unwrap_or_default(), message(panic.payload()))
}

fn message(payload: &dyn Any) -> &str {
    let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("it gave no message")
}
