//! A table's cells, as the host lends them.

use beatwright_time::Fraction;

use crate::{Color, Value};

/// The kinds of [`Value`] that a table holds, with borrowed text, so that reading a column allocates nothing a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cell<'a> {
    /// Nothing.
    #[default]
    Empty,
    /// On or off.
    Bool(bool),
    /// A whole number or an exact fraction.
    Exact(Fraction),
    /// Any other number. A bad cell, which the host reports, is NaN.
    Number(f64),
    /// Text, which is also what choices, paths and names are.
    Text(&'a str),
    /// A colour.
    Color(Color),
}

impl Cell<'_> {
    /// A value that borrows nothing. Text, like whatever no table holds, is empty.
    #[inline]
    pub(crate) fn plain(value: &Value) -> Self {
        match *value {
            Value::Bool(on) => Self::Bool(on),
            Value::Exact(fraction) => Self::Exact(fraction),
            Value::Number(number) => Self::Number(number),
            Value::Color(color) => Self::Color(color),
            _ => Self::Empty,
        }
    }
}

/// Lets one function read both lent cells and values of its caller's own.
pub trait AsCell {
    /// It as a cell.
    fn as_cell(&self) -> Cell<'_>;
}

impl AsCell for Cell<'_> {
    #[inline]
    fn as_cell(&self) -> Cell<'_> {
        *self
    }
}

impl AsCell for Value {
    #[inline]
    fn as_cell(&self) -> Cell<'_> {
        self.text().map_or_else(|| Cell::plain(self), Cell::Text)
    }
}

impl From<Cell<'_>> for Value {
    fn from(cell: Cell<'_>) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Bool(on) => on.into(),
            Cell::Exact(fraction) => fraction.into(),
            Cell::Number(number) => number.into(),
            Cell::Text(text) => text.into(),
            Cell::Color(color) => color.into(),
        }
    }
}
