//! A limit on how often something may happen.

use beatwright_time::{Micros, Monotonic};

/// Allows a steady rate, and a burst after a quiet time.
pub(crate) struct Allowance {
    interval: Micros,
    burst: Micros,
    /// When all that has been allowed so far will have been earned.
    earned_at: Monotonic,
}

impl Allowance {
    pub fn new((each_second, at_once): (u32, u32)) -> Self {
        let interval = Micros::from_frames(1, each_second);
        Self { interval, burst: Micros(interval.0 * i64::from(at_once)), earned_at: Monotonic::EARLIEST }
    }

    pub fn allows(&mut self, now: Monotonic) -> bool {
        let earned_at = self.earned_at.max(now) + self.interval;
        let is_allowed = earned_at - now <= self.burst;
        if is_allowed {
            self.earned_at = earned_at;
        }
        is_allowed
    }
}
