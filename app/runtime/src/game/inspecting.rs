//! Asking components what has changed an entity.

use beatwright_plugin::{EntityId, Explanation, Value};

use super::Game;
use crate::table_data::TableData;
use crate::world::handle;

/// A table's row that has changed how an entity looks, or one of its settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Influence {
    /// The component whose setting it is, by the name that the Inspector shows. Empty for a look.
    pub component: String,
    /// The setting's name, or that of the look, such as `Color`.
    pub setting: String,
    /// What it is now.
    pub value: Value,
    /// The table's path.
    pub table: String,
    /// The row, from 0.
    pub row: usize,
    /// The row's name, which may be empty.
    pub row_name: String,
    /// The row's line, from 1.
    pub line: usize,
}

impl Influence {
    pub(super) fn of(explanation: Explanation, table: &TableData) -> Option<Self> {
        let Explanation { component, setting, value, row, .. } = explanation;
        let (name, line) = table.row(row)?;
        Some(Self { component, setting, value, table: table.path.clone(), row, row_name: name.into(), line })
    }
}

impl Game {
    /// Has components explain the entity with this id in each frame from now on, or none.
    pub fn inspect(&mut self, entity: Option<&str>) {
        self.shared.inspected = entity.map_or(EntityId::NONE, handle);
    }

    /// Has components draw what only a designer is to see, or not.
    pub fn show_guides(&mut self, on: bool) {
        self.shared.shows_guides = on;
    }

    /// What they said of it in the frame that was last drawn.
    pub fn influences(&self) -> &[Influence] {
        &self.shared.influences
    }
}
