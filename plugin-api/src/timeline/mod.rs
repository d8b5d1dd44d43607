//! How a genre puts its charts on the editor's timeline. The timeline is the host's: a plugin only says what it shows.

mod fields;
mod kinds;
mod lanes;

use serde::{Deserialize, Serialize};

pub use fields::ItemField;
pub use kinds::{NoteKind, NoteLength, NoteShape};
pub use lanes::{MarkLane, TableLanes, TimelineCurve, TimelineMark};

use crate::{Color, Tempo};

/// Says that a kind of component plays charts: tables with a row a note.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimelineInfo {
    /// The column that says when a note is.
    pub beat_column: String,
    /// The column that says which lane it is in, from 1. A table with both of these is a chart.
    pub lane_column: String,
    /// The column that says how many beats it lasts.
    pub length_column: String,
    /// The column that says which difficulties it is in.
    pub difficulty_column: String,
    /// The column that says which of `kinds` it is. Empty if its notes are all alike.
    pub kind_column: String,
    /// Its kinds of note. A note whose cell is empty is the first that fits it.
    pub kinds: Vec<NoteKind>,
    /// What follows a song's title in the name of its chart, so that each genre can have one: see [`crate::chart_name`].
    pub chart_suffix: String,
    /// The difficulties that a new chart has.
    pub difficulties: Vec<String>,
    /// The key of the setting that names the chart. With these keys the host can have the component check or play any.
    pub chart_setting: String,
    /// The key of the setting that names the song.
    pub song_setting: String,
    /// The key of the setting that names the difficulty.
    pub difficulty_setting: String,
    /// The keys of settings that would win over those three, and which the host therefore empties.
    pub overriding_settings: Vec<String>,
}

/// The chart that one component plays, and how. Any other component may describe one too, for the lanes that it adds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timeline {
    /// The table's name or path. Added lanes show under this chart or, with none, under every chart of the scene.
    pub chart: String,
    /// The song's path, or empty.
    pub song: String,
    /// The difficulty that it plays.
    pub difficulty: String,
    /// The tempo that it judges by.
    pub tempo: Tempo,
    /// Its lanes, from the first.
    pub lanes: Vec<TimelineLane>,
    /// Other tables to show and edit under the notes.
    pub table_lanes: Vec<TableLanes>,
    /// Lanes under those, which only show something.
    pub mark_lanes: Vec<MarkLane>,
    /// Columns of the chart to edit for the selected notes. Their cells are written beside the notes.
    pub note_fields: Vec<ItemField>,
    /// Whether it changes how the scene looks along the song, so that the Scene view starts out following the playhead.
    pub animates_scene: bool,
}

/// A row of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimelineLane {
    /// What heads the row.
    pub name: String,
    /// Its notes' colour.
    pub color: Color,
    /// The input actions that press it, such as one for each hand.
    pub actions: Vec<String>,
}

impl TimelineLane {
    /// A lane that any of these input actions presses.
    pub fn new(name: &str, color: Color, actions: &[&str]) -> Self {
        let actions = actions.iter().filter(|action| !action.is_empty()).map(ToString::to_string).collect();
        Self { name: name.into(), color, actions }
    }

    /// Its actions.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.actions.iter().map(String::as_str)
    }
}
