//! Exact fractions, which is what beats are.

use std::cmp::Ordering;

use num_rational::Rational64;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};
use serde::{Deserialize, Serialize};

/// An exact fraction in lowest terms. Arithmetic is checked, since the operands come from users' files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    /// 0.
    pub const ZERO: Self = Self { numerator: 0, denominator: 1 };

    /// `None` when the denominator is 0, or either part is `i64::MIN`, which cannot be negated.
    pub fn new(numerator: i64, denominator: i64) -> Option<Self> {
        if denominator == 0 || numerator == i64::MIN || denominator == i64::MIN {
            return None;
        }
        if denominator == 1 {
            return Some(Self { numerator, denominator });
        }
        Self::from_ratio(Rational64::new(numerator, denominator))
    }

    /// The decimal that prints as `value`, so 0.1 is exactly 1/10; failing that, the nearest billionth.
    /// `None` when it is not finite or too large.
    pub fn from_f64(value: f64) -> Option<Self> {
        value.to_string().parse().ok().or_else(|| format!("{value:.9}").parse().ok())
    }

    /// The part above the line, with the sign.
    pub const fn numerator(self) -> i64 {
        self.numerator
    }

    /// The part below the line, always positive.
    pub const fn denominator(self) -> i64 {
        self.denominator
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    /// The value, if it is whole.
    pub fn to_integer(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// The largest whole number that is not above it.
    pub const fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    /// The sum, unless it overflows.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::from_ratio(self.ratio().checked_add(&other.ratio())?)
    }

    /// The difference, unless it overflows.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        Self::from_ratio(self.ratio().checked_sub(&other.ratio())?)
    }

    /// The product, unless it overflows.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        Self::from_ratio(self.ratio().checked_mul(&other.ratio())?)
    }

    /// The quotient, unless it overflows or `other` is 0.
    pub fn checked_div(self, other: Self) -> Option<Self> {
        Self::from_ratio(self.ratio().checked_div(&other.ratio())?)
    }

    fn ratio(self) -> Rational64 {
        Rational64::new_raw(self.numerator, self.denominator)
    }

    fn from_ratio(ratio: Rational64) -> Option<Self> {
        let (numerator, denominator) = ratio.into_raw();
        (numerator != i64::MIN).then_some(Self { numerator, denominator })
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Fraction {
    fn from(whole: i64) -> Self {
        Self { numerator: whole.max(-i64::MAX), denominator: 1 }
    }
}

impl std::ops::Neg for Fraction {
    type Output = Self;
    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        let scaled = |a: &Self, b: &Self| i128::from(a.numerator) * i128::from(b.denominator);
        scaled(self, other).cmp(&scaled(other, self))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
