//! The lanes that a component adds to the timeline, under the notes.

use beatwright_time::SongTime;
use serde::{Deserialize, Serialize};

use crate::{Color, ItemField, NoteKind, TimelineLane};

/// Lanes that show the rows of a table, and edit them as notes are edited. Several rows may share a beat and a lane.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TableLanes {
    /// What commands call them, such as `Events`. New rows are named after it.
    pub name: String,
    /// What messages call one row, such as `event`. Empty is `row`.
    pub noun: String,
    /// The table's name or path. If there is none, the first row that is added makes it.
    pub table: String,
    /// The column that says when a row is.
    pub beat_column: String,
    /// The column that says how many beats it lasts. Empty if none lasts.
    pub length_column: String,
    /// The column that says which lane it is in. Empty puts every row in the first.
    pub lane_column: String,
    /// Whether that column holds a lane's name rather than its number from 1. Letter case, spaces, hyphens and
    /// underscores make no difference.
    pub names_lanes: bool,
    /// Other spellings of those names, each with the name that it stands for.
    pub lane_spellings: Vec<(String, String)>,
    /// The lanes, from the first. Their actions are not used.
    pub lanes: Vec<TimelineLane>,
    /// Whether a drag, a key or a mirror leaves each row in its lane, as where a lane says what its rows do.
    pub keeps_lanes: bool,
    /// The column that says which of `kinds` a row is.
    pub kind_column: String,
    /// The kinds of row, as for notes. Without a kind column, a row is the first that fits it.
    pub kinds: Vec<NoteKind>,
    /// The columns whose cells are written on an item.
    pub label_columns: Vec<String>,
    /// The column that gives an item its colour, where its cell is one.
    pub color_column: String,
    /// The column that names one of `curves`, to draw along an item that lasts.
    pub curve_column: String,
    /// The curves. One without a name is for an empty cell.
    pub curves: Vec<TimelineCurve>,
    /// What a new row has in other columns: each one's name, and what a person would type there.
    pub new_cells: Vec<(String, String)>,
    /// The cells to edit under the timeline, for the selection.
    pub fields: Vec<ItemField>,
}

/// A shape, such as an easing, that is drawn along an item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimelineCurve {
    /// What a cell says to pick it, spelt as freely as a lane's name.
    pub name: String,
    /// Its heights from 0 to 1, at even steps from the item's start to its end.
    pub heights: Vec<f32>,
}

/// A lane that only shows something, such as each beat's window or a song's markers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MarkLane {
    /// What heads it.
    pub name: String,
    /// The colour of its marks.
    pub color: Color,
    /// Its marks, in any order.
    pub marks: Vec<TimelineMark>,
}

/// A moment or a stretch of the song.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimelineMark {
    /// Where it is, or starts.
    pub from: SongTime,
    /// Where a stretch ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<SongTime>,
    /// What is written on it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// Its colour, in place of its lane's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
}
