//! The steady clock that input and sound are both measured by.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use beatwright_time::{Micros, Monotonic};

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The time since the clock was first read, to the nanosecond.
pub fn elapsed() -> Duration {
    ORIGIN.elapsed()
}

/// The present moment.
pub fn now() -> Monotonic {
    Monotonic(Micros(elapsed().as_micros() as i64))
}
