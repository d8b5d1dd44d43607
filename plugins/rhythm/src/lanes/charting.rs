//! What the lanes tell the editor's Chart panel.

use beatwright_plugin::{Context, Timeline, TimelineInfo, TimelineLane};

use super::NoteLanes;
use super::loading::Selection;

impl NoteLanes {
    /// Which columns and settings mean what.
    pub fn timeline_info() -> TimelineInfo {
        TimelineInfo {
            beat_column: "Beat".into(),
            lane_column: "Lane".into(),
            length_column: "Hold".into(),
            difficulty_column: "Difficulty".into(),
            difficulties: ["Easy", "Normal", "Hard"].map(String::from).into(),
            chart_setting: "chart".into(),
            song_setting: "song".into(),
            difficulty_setting: "difficulty".into(),
            overriding_settings: ["saved_song", "saved_difficulty"].map(String::from).into(),
        }
    }

    pub(super) fn describe_timeline(&self, game: &Context<'_>) {
        let lane = |lane: usize| TimelineLane {
            name: (lane + 1).to_string(),
            color: self.color_of_lane(lane),
            action: self.action_of(lane).unwrap_or_default().into(),
        };
        let Selection { song, chart, difficulty } = self.loaded.selection.clone();
        let (tempo, lanes) = (self.loaded.tempo.clone(), (0..self.lane_count()).map(lane).collect());
        game.describe_timeline(&Timeline { chart, song, difficulty, tempo, lanes });
    }
}
