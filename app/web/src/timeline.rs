//! One unbroken device time for a page, whose sound starts only after a gesture and may be taken away again.
//!
//! The mixer always follows this time. While there is sound, its frames are the audio context's plus a shift, which is
//! chosen so that the time goes on from where the silence had got to.

use beatwright_audio::{Callback, HeardClock, Reading};
use beatwright_time::{DeviceTime, Micros, Monotonic};

/// A context whose timestamps have stood still for this long is not playing.
const PATIENCE: Micros = Micros::from_millis(250);
/// How long a command may take to be sent and to reach the worklet.
const SENDING_TIME: Micros = Micros::from_millis(15);
/// What a worklet mixes at a time.
const QUANTUM_FRAMES: u32 = 128;

/// What an audio context says of itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timestamps {
    /// How much it has mixed.
    pub mixed: Micros,
    /// How much it may mix in one go.
    pub buffer: Micros,
    /// What was reaching the speakers at [`Self::heard_at`]. It is 0 until something has.
    pub heard: Micros,
    /// When that was.
    pub heard_at: Monotonic,
}

/// How the mixer is to keep up with the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// It passes over everything up to this frame.
    Silent(i64),
    /// It mixes each of the context's frames plus this many.
    Shifted(i64),
}

enum Source {
    /// The page's own clock, plus this.
    Page(Micros),
    Context {
        clock: Box<HeardClock>,
        shift: i64,
    },
}

/// The time that is heard, or would be if there were sound.
pub struct Timeline {
    rate: u32,
    source: Source,
    last_read: Monotonic,
    /// The context's latest [`Timestamps::heard`], and when that was first seen.
    last_heard: (Micros, Monotonic),
}

impl Timeline {
    /// For a context of `rate` frames a second, which is silent so far.
    pub fn new(rate: u32) -> Self {
        let last_heard = (Micros::ZERO, Monotonic::ZERO);
        Self { rate, source: Source::Page(Micros::ZERO), last_read: Monotonic::ZERO, last_heard }
    }

    /// Where it has got to, and what the mixer has to do to be there too.
    pub fn read(&mut self, now: Monotonic, context: Timestamps) -> (Reading, Pace) {
        self.follow(now, context);
        self.last_read = now;
        let (heard, mixed, pace) = match &mut self.source {
            Source::Page(offset) => {
                let frame = (now.0 + *offset).frames(self.rate);
                (DeviceTime(now.0 + *offset), frame, Pace::Silent(frame))
            }
            Source::Context { clock, shift } => {
                (clock.read(now), context.mixed.frames(self.rate) + *shift, Pace::Shifted(*shift))
            }
        };
        let schedulable = Micros::from_frames(mixed + (context.buffer + SENDING_TIME).frames(self.rate), self.rate);
        (Reading { heard, schedulable: DeviceTime(schedulable), epoch: 0 }, pace)
    }

    /// What was being heard at a recent moment.
    pub fn device_time(&self, moment: Monotonic) -> DeviceTime {
        match &self.source {
            Source::Page(offset) => DeviceTime(moment.0 + *offset),
            Source::Context { clock, .. } => clock.device_time(moment),
        }
    }

    fn follow(&mut self, now: Monotonic, context: Timestamps) {
        let has_moved = context.heard > self.last_heard.0;
        if has_moved {
            self.last_heard = (context.heard, now);
        }
        let rate = self.rate;
        let callback = |at: Monotonic, shift: i64| Callback {
            at,
            latency: context.heard_at + (context.mixed - context.heard) - at,
            position: context.mixed.frames(rate) + shift,
            frames: QUANTUM_FRAMES,
        };
        match &mut self.source {
            Source::Page(offset) if has_moved => {
                let shift = (context.heard_at.0 + *offset - context.heard).frames(rate);
                self.source = Source::Context { clock: Box::new(HeardClock::new(rate, callback(now, shift))), shift };
            }
            // Dated back to the last reading, it also places the presses of a frame that was slow to come.
            Source::Context { clock, shift } if has_moved => clock.observe(callback(self.last_read, *shift)),
            Source::Context { clock, .. } if now - self.last_heard.1 > PATIENCE => {
                self.source = Source::Page(clock.read(now).0 - now.0);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: u32 = 48_000;
    const LATENCY: i64 = 40;

    fn at(millis: i64) -> Monotonic {
        Monotonic(Micros::from_millis(millis))
    }

    /// A context that has played for `played` milliseconds by `now`, and that reports every ten.
    fn context(now: i64, played: i64) -> Timestamps {
        let (heard, heard_at) = (Micros::from_millis(played / 10 * 10), at(now - played % 10));
        Timestamps { mixed: heard + Micros::from_millis(LATENCY), buffer: Micros::from_millis(10), heard, heard_at }
    }

    fn assert_near(time: DeviceTime, millis: i64) {
        assert!((time.0 - Micros::from_millis(millis)).abs() < Micros(200), "{time:?} is not {millis} ms");
    }

    #[test]
    fn sound_that_starts_after_ten_seconds_joins_the_time_that_was_kept() {
        let mut timeline = Timeline::new(RATE);
        for now in (16..12_000).step_by(16) {
            let (reading, pace) = timeline.read(at(now), context(now, (now - 10_000).max(0)));
            assert_near(reading.heard, now);
            let expected = if now <= 10_000 { Pace::Silent(now * 48) } else { Pace::Shifted(480_000) };
            assert_eq!((pace, reading.epoch), (expected, 0));
            assert!(now <= 10_000 || reading.schedulable > DeviceTime(Micros::from_millis(now + LATENCY)));
        }
    }

    #[test]
    fn a_press_during_a_slow_frame_keeps_its_moment() {
        let mut timeline = Timeline::new(RATE);
        for now in (16..1000).step_by(16).chain([1200]) {
            timeline.read(at(now), context(now, now));
        }
        assert_near(timeline.device_time(at(1150)), 1150);
    }

    #[test]
    fn time_goes_on_while_the_sound_is_away_and_the_sound_comes_back_in_step() {
        let (mut timeline, mut heard, mut paces) = (Timeline::new(RATE), DeviceTime::ZERO, Vec::new());
        for now in (10..=4000).step_by(10) {
            let played = now.min(1000) + (now - 3000).max(0);
            let (reading, pace) = timeline.read(at(now), context(now, played));
            assert!(reading.heard >= heard);
            heard = reading.heard;
            paces.push(pace);
        }
        assert!(matches!(paces[200], Pace::Silent(_)));
        let Pace::Shifted(shift) = paces[399] else { panic!("the sound did not come back") };
        assert_near(DeviceTime(heard.0 - Micros::from_frames(shift, RATE)), 2000);
        assert!(heard > DeviceTime(Micros::from_millis(3700)), "{heard:?}");
    }
}
