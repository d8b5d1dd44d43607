//! The cells of a selected note or row that are edited in the Chart panel itself.

use serde::{Deserialize, Serialize};

use crate::{FieldInfo, FieldKind};

/// A column, as the strip under the timeline offers it for the selection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemField {
    /// Its name, which is also its label. The first cell that is set adds a column that the table lacks.
    pub column: String,
    /// What it means.
    pub doc: String,
    /// `Number`, `Integer`, `Color`, `Vec2` and `Choice` get their controls, and refuse other values. All else is text.
    pub kind: FieldKind,
    /// What a number counts.
    pub unit: String,
    /// The least that a number may be.
    pub min: Option<f64>,
    /// The most.
    pub max: Option<f64>,
    /// What a choice picks from, what is suggested for a text, or the words that another kind also takes.
    pub options: Vec<String>,
    /// The lanes whose items have it, from 1. Empty is all of them. A column may have other fields in other lanes.
    pub lanes: Vec<u32>,
    /// What a new row has there, as a person would type it, until they have set another.
    pub default: String,
    /// What stands in its control while the cell is empty.
    pub hint: String,
    /// Whether its whole numbers can count up from one repeat to the next, as from `Star 1` to `Star 2`.
    pub counts: bool,
    /// The id of a command that fills it in for the selection, which gets a button beside it. Empty for none.
    pub command: String,
}

impl ItemField {
    /// One for all lanes.
    pub fn new(column: &str, kind: FieldKind, doc: &str) -> Self {
        Self { column: column.into(), kind, doc: doc.into(), ..Self::default() }
    }

    /// Whether the items of a lane, from 1, have it.
    pub fn is_in(&self, lane: i64) -> bool {
        self.lanes.is_empty() || self.lanes.iter().any(|own| i64::from(*own) == lane)
    }

    /// The same as a setting would declare it.
    pub fn info(&self) -> FieldInfo {
        use FieldKind::{Choice, Color, Integer, Number, Text, Vec2};
        let Self { column: name, doc, kind, unit, min, max, options, .. } = self.clone();
        let kind = if matches!(kind, Choice | Color | Integer | Number | Vec2) { kind } else { Text };
        FieldInfo { key: name.clone(), name, doc, kind, unit, min, max, options, ..FieldInfo::default() }
    }
}
