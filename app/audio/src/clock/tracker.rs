//! Finds the line that noisy pairs of (monotonic time, device time) lie on: a Kalman filter over offset and drift.

use std::collections::VecDeque;

use beatwright_time::{DeviceTime, Micros, Monotonic};

// Times and offsets are in microseconds, and drifts in microseconds a second, which is parts a million.
const LIKELY_DRIFT: f64 = 500.0;
const MAX_DRIFT: f64 = 5_000.0;
/// The variance that a second adds to the offset and to the drift.
const OFFSET_WANDER: f64 = 20.0 * 20.0;
const DRIFT_WANDER: f64 = 20.0 * 20.0;
/// The noise of a pair is never taken to be less, since latencies come in whole frames.
const LEAST_NOISE: f64 = 20.0;
/// The noise is measured over this many pairs.
const NOISE_PAIRS: usize = 48;
/// A pair this many standard deviations off the line is left out.
const OUTLIER: f64 = 4.0;
/// This many outliers in a row, all to one side, are a jump in the latency.
const PLAIN_JUMP_PAIRS: usize = 5;
/// A jump that hides in the noise shows later: the mean of this many pairs is this many standard deviations off.
const HIDDEN_JUMP_PAIRS: usize = 20;
const HIDDEN_JUMP: f64 = 1.4;

/// Device time as a straight function of monotonic time.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub anchor: Monotonic,
    /// Device time less monotonic time at the anchor.
    pub offset: f64,
    pub drift: f64,
}

impl Line {
    pub fn offset_at(&self, moment: Monotonic) -> f64 {
        self.offset + self.drift * (moment - self.anchor).seconds()
    }

    pub fn at(&self, moment: Monotonic) -> DeviceTime {
        DeviceTime(moment.0 + Micros(self.offset_at(moment).round() as i64))
    }
}

pub(super) struct Tracker {
    pub line: Line,
    /// The standard deviation of a pair.
    pub noise: f64,
    /// When the line last had to jump.
    pub jumped_at: Monotonic,
    offset_variance: f64,
    covariance: f64,
    drift_variance: f64,
    last_offset: f64,
    /// How far each pair's offset was from the one before, which measures noise without being fooled by a jump.
    changes: VecDeque<f64>,
    /// How far each pair since the last jump was from the line.
    errors: VecDeque<f64>,
}

impl Tracker {
    pub fn new(now: Monotonic, offset: f64) -> Self {
        Self {
            line: Line { anchor: now, offset, drift: 0.0 },
            noise: LEAST_NOISE,
            jumped_at: now,
            offset_variance: f64::MAX.sqrt(),
            covariance: 0.0,
            drift_variance: LIKELY_DRIFT * LIKELY_DRIFT,
            last_offset: offset,
            changes: VecDeque::new(),
            errors: VecDeque::new(),
        }
    }

    /// How many pairs have come since the last jump, up to a few dozen.
    pub fn steady_pairs(&self) -> usize {
        self.errors.len()
    }

    /// How far off the line a pair may lie and still be noise.
    pub fn tolerance(&self) -> f64 {
        OUTLIER * self.noise
    }

    /// Takes in the offset that was measured at `now`.
    pub fn add(&mut self, now: Monotonic, offset: f64) {
        self.predict(now);
        remember(&mut self.changes, (offset - self.last_offset).abs());
        self.last_offset = offset;
        self.noise = self.measure_noise();

        let error = offset - self.line.offset;
        remember(&mut self.errors, error);
        let variance = self.offset_variance + self.noise * self.noise;
        if let Some(jump) = self.find_jump() {
            self.jump(now, self.line.offset + jump);
            // It was measured over several pairs, so the next one alone must not outweigh it.
            self.offset_variance = self.offset_variance.min(self.noise * self.noise / 2.0);
        } else if error.abs() <= OUTLIER * variance.sqrt() {
            let (offset_gain, drift_gain) = (self.offset_variance / variance, self.covariance / variance);
            self.line.offset += offset_gain * error;
            self.line.drift = (self.line.drift + drift_gain * error).clamp(-MAX_DRIFT, MAX_DRIFT);
            self.drift_variance -= drift_gain * self.covariance;
            self.covariance *= 1.0 - offset_gain;
            self.offset_variance = offset_gain * self.noise * self.noise;
        }
    }

    /// Moves the line to pass through `offset` at `now`, and forgets all but its drift.
    pub fn jump(&mut self, now: Monotonic, offset: f64) {
        self.predict(now);
        self.offset_variance = (offset - self.line.offset).powi(2).min(self.tolerance().powi(2));
        self.line.offset = offset;
        self.covariance = 0.0;
        self.jumped_at = now;
        self.errors.clear();
    }

    /// The median only says which changes to leave out. As a measure it wanders enough to raise false jumps.
    fn measure_noise(&self) -> f64 {
        // For normal noise, the median change is 0.95 standard deviations, and the mean square is two variances.
        let limit = OUTLIER * median(self.changes.iter()) / 0.95;
        let usual = || self.changes.iter().filter(|change| **change <= limit);
        let mean_square = usual().map(|change| change * change).sum::<f64>() / usual().count() as f64;
        (mean_square / 2.0).sqrt().max(LEAST_NOISE)
    }

    fn predict(&mut self, now: Monotonic) {
        let seconds = (now - self.line.anchor).seconds().max(0.0);
        self.line = Line { anchor: now, offset: self.line.offset_at(now), ..self.line };
        self.offset_variance += seconds * (2.0 * self.covariance + seconds * self.drift_variance + OFFSET_WANDER);
        self.covariance += seconds * self.drift_variance;
        self.drift_variance += seconds * DRIFT_WANDER;
    }

    fn find_jump(&self) -> Option<f64> {
        let latest = |pairs: usize| Some(self.errors.range(self.errors.len().checked_sub(pairs)?..));
        let run = latest(PLAIN_JUMP_PAIRS)?;
        if [1.0, -1.0].iter().any(|side| run.clone().all(|error| side * error > self.tolerance())) {
            return Some(median(run));
        }
        let inliers = latest(HIDDEN_JUMP_PAIRS)?.filter(|error| error.abs() <= self.tolerance());
        let mean = inliers.sum::<f64>() / HIDDEN_JUMP_PAIRS as f64;
        (mean.abs() > HIDDEN_JUMP * self.noise).then_some(mean)
    }
}

fn remember(recent: &mut VecDeque<f64>, value: f64) {
    if recent.len() == NOISE_PAIRS {
        recent.pop_front();
    }
    recent.push_back(value);
}

fn median<'a>(values: impl Iterator<Item = &'a f64>) -> f64 {
    let mut values: Vec<f64> = values.copied().collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
