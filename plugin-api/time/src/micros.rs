//! Lengths of time.

use std::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Serialize};

use crate::Fraction;

/// A length of time in microseconds. It may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Micros(pub i64);

impl Micros {
    /// No time at all.
    pub const ZERO: Self = Self(0);

    /// Whole milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(1000))
    }

    /// Seconds, rounded to the microsecond.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * 1e6).round() as i64)
    }

    /// Exact seconds, rounded to the microsecond.
    pub fn from_exact_seconds(seconds: Fraction) -> Self {
        Self(divide_rounding(i128::from(seconds.numerator()) * 1_000_000, seconds.denominator().into()))
    }

    /// Milliseconds with a fraction, rounded to the microsecond.
    pub fn from_millis_f64(millis: f64) -> Self {
        Self((millis * 1e3).round() as i64)
    }

    /// How long `frames` last at `rate` frames a second, rounded to the microsecond.
    pub fn from_frames(frames: i64, rate: u32) -> Self {
        Self(divide_rounding(i128::from(frames) * 1_000_000, i128::from(rate)))
    }

    /// The nearest whole number of frames. It undoes [`Self::from_frames`] exactly at any rate under 1 MHz.
    pub fn frames(self, rate: u32) -> i64 {
        divide_rounding(i128::from(self.0) * i128::from(rate), 1_000_000)
    }

    /// In seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// In milliseconds.
    pub fn millis(self) -> f64 {
        self.0 as f64 / 1e3
    }

    /// Without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }
}

fn divide_rounding(numerator: i128, denominator: i128) -> i64 {
    (numerator + denominator / 2).div_euclid(denominator).clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

// Saturating, since lengths come from users' files and an absurd one must not panic.
impl Add for Micros {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Micros {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Micros {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_survive_the_trip_through_microseconds_after_days_of_play() {
        for rate in [8_000, 44_100, 48_000, 192_000] {
            let three_days = i64::from(rate) * 3600 * 72;
            for frames in (-50..50).chain(three_days..three_days + 500) {
                assert_eq!(Micros::from_frames(frames, rate).frames(rate), frames);
            }
        }
    }
}
