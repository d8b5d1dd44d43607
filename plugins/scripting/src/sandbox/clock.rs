//! A steady clock, for stopping a script that runs too long.

use std::time::Duration;

/// The time since some fixed moment.
#[cfg(not(target_family = "wasm"))]
pub fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// The time since the page opened. The standard library has no clock in a browser.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "the page is the platform's edge")]
pub fn now() -> Duration {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        safe fn milliseconds() -> f64;
    }
    Duration::from_secs_f64(milliseconds() / 1000.0)
}
