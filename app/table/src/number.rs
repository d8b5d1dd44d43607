//! Arithmetic that stays exact until 64 bits no longer hold the fraction.

use std::cmp::Ordering;

use beatwright_plugin::Value;
use beatwright_time::{Fraction, NumberError};

/// Above this, floating point skips whole numbers.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// A finite number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Exact(Fraction),
    Rough(f64),
}

/// A number, or why there is none.
pub(crate) type Calculated = Result<Number, String>;

impl Number {
    pub fn whole(number: i64) -> Self {
        Self::Exact(number.into())
    }

    pub fn read(text: &str) -> Calculated {
        if let Ok(whole) = text.parse::<i32>() {
            return Ok(Self::whole(whole.into()));
        }
        match text.parse::<Fraction>() {
            Ok(fraction) => Ok(Self::Exact(fraction)),
            Err(error @ NumberError::TooManyDigits(_)) => {
                Self::rough(text.trim().parse().map_err(|_| error.to_string())?)
            }
            Err(error) => Err(error.to_string()),
        }
    }

    /// As in a spreadsheet, an empty cell counts as 0 and true as 1.
    pub fn of(value: &Value) -> Calculated {
        match value {
            Value::Empty => Ok(Self::whole(0)),
            Value::Bool(on) => Ok(Self::whole((*on).into())),
            Value::Exact(fraction) => Ok(Self::Exact(*fraction)),
            Value::Number(number) => Self::rough(*number),
            other => Self::read(&other.to_string()),
        }
    }

    pub fn rough(number: f64) -> Calculated {
        if number.is_nan() {
            Err("the result is not a real number".into())
        } else if number.is_infinite() {
            Err("the number is too large".into())
        } else if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT_FLOAT {
            Ok(Self::whole(number as i64))
        } else {
            Ok(Self::Rough(number))
        }
    }

    pub fn to_f64(self) -> f64 {
        match self {
            Self::Exact(fraction) => fraction.to_f64(),
            Self::Rough(number) => number,
        }
    }

    pub fn to_integer(self) -> Result<i64, String> {
        match self {
            Self::Exact(fraction) => fraction.to_integer().ok_or_else(|| format!("{fraction} is not a whole number")),
            Self::Rough(number) if number.fract() == 0.0 => Err(format!("{number:e} is too large for a whole number")),
            Self::Rough(number) => Err(format!("{number} is not a whole number")),
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Exact(left), Self::Exact(right)) => left.cmp(&right),
            _ => self.to_f64().total_cmp(&other.to_f64()),
        }
    }

    /// -1, 0 or 1.
    pub fn sign(self) -> Self {
        Self::whole(self.compare(Self::whole(0)) as i64)
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Exact(fraction) => Self::Exact(-fraction),
            Self::Rough(number) => Self::Rough(-number),
        }
    }

    pub fn size(self) -> Self {
        if self.to_f64() < 0.0 { self.negated() } else { self }
    }

    pub fn floor(self) -> Calculated {
        match self {
            Self::Exact(fraction) => Ok(Self::whole(fraction.floor())),
            Self::Rough(number) => Self::rough(libm::floor(number)),
        }
    }

    pub fn plus(self, other: Self) -> Calculated {
        self.combine(other, Fraction::checked_add, |left, right| left + right)
    }

    pub fn minus(self, other: Self) -> Calculated {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Calculated {
        self.combine(other, Fraction::checked_mul, |left, right| left * right)
    }

    pub fn over(self, other: Self) -> Calculated {
        if other.to_f64() == 0.0 {
            return Err("division by zero".into());
        }
        self.combine(other, Fraction::checked_div, |left, right| left / right)
    }

    /// The remainder, with the sign of `other`.
    pub fn modulo(self, other: Self) -> Calculated {
        self.minus(self.over(other)?.floor()?.times(other)?)
    }

    pub fn power(self, exponent: Self) -> Calculated {
        if exponent.to_f64() < 0.0 {
            return Self::whole(1).over(self)?.power(exponent.negated());
        }
        self.combine(exponent, exact_power, libm::pow)
    }

    fn combine(
        self,
        other: Self,
        exact: fn(Fraction, Fraction) -> Option<Fraction>,
        rough: fn(f64, f64) -> f64,
    ) -> Calculated {
        if let (Self::Exact(left), Self::Exact(right)) = (self, other)
            && let Some(result) = exact(left, right)
        {
            return Ok(Self::Exact(result));
        }
        Self::rough(rough(self.to_f64(), other.to_f64()))
    }
}

/// `None` where the root is irrational or the power overflows.
fn exact_power(base: Fraction, exponent: Fraction) -> Option<Fraction> {
    let (power, degree) = (u32::try_from(exponent.numerator()).ok()?, u32::try_from(exponent.denominator()).ok()?);
    let raised = |part: i64| {
        let root = if degree == 1 { part } else { libm::round(libm::pow(part as f64, 1.0 / f64::from(degree))) as i64 };
        root.checked_pow(power).filter(|_| root.checked_pow(degree) == Some(part))
    };
    Fraction::new(raised(base.numerator())?, raised(base.denominator())?)
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        match number {
            Number::Exact(fraction) => Self::Exact(fraction),
            Number::Rough(number) => Self::Number(number),
        }
    }
}
