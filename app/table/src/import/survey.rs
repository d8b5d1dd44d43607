//! What the cells of one column look like, and so what type it has.

use beatwright_plugin::Color;

use super::cell::{Raw, is_error, is_placeholder, truth};
use super::dates;
use super::decimals::Marks;
use super::numbers::{self, Mark, Spelled};
use crate::ColumnKind;

/// What a cell looks like by itself.
#[derive(Clone, Copy, Debug)]
pub(super) enum Look {
    Empty,
    Number(Spelled),
    /// A number only in a column that is known to hold numbers.
    Code(Spelled),
    Bool(bool),
    Color,
    Date,
    /// Stands for no value among numbers, and is text elsewhere.
    Placeholder,
    /// The spreadsheet has no value for it.
    Error,
    Text,
}

impl Look {
    fn of(cell: &Raw<'_>, decimal: Option<Mark>) -> Self {
        let text = match cell {
            Raw::Empty => return Self::Empty,
            Raw::Number(float) => {
                return numbers::from_float(*float).map(Spelled::Plain).map_or(Self::Error, Self::Number);
            }
            Raw::Bool(on) => return Self::Bool(*on),
            Raw::Date(_) => return Self::Date,
            Raw::Uncalculated => return Self::Error,
            Raw::Typed(text) | Raw::Verbatim(text) => text,
        };
        let is_allowed =
            |spelled: &Spelled| !matches!(spelled, Spelled::Marked(mark, _) if decimal == Some(mark.other()));
        // A colour is written in one way, so any other stays text to lose nothing.
        let is_color = || text.starts_with('#') && text.parse::<Color>().is_ok_and(|color| color.to_string() == *text);
        match (numbers::spelled(text).filter(is_allowed), matches!(cell, Raw::Verbatim(_))) {
            (Some(spelled), false) if !numbers::is_code(text) => Self::Number(spelled),
            (Some(spelled), _) => Self::Code(spelled),
            _ if is_color() => Self::Color,
            (None, true) => Self::Text,
            _ if is_error(text) => Self::Error,
            _ if is_placeholder(text) => Self::Placeholder,
            _ if dates::is_date(text) || dates::is_day_and_month(text) => Self::Date,
            _ => truth(text).map_or(Self::Text, Self::Bool),
        }
    }

    pub fn spelled(self) -> Option<Spelled> {
        if let Self::Number(spelled) | Self::Code(spelled) = self { Some(spelled) } else { None }
    }

    /// Whether it says something about its column's type.
    pub fn is_telling(self) -> bool {
        !matches!(self, Self::Empty | Self::Placeholder | Self::Error)
    }
}

/// The looks of a column's cells, row by row.
pub(super) struct Survey(pub Vec<Look>);

impl Survey {
    pub fn of<'c, 't: 'c>(cells: impl Iterator<Item = &'c Raw<'t>>, decimal: Option<Mark>) -> Self {
        Self(cells.map(|cell| Look::of(cell, decimal)).collect())
    }

    fn telling(&self) -> impl Iterator<Item = Look> {
        self.0.iter().copied().filter(|look| look.is_telling())
    }

    pub fn is_blank(&self) -> bool {
        self.telling().next().is_none()
    }

    /// The type that all cells fit. Whole numbers give `Integer`, which widens once a value turns out not to be one.
    /// A few dates among numbers were fractions, so they do not make text of the column.
    pub fn kind(&self) -> ColumnKind {
        let all = |fits: fn(Look) -> bool| !self.is_blank() && self.telling().all(fits);
        let has_numbers = self.telling().any(|look| matches!(look, Look::Number(_)));
        if has_numbers && all(|look| matches!(look, Look::Number(_) | Look::Date)) {
            ColumnKind::Integer
        } else if all(|look| matches!(look, Look::Bool(_))) {
            ColumnKind::Bool
        } else if all(|look| matches!(look, Look::Color))
            && !self.0.iter().any(|look| matches!(look, Look::Placeholder))
        {
            ColumnKind::Color
        } else {
            ColumnKind::Text
        }
    }

    /// The first row that has text in a column that is mostly numbers.
    pub fn stray(&self) -> Option<usize> {
        let numbers = self.telling().filter(|look| matches!(look, Look::Number(_))).count();
        let stray = self.0.iter().position(|look| look.is_telling() && look.spelled().is_none());
        stray.filter(|_| 2 * numbers > self.telling().count())
    }

    /// The decimal marks that its numbers prove.
    pub fn marks(&self) -> Marks {
        let proves = |wanted| {
            self.0.iter().any(|look| matches!(look.spelled(), Some(Spelled::Marked(mark, _)) if mark == wanted))
        };
        Marks { point: proves(Mark::Point), comma: proves(Mark::Comma) }
    }
}
