//! The project and the editor, as a plugin is told of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Value;

/// A table, with its formulas worked out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TableData {
    /// Its file.
    pub path: String,
    /// From the left.
    pub columns: Vec<ColumnData>,
    /// In the file's order.
    pub rows: Vec<RowData>,
}

/// A column of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ColumnData {
    /// Its heading.
    pub name: String,
    /// Its type, as the file spells it.
    pub kind: String,
    /// What a choice picks from.
    pub options: Vec<String>,
}

/// A row of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RowData {
    /// Its name.
    pub name: String,
    /// Where in the file it is, from 1.
    pub line: usize,
    /// One for each column. A bad cell, which the host reports, is empty.
    pub cells: Vec<Value>,
}

impl TableData {
    /// The position of the column with this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name.eq_ignore_ascii_case(name))
    }

    /// A cell, which is empty if there is no such row or column.
    pub fn cell(&self, row: usize, column: &str) -> &Value {
        self.rows.get(row).and_then(|row| row.cells.get(self.column(column)?)).unwrap_or(&Value::Empty)
    }
}

/// A scene, with the entities that its instances of prefabs bring.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SceneData {
    /// Its file.
    pub path: String,
    /// Each is followed by those under it.
    pub entities: Vec<EntityData>,
}

impl SceneData {
    /// The entity with this id or, failing that, this name.
    pub fn entity(&self, id_or_name: &str) -> Option<&EntityData> {
        let by_name = || self.entities.iter().find(|entity| entity.name == id_or_name);
        self.entities.iter().find(|entity| entity.id == id_or_name).or_else(by_name)
    }
}

/// An entity of a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EntityData {
    /// No other entity has it.
    pub id: String,
    /// For people.
    pub name: String,
    /// The id of the entity above it, or empty.
    pub parent: String,
    /// The first holds the entity's own settings, such as `position`, and has an empty key.
    pub components: Vec<ComponentData>,
}

impl EntityData {
    /// Its component with this key, such as `rhythm.note_lanes`.
    pub fn component(&self, key: &str) -> Option<&ComponentData> {
        self.components.iter().find(|component| component.key == key)
    }

    /// A setting by its component's key and its own, or empty.
    pub fn setting(&self, component: &str, key: &str) -> &Value {
        self.component(component).and_then(|component| component.settings.get(key)).unwrap_or(&Value::Empty)
    }
}

/// A component of an entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ComponentData {
    /// Its plugin's id, a dot, and its own key.
    pub key: String,
    /// Where in the file it starts, from 1.
    pub line: usize,
    /// By key, with the defaults filled in. A formula is its text, and an entity its id or name.
    pub settings: BTreeMap<String, Value>,
}

/// What is known of a recording or a tune.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundFacts {
    /// How long it plays.
    pub seconds: f64,
    /// Beats a minute at its start, if it or a tempo map beside it says.
    pub tempo: Option<f64>,
    /// The same for its metre.
    pub beats_per_bar: Option<f64>,
    /// The parts of a tune that can be played alone.
    pub stems: Vec<String>,
}

/// What the user has selected.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Selection {
    /// The ids of entities of the open scene.
    pub entities: Vec<String>,
    /// The path that is selected in the Assets panel, or empty.
    pub asset: String,
}

/// Where the Chart panel stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Playhead {
    /// The chart's path.
    pub chart: String,
    /// The difficulty on show.
    pub difficulty: String,
    /// Where in the chart.
    pub beat: f64,
    /// Where in the song.
    pub seconds: f64,
    /// The path of the table that is being edited: the chart, or one that is added under it.
    pub edited: String,
    /// Whether any of its rows are selected.
    pub has_selection: bool,
}
