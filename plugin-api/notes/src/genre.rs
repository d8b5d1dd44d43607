//! What a genre says about itself, for the kit and for the Chart panel.

use beatwright_plugin::{Color, NoteKind, TimelineInfo, TimelineLane};

use crate::Windows;

/// A genre's lanes, kinds of note and rules. It is given to [`crate::Play::prepare`], so it can follow settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Genre {
    /// What follows a song's title in the name of its chart: `Taiko` plays `Groove Taiko`. Empty shares Note Lanes' charts.
    pub chart_suffix: String,
    /// The difficulties that a new chart has.
    pub difficulties: Vec<String>,
    /// Its lanes, from the first.
    pub lanes: Vec<TimelineLane>,
    /// Its kinds of note. With any, its charts have a `Kind` column.
    pub kinds: Vec<NoteKind>,
    /// How close a press has to be.
    pub windows: Windows,
    /// Whether it takes the player's input, until something else takes the focus.
    pub controllable: bool,
    /// Divisions of a beat. A note that is on none of them gets a warning, unless there are none.
    pub grids: Vec<u32>,
    /// Whether notes that are too close, or too many at once, get a warning.
    pub check_fairness: bool,
    /// Whether every press is judged by the windows alone, with no bonuses. A host then refuses any other claim.
    pub has_usual_rules: bool,
}

impl Default for Genre {
    fn default() -> Self {
        Self::new("")
    }
}

impl Genre {
    /// With no lanes yet, and the usual difficulties and windows.
    pub fn new(chart_suffix: &str) -> Self {
        Self {
            chart_suffix: chart_suffix.into(),
            difficulties: ["Easy", "Normal", "Hard"].map(String::from).into(),
            lanes: Vec::new(),
            kinds: Vec::new(),
            windows: Windows::default(),
            controllable: true,
            grids: vec![192],
            check_fairness: false,
            has_usual_rules: false,
        }
    }

    /// Adds a lane, which any of these input actions presses.
    #[must_use]
    pub fn lane(mut self, name: &str, color: Color, actions: &[&str]) -> Self {
        self.lanes.push(TimelineLane::new(name, color, actions));
        self
    }

    /// Adds a kind of note.
    #[must_use]
    pub fn kind(mut self, kind: NoteKind) -> Self {
        self.kinds.push(kind);
        self
    }

    /// What `PluginBuilder::chart_component` takes for a component with a [`crate::Play`].
    pub fn timeline_info(&self) -> TimelineInfo {
        TimelineInfo {
            beat_column: "Beat".into(),
            lane_column: "Lane".into(),
            length_column: "Hold".into(),
            difficulty_column: "Difficulty".into(),
            kind_column: if self.kinds.is_empty() { "" } else { "Kind" }.into(),
            kinds: self.kinds.clone(),
            chart_suffix: self.chart_suffix.clone(),
            difficulties: self.difficulties.clone(),
            chart_setting: "chart".into(),
            song_setting: "song".into(),
            difficulty_setting: "difficulty".into(),
            overriding_settings: ["saved_song", "saved_difficulty"].map(String::from).into(),
        }
    }
}
