//! The heard-time clock: what was reaching the speakers at a moment of the computer's clock.

mod queue;
#[cfg(test)]
mod tests;
mod tracker;

use std::collections::VecDeque;

use beatwright_time::{DeviceTime, Micros, Monotonic};

use self::queue::Queue;
pub use self::queue::QueueReading;
use self::tracker::{Line, Tracker};

/// How far back the map is kept as it was, for presses that are handled late.
const HISTORY: Micros = Micros::from_millis(5_000);
/// The least time over which a correction is spread.
const SHORTEST_GLIDE: Micros = Micros::from_millis(10);
/// The clock is trusted once it has gone this long, and this many callbacks, without a jump.
const STEADY_TIME: Micros = Micros::from_millis(300);
const STEADY_CALLBACKS: usize = 8;
/// How long after reading the clock a command may be sent and still be in time.
const SENDING_TIME: Micros = Micros::from_millis(8);

/// What one call for sound says about the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Callback {
    /// When the device called.
    pub at: Monotonic,
    /// How long after that the buffer's first frame will be heard.
    pub latency: Micros,
    /// The mixer's position at the buffer's first frame.
    pub position: i64,
    /// How many frames the buffer holds.
    pub frames: u32,
}

/// A piece of the map. It starts where the one before had got to, and glides onto the best line known then.
struct Stretch {
    start: Monotonic,
    line: Line,
    /// How far from the line it starts.
    gap: Micros,
    /// Sound had been mixed up to here, so nothing later can have been heard.
    mixed: DeviceTime,
    /// How far the mixer was then ahead of the speakers.
    lead: Micros,
}

impl Stretch {
    fn at(&self, moment: Monotonic) -> DeviceTime {
        // Over at least twice the gap, so that time passes at no less than half speed.
        let glide = SHORTEST_GLIDE.max(self.gap.abs() + self.gap.abs());
        let left = (1.0 - (moment - self.start).seconds() / glide.seconds()).clamp(0.0, 1.0);
        let offset = self.line.offset_at(moment) + self.gap.0 as f64 * left;
        DeviceTime(moment.0 + Micros(offset.round() as i64)).min(self.mixed)
    }
}

/// A smooth map from the monotonic clock to a device's time, which never runs backwards.
pub struct HeardClock {
    rate: u32,
    tracker: Tracker,
    queue: Queue,
    /// When the device last called.
    called: Monotonic,
    /// Oldest first, and never empty.
    stretches: VecDeque<Stretch>,
    /// The map up to here has been read, and may no longer change.
    fixed_until: Monotonic,
}

impl HeardClock {
    /// Starts from the first callback of a device with `rate` frames a second.
    pub fn new(rate: u32, first: Callback) -> Self {
        let tracker = Tracker::new(first.at, offset_of(first, rate, 0.0));
        let (queue, stretches) = Default::default();
        let mut clock = Self { rate, tracker, queue, called: first.at, stretches, fixed_until: first.at };
        clock.add_stretch(first);
        clock
    }

    /// Takes in the next callback. It allocates, so it is not for the audio thread.
    pub fn observe(&mut self, callback: Callback) {
        let offset = offset_of(callback, self.rate, self.tracker.line.drift);
        // Callbacks in a burst repeat one measurement. Counting each would make a noisy device look exact.
        let is_burst = (callback.at - self.tracker.line.anchor).frames(self.rate) < i64::from(callback.frames) / 2;
        let overdue = self.tracker.line.at(callback.at) - self.time_of(callback.position);
        if overdue.0 as f64 > self.tracker.tolerance() && self.tracker.steady_pairs() >= STEADY_CALLBACKS {
            // The device ran dry before it called, so this is no outlier: all that follows is later too.
            self.tracker.jump(callback.at, offset);
            self.queue = Queue::default();
        } else if !is_burst {
            self.tracker.add(callback.at, offset);
        }
        self.add_stretch(callback);
    }

    /// Takes in what a sound server said, after every callback up to its answer. It counts from the next callback on.
    pub fn observe_queue(&mut self, reading: QueueReading) {
        // A stream that has just started, or started again, may not be playing yet.
        if self.tracker.steady_pairs() >= STEADY_CALLBACKS {
            self.queue.add(reading, self.called, self.latest().mixed);
        }
    }

    /// What is being heard at `now`. Callbacks observed later leave the map up to then as it is.
    pub fn read(&mut self, now: Monotonic) -> DeviceTime {
        self.fixed_until = self.fixed_until.max(now);
        self.device_time(self.fixed_until)
    }

    /// What was being heard at `moment`. It stands still at the end of what had been mixed.
    pub fn device_time(&self, moment: Monotonic) -> DeviceTime {
        let later = self.stretches.partition_point(|stretch| stretch.start <= moment);
        self.stretches[later.saturating_sub(1)].at(moment)
    }

    /// The earliest frame that a command sent at `now`, or a few milliseconds later, is sure to be in time for.
    pub fn schedulable(&self, now: Monotonic) -> DeviceTime {
        let &Stretch { mixed, line, .. } = self.latest();
        let lead = self.stretches.iter().map(|stretch| stretch.lead).max().unwrap_or_default();
        let heard = line.at(now).max(self.device_time(now)).min(mixed);
        self.time_of(((heard + lead).max(mixed) + SENDING_TIME).0.frames(self.rate))
    }

    /// Whether the latest callbacks agree with each other, as they do soon after a device has started.
    pub fn is_steady(&self) -> bool {
        self.tracker.steady_pairs() >= STEADY_CALLBACKS
            && self.tracker.line.anchor - self.tracker.jumped_at >= STEADY_TIME
    }

    /// The standard deviation of the callbacks' timing. The map's own is much less.
    pub fn jitter(&self) -> Micros {
        Micros(self.tracker.noise.round() as i64)
    }

    fn latest(&self) -> &Stretch {
        &self.stretches[self.stretches.len() - 1]
    }

    fn time_of(&self, frame: i64) -> DeviceTime {
        DeviceTime(Micros::from_frames(frame, self.rate))
    }

    fn add_stretch(&mut self, callback: Callback) {
        let start = self.fixed_until.max(callback.at);
        (self.fixed_until, self.called) = (start, callback.at);
        let line = self.queue.improve(self.tracker.line, callback.at);
        let gap = self.stretches.back().map_or(Micros::ZERO, |last| last.at(start) - line.at(start));
        let mixed = self.time_of(callback.position + i64::from(callback.frames));
        let correction = self.tracker.line.at(callback.at) - line.at(callback.at);
        let lead = callback.latency + correction + Micros::from_frames(callback.frames.into(), self.rate);
        self.stretches.push_back(Stretch { start, line, gap, mixed, lead });
        while self.stretches.get(1).is_some_and(|second| start - second.start > HISTORY) {
            self.stretches.pop_front();
        }
    }
}

/// Device time less monotonic time when the device called, in microseconds.
fn offset_of(callback: Callback, rate: u32, drift: f64) -> f64 {
    let when_heard = Micros::from_frames(callback.position, rate) - (callback.at + callback.latency).0;
    when_heard.0 as f64 - drift * callback.latency.seconds()
}
