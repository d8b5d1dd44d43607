//! A second opinion on the time, from a sound server that can be asked how much sound it holds.
//!
//! PulseAudio's client library works its latency out from one such question every 1.5 s. An answer that comes late puts
//! that off by milliseconds for several seconds, and smoothly, so no filter on the callbacks can tell.

use beatwright_time::{DeviceTime, Micros, Monotonic};

use super::tracker::{Line, Tracker};

/// A slower answer does not say closely enough when it was true.
const SLOWEST_ANSWER: Micros = Micros::from_millis(1);
/// For so long after a callback, its sound may still be on its way to the server.
const DELIVERY: Micros = Micros(500);
/// The line holds for so long without a reading.
const LIFETIME: Micros = Micros::from_millis(5_000);
/// Callbacks that disagree by more than this know of a change that the readings have yet to show.
const WIDEST_DISAGREEMENT: Micros = Micros::from_millis(20);

/// A sound server's answer to how long the sound that it has been given will last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueueReading {
    /// When it was asked.
    pub asked: Monotonic,
    /// When it had answered.
    pub answered: Monotonic,
    /// In its own buffers and the device's.
    pub queued: Micros,
}

#[derive(Default)]
pub(super) struct Queue(Option<Tracker>);

impl Queue {
    /// The latest callback was at `called`, and mixed as far as `mixed`.
    pub fn add(&mut self, reading: QueueReading, called: Monotonic, mixed: DeviceTime) {
        let wait = reading.answered - reading.asked;
        if wait > SLOWEST_ANSWER || reading.asked - called < DELIVERY {
            return;
        }
        let moment = reading.asked + Micros(wait.0 / 2);
        let offset = (mixed.0 - reading.queued - moment.0).0 as f64;
        self.0.get_or_insert_with(|| Tracker::new(moment, offset)).add(moment, offset);
    }

    /// The line that the readings give, or else the one that the callbacks do.
    pub fn improve(&mut self, reported: Line, now: Monotonic) -> Line {
        self.0.take_if(|Tracker { line, .. }| {
            now - line.anchor > LIFETIME || (line.at(now) - reported.at(now)).abs() > WIDEST_DISAGREEMENT
        });
        self.0.as_ref().map_or(reported, |tracker| tracker.line)
    }
}
