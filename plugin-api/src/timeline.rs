//! How a genre puts its charts on the editor's timeline. The timeline is the host's: a plugin only says what it shows.

use serde::{Deserialize, Serialize};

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

/// The chart that one component plays, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timeline {
    /// The table's name or path.
    pub chart: String,
    /// The song's path, or empty.
    pub song: String,
    /// The difficulty that it plays.
    pub difficulty: String,
    /// The tempo that it judges by.
    pub tempo: Tempo,
    /// Its lanes, from the first.
    pub lanes: Vec<TimelineLane>,
}

/// A row of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TimelineLane {
    /// What heads the row.
    pub name: String,
    /// Its notes' colour.
    pub color: Color,
    /// The input action that records a note in it, or empty.
    pub action: String,
}
