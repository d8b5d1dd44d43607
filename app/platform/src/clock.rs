//! The steady clock that input and sound are both measured by.

use std::sync::LazyLock;
use std::time::Instant;

use beatwright_time::{Micros, Monotonic};

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The present moment.
pub fn now() -> Monotonic {
    Monotonic(Micros(ORIGIN.elapsed().as_micros() as i64))
}
