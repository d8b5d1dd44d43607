//! The one kind of value that settings, outputs, messages, save data and table cells all hold.

use std::fmt;

use beatwright_time::{Fraction, NumberError};
use serde::{Deserialize, Serialize};

use crate::{Color, EntityId, Vec2};

/// A value of any kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    /// Nothing, as in an empty cell.
    #[default]
    Empty,
    /// On or off.
    Bool(bool),
    /// A whole number or an exact fraction.
    Exact(Fraction),
    /// Any other number.
    Number(f64),
    /// Text, which is also what choices, paths and names are.
    Text(String),
    /// A colour.
    Color(Color),
    /// A point or a size.
    Vec2(Vec2),
    /// An entity of the running game.
    Entity(EntityId),
    /// Several values, none of them a list.
    List(Vec<Value>),
}

impl Value {
    /// As a number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Exact(fraction) => Some(fraction.to_f64()),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// As an exact number, if it is a number that can be one.
    pub fn fraction(&self) -> Option<Fraction> {
        match self {
            Self::Exact(fraction) => Some(*fraction),
            Self::Number(number) => Fraction::from_f64(*number),
            _ => None,
        }
    }

    /// As an exact number, also from text that spells one, or why it is none.
    pub fn to_fraction(&self) -> Result<Fraction, NumberError> {
        self.fraction().map_or_else(|| self.to_string().parse(), Ok)
    }

    /// As a whole number, if it is one.
    pub fn integer(&self) -> Option<i64> {
        self.fraction()?.to_integer()
    }

    /// As text, if it is text.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// As a person would type it.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Bool(on) => on.fmt(formatter),
            Self::Exact(fraction) => fraction.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
            Self::Color(color) => color.fmt(formatter),
            Self::Vec2(Vec2 { x, y }) => write!(formatter, "{x}, {y}"),
            Self::Entity(EntityId(number)) => write!(formatter, "entity {number}"),
            Self::List(values) => values.iter().map(Self::to_string).collect::<Vec<_>>().join(", ").fmt(formatter),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$variant(source.into())
            }
        }
    )*};
}

value_from!(bool => Bool, i64 => Exact, Fraction => Exact, f64 => Number, String => Text, &str => Text);
value_from!(Color => Color, Vec2 => Vec2, EntityId => Entity);
