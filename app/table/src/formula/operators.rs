//! What stands between two values.

use std::cmp::Ordering;

use beatwright_plugin::Value;

use crate::number::{Calculated, Number};

/// Rows that each double the text of the row before would otherwise fill the memory.
pub(super) const MAX_TEXT_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub(crate) enum Operator {
    Compare(fn(Ordering) -> bool),
    Join,
    Calculate(fn(Number, Number) -> Calculated),
}

/// How tightly `^` binds, which is tighter than a minus sign.
pub(super) const POWER_LEVEL: u8 = 4;

/// Each operator with how tightly it binds. A symbol comes before any that it starts with.
pub(super) const OPERATORS: [(&str, u8, Operator); 15] = [
    ("<=", 0, Operator::Compare(Ordering::is_le)),
    (">=", 0, Operator::Compare(Ordering::is_ge)),
    ("<>", 0, Operator::Compare(Ordering::is_ne)),
    ("!=", 0, Operator::Compare(Ordering::is_ne)),
    ("==", 0, Operator::Compare(Ordering::is_eq)),
    ("=", 0, Operator::Compare(Ordering::is_eq)),
    ("<", 0, Operator::Compare(Ordering::is_lt)),
    (">", 0, Operator::Compare(Ordering::is_gt)),
    ("&", 1, Operator::Join),
    ("+", 2, Operator::Calculate(Number::plus)),
    ("-", 2, Operator::Calculate(Number::minus)),
    ("*", 3, Operator::Calculate(Number::times)),
    ("/", 3, Operator::Calculate(Number::over)),
    ("%", 3, Operator::Calculate(Number::modulo)),
    ("^", POWER_LEVEL, Operator::Calculate(Number::power)),
];

impl Operator {
    pub(super) fn apply(self, left: &Value, right: &Value) -> Result<Value, String> {
        match self {
            Self::Compare(holds) => Ok(holds(compare(left, right)).into()),
            Self::Join => limited_text(format!("{left}{right}")),
            Self::Calculate(calculate) => Ok(calculate(Number::of(left)?, Number::of(right)?)?.into()),
        }
    }
}

/// As numbers where one side is a number and the other can be read as one, and otherwise as text in any letter case.
pub(super) fn compare(left: &Value, right: &Value) -> Ordering {
    let is_number = |value: &Value| matches!(value, Value::Exact(_) | Value::Number(_) | Value::Bool(_));
    let (has_number, are_texts) = (is_number(left) || is_number(right), left.text().and(right.text()).is_some());
    // A new column holds text, and 160 there is still more than 40. But 007 is another text than 7.
    if (has_number || are_texts)
        && let (Ok(left), Ok(right)) = (Number::of(left), Number::of(right))
        && (has_number || left.compare(right).is_ne())
    {
        return left.compare(right);
    }
    left.to_string().to_lowercase().cmp(&right.to_string().to_lowercase())
}

pub(super) fn limited_text(text: String) -> Result<Value, String> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(format!("the text is over the limit of {MAX_TEXT_BYTES} bytes"));
    }
    Ok(text.into())
}
