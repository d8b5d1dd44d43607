//! The tables that the engine reads, whose columns have a proper spelling and type.

use crate::ColumnKind::{self, Choices, Integer, Number, Text};
use crate::{Column, names};

/// A kind of table. It has at least its first two columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Known(&'static [(&'static str, ColumnKind)]);

pub(super) const CHART: Known =
    Known(&[("Beat", Number), ("Lane", Integer), ("Hold", Number), ("Difficulty", Choices), ("ID", Text)]);
const EVENTS: Known =
    Known(&[("Beat", Number), ("Event", Text), ("Target", Text), ("Value", Text), ("Length", Number), ("Ease", Text)]);
const TEMPO: Known =
    Known(&[("Beat", Number), ("Tempo", Number), ("Stop", Number), ("Metre", Number), ("Offset", Number)]);
const PRESSES: Known = Known(&[("Action", Text), ("Down", Number), ("Up", Number), ("Clock", Text)]);

impl Known {
    pub fn with_header(header: impl Iterator<Item = impl AsRef<str>> + Clone) -> Option<Self> {
        let has = |(name, _): &(&str, _)| header.clone().any(|other| names::alike(other.as_ref(), name));
        [CHART, EVENTS, TEMPO, PRESSES].into_iter().find(|known| known.0[..2].iter().all(has))
    }

    /// The column that says when a row happens.
    pub fn time_column(self) -> &'static str {
        self.0.iter().find(|(_, kind)| *kind == Number).map_or("", |(name, _)| name)
    }

    pub fn column(self, name: &str) -> Option<Column> {
        self.0.iter().find(|(known, _)| names::alike(known, name)).map(|(name, kind)| Column::new(*name, *kind))
    }
}

/// Whether a known column counts beats, which lie on a grid.
pub(super) fn counts_beats(column: &Column) -> bool {
    ["Beat", "Hold", "Length"].contains(&column.name.as_str())
}
