//! Conditions as spreadsheets write them, such as `>=5` or `Hard`, and the order of values that they go by.

use std::cmp::Ordering;

use beatwright_plugin::Value;

use crate::names;
use crate::number::Number;

/// A value as it is compared: numbers, then text in any letter case, then empty cells.
#[derive(Clone, Debug)]
pub(crate) enum Key {
    Number(Number),
    Text(String),
    Empty,
}

impl Key {
    /// Text that spells a number counts as one.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Empty => Self::Empty,
            Value::Exact(fraction) => Self::Number(Number::Exact(*fraction)),
            Value::Number(number) => Self::Number(Number::Rough(*number)),
            Value::Text(text) => Self::read(text),
            other => Self::read(&other.to_string()),
        }
    }

    fn read(text: &str) -> Self {
        let may_be_number =
            text.trim_start().starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
        match may_be_number.then(|| Number::read(text.trim())) {
            Some(Ok(number)) => Self::Number(number),
            _ if text.trim().is_empty() => Self::Empty,
            _ => Self::Text(names::folded(text)),
        }
    }

    pub fn rank(&self) -> u8 {
        match self {
            Self::Number(_) => 0,
            Self::Text(_) => 1,
            Self::Empty => 2,
        }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one.compare(*other),
            (Self::Text(one), Self::Text(other)) => one.cmp(other),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

/// A comparison with one value.
pub(crate) struct Criterion {
    /// Whether it holds for what is less than, equal to and greater than `key`.
    pub holds: [bool; 3],
    pub key: Key,
    /// Whether it was written without an operator.
    pub is_bare: bool,
}

const NOT_EQUAL: [bool; 3] = [true, false, true];
const EQUAL: [bool; 3] = [false, true, false];
const OPERATORS: [(&str, [bool; 3]); 7] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("<>", NOT_EQUAL),
    ("!=", NOT_EQUAL),
    ("<", [true, false, false]),
    (">", [false, false, true]),
    ("=", EQUAL),
];

impl Criterion {
    pub fn equal_to(value: &Value) -> Self {
        Self { holds: EQUAL, key: Key::of(value), is_bare: true }
    }

    pub fn of(value: &Value) -> Self {
        let with_operator = OPERATORS.iter().find_map(|&(symbol, holds)| {
            Some(Self { holds, key: Key::read(value.text()?.trim_start().strip_prefix(symbol)?), is_bare: false })
        });
        with_operator.unwrap_or_else(|| Self::equal_to(value))
    }

    /// Whether it holds for values of another sort, such as text where it has a number.
    pub fn takes_other_sorts(&self) -> bool {
        self.holds == NOT_EQUAL
    }

    pub fn accepts(&self, key: &Key) -> bool {
        if key.rank() != self.key.rank() {
            return self.takes_other_sorts();
        }
        self.holds[(key.compare(&self.key) as i8 + 1) as usize]
    }
}
