use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const RATE: u32 = 48_000;

/// A simulated device. Times are in seconds.
#[derive(Clone, Copy)]
struct Device {
    /// How long the computer and the device have both been running.
    uptime: f64,
    parts_per_million_fast: f64,
    buffer_frames: u32,
    /// The buffer is asked for in this many callbacks, one straight after another.
    burst: u32,
    /// Reports are off by up to this much, either way.
    jitter: f64,
    /// The share of reports that are late by up to 15 ms more.
    outliers: f64,
    /// When the latency changes, and by how much.
    change: (f64, f64),
    seed: u64,
}

const USUAL: Device = Device {
    uptime: 0.0,
    parts_per_million_fast: 0.0,
    buffer_frames: 683,
    burst: 1,
    jitter: 0.000_1,
    outliers: 0.0,
    change: (f64::MAX, 0.0),
    seed: 1,
};

impl Device {
    /// Reads the clock every 4 ms, and gives each moment with the error then. Time must always move forward.
    fn errors(self, seconds: f64) -> Vec<(f64, f64)> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let speed = 1.0 + self.parts_per_million_fast / 1e6;
        let period = f64::from(self.buffer_frames) / f64::from(RATE) / speed;
        let latency = |time: f64| period + 0.06 + if time >= self.change.0 { self.change.1 } else { 0.0 };
        let moment = |time: f64| Monotonic::from_seconds(self.uptime + time);
        let mut callbacks = |index: i64| {
            let time = index as f64 * period;
            let outlier = if random.f64() < self.outliers { random.f64() * 0.015 } else { 0.0 };
            let error = (random.f64() * 2.0 - 1.0) * self.jitter + outlier;
            let position = self.uptime as i64 * i64::from(RATE) + index * i64::from(self.buffer_frames);
            let latency = Micros::from_seconds(latency(time) + error);
            let frames = self.buffer_frames / self.burst;
            (0..self.burst).map(move |part| i64::from(part * frames)).map(move |earlier| Callback {
                at: moment(time),
                latency: latency + Micros::from_frames(earlier, RATE),
                position: position + earlier,
                frames,
            })
        };
        let mut clock = HeardClock::new(RATE, callbacks(0).next().unwrap());
        let (mut next, mut before) = (0, DeviceTime::EARLIEST);
        let error_at = |time: f64| {
            while next as f64 * period <= time {
                callbacks(next).for_each(|callback| clock.observe(callback));
                next += 1;
            }
            let heard = clock.read(moment(time));
            assert!(heard > before, "the clock stood still or ran backwards at {time} s");
            before = heard;
            (time, heard.seconds() - self.uptime - (time - latency(time)) * speed)
        };
        (0..(seconds / 0.004) as u32).map(|step| f64::from(step) * 0.004).map(error_at).collect()
    }

    fn worst_millis(self, from: f64, to: f64) -> f64 {
        self.errors(to).iter().filter(|(time, _)| *time >= from).map(|(_, error)| error.abs() * 1e3).fold(0.0, f64::max)
    }
}

/// The callback for the `index`th buffer of 10 ms, from a perfect device that has lost `lost` milliseconds.
fn exact(index: i64, lost: i64) -> Callback {
    Callback { at: millis(index * 10 + lost), latency: Micros::from_millis(20), position: index * 480, frames: 480 }
}

fn millis(millis: i64) -> Monotonic {
    Monotonic(Micros::from_millis(millis))
}

fn after_a_second() -> HeardClock {
    let mut clock = HeardClock::new(RATE, exact(0, 0));
    assert!(!clock.is_steady());
    (1..100).for_each(|index| clock.observe(exact(index, 0)));
    assert!(clock.is_steady());
    clock
}

#[test]
fn ten_minutes_on_a_fast_device_gather_no_error() {
    assert!(Device { parts_per_million_fast: 100.0, ..USUAL }.worst_millis(1.0, 600.0) < 0.1);
}

#[test]
fn reports_that_are_four_milliseconds_off_seldom_put_it_two_off() {
    let coarse = Device { buffer_frames: 4800, jitter: 0.004, ..USUAL };
    let device = |seed| {
        let change = (10.0, (seed % 41) as f64 * 0.002 - 0.04);
        Device { parts_per_million_fast: (seed % 21) as f64 * 100.0 - 1000.0, change, seed, ..coarse }
    };
    let worst: Vec<f64> = (0..400).map(|seed| device(seed).worst_millis(20.0, 60.0)).filter(|ms| *ms >= 2.0).collect();
    assert!(worst.len() <= 4 && worst.iter().all(|ms| *ms < 3.0), "{worst:?} ms");
}

#[test]
fn three_days_of_uptime_change_nothing() {
    let fresh = Device { parts_per_million_fast: 300.0, outliers: 0.02, ..USUAL };
    for ((_, fresh), (_, old)) in
        fresh.errors(10.0).into_iter().zip(Device { uptime: 72.0 * 3600.0, ..fresh }.errors(10.0))
    {
        assert!((fresh - old).abs() < 3e-6);
    }
}

#[test]
fn it_stands_still_while_the_device_is_dry_and_then_goes_on_from_there() {
    let mut clock = after_a_second();
    assert_eq!([1010, 1020, 1200].map(|at| clock.read(millis(at)).seconds()), [0.99, 1.0, 1.0]);
    clock.observe(Callback { latency: Micros::ZERO, ..exact(100, 220) });
    (101..110).for_each(|index| clock.observe(exact(index, 200)));
    assert_eq!([1220, 1230, 1290].map(|at| clock.device_time(millis(at)).seconds()), [1.0, 1.01, 1.07]);
}

/// The errors in microseconds of a perfect device whose callbacks are misled by so many milliseconds, from the second second
/// on. Its server is asked every 50 ms until `last_asked`, and answers every third time after 4 ms.
fn errors_when_misled(misled: i64, last_asked: i64) -> Vec<i64> {
    let mut clock = after_a_second();
    let error_after = |index: i64| {
        let (latency, asked) = (Micros::from_millis(20 + misled), millis(index * 10 + 3));
        clock.observe(Callback { latency, ..exact(index, 0) });
        if index % 5 == 0 && index <= last_asked {
            let answered = asked + Micros(if index % 3 == 0 { 4000 } else { 200 });
            clock.observe_queue(QueueReading { asked, answered, queued: Micros(26_900) });
        }
        (clock.read(millis(index * 10 + 9)).0 - Micros::from_millis(index * 10 - 11)).0
    };
    (100..1000).map(error_after).skip(30).collect()
}

#[test]
fn a_server_s_prompt_answers_outweigh_callbacks_that_are_a_little_off() {
    for misled in [-4, 2, 15] {
        assert!(errors_when_misled(misled, i64::MAX).iter().all(|error| error.abs() < 20), "{misled}");
    }
}

#[test]
fn callbacks_decide_when_they_tell_of_a_large_change_or_the_server_falls_silent() {
    assert!(errors_when_misled(60, i64::MAX).iter().all(|error| (error + 60_000).abs() < 20));
    let errors = errors_when_misled(3, 300);
    assert!(errors[500].abs() < 20 && (errors[800] + 3000).abs() < 20, "{} and {}", errors[500], errors[800]);
}

#[test]
fn the_past_stays_as_it_was_read() {
    let mut clock = after_a_second();
    let mut read = Vec::new();
    for index in 100..200 {
        read.push((millis(index * 10 + 3), clock.read(millis(index * 10 + 3))));
        clock.observe(Callback { latency: Micros::from_millis(45), ..exact(index, 0) });
    }
    assert!(read.iter().all(|&(moment, heard)| clock.device_time(moment) == heard));
    assert!((clock.read(millis(2000)).seconds() - 1.955).abs() < 1e-4);
}

#[test]
fn what_is_schedulable_lies_beyond_a_buffer_that_is_about_to_be_mixed() {
    let clock = after_a_second();
    for now in 990..1000 {
        let schedulable = clock.schedulable(millis(now)).0;
        let mixed_once_sent = Micros::from_millis((now + SENDING_TIME.0 / 1000) / 10 * 10 + 10);
        assert!(schedulable >= mixed_once_sent && schedulable <= mixed_once_sent + Micros::from_millis(10));
        assert_eq!(Micros::from_frames(schedulable.frames(RATE), RATE), schedulable);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn it_is_good_to_a_tenth_of_a_millisecond_from_the_first_second(drift in -1000.0..1000.0, seed: u64) {
        let worst = Device { parts_per_million_fast: drift, outliers: 0.05, seed, ..USUAL }.worst_millis(1.0, 8.0);
        prop_assert!(worst < 0.1, "{worst} ms");
    }

    #[test]
    fn it_follows_a_change_of_latency_within_half_a_second(change in -0.04..0.15, seed: u64) {
        let worst = Device { change: (2.0, change), seed, ..USUAL }.worst_millis(2.6, 5.0);
        prop_assert!(worst < 0.25, "{worst} ms");
    }

    #[test]
    fn coarse_and_noisy_reports_settle_within_two_milliseconds(
        drift in -1000.0..1000.0,
        change in -0.04..0.04,
        burst in prop::sample::select(vec![1, 5]),
        seed: u64,
    ) {
        let coarse = Device { buffer_frames: 4800, jitter: 0.003, change: (10.0, change), seed, ..USUAL };
        let device = Device { parts_per_million_fast: drift, burst, ..coarse };
        let worst = [device.worst_millis(5.0, 10.0), device.worst_millis(15.0, 25.0)];
        prop_assert!(worst[0] < 2.0 && worst[1] < 2.0, "{worst:?} ms");
    }
}
