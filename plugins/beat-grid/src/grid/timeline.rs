//! The grid's beats on the editor's timeline, with each one's window and its moment of damage.

use beatwright_plugin::time::SongTime;
use beatwright_plugin::{Color, Context, MarkLane, Timeline, TimelineInfo, TimelineLane, TimelineMark};

use super::BeatGrid;
use crate::beats::list::BEAT_COLUMN;
use crate::level::{DIRECTIONS, action_of};

/// `Crypt Beats` is the table of the song `Crypt`.
pub const SUFFIX: &str = "Beats";
/// The lane that has a mark at each beat that is played, wherever those come from.
pub const BEATS_LANE: &str = "Played";

const BEAT_COLOR: Color = Color::hex(0xffc24b);
/// Beats that have no end are shown for this many seconds.
const ENDLESS_SECONDS: f64 = 600.0;
const MOST_BEATS_SHOWN: usize = 20_000;

pub fn timeline_info() -> TimelineInfo {
    TimelineInfo {
        beat_column: BEAT_COLUMN.into(),
        chart_suffix: SUFFIX.into(),
        chart_setting: "beats".into(),
        song_setting: "song".into(),
        overriding_settings: vec!["beat_file".into()],
        ..TimelineInfo::default()
    }
}

impl BeatGrid {
    pub(super) fn describe(&self, game: &Context<'_>) {
        let actions: Vec<_> = DIRECTIONS.map(action_of).into();
        // Edits of the table change nothing while a file gives the beats.
        let name = if self.beat_file.is_empty() { "Beats" } else { "Unused" };
        game.describe_timeline(&Timeline {
            chart: self.loaded.chart.clone(),
            song: self.song.clone(),
            tempo: self.loaded.tempo.clone(),
            lanes: vec![TimelineLane::new(name, BEAT_COLOR, &actions)],
            // The Chart panel goes by a preview, so a game that is playing is spared the work.
            mark_lanes: if game.times().previewing { self.mark_lanes() } else { Vec::new() },
            ..Timeline::default()
        });
    }

    fn mark_lanes(&self) -> Vec<MarkLane> {
        let has_end = self.has_own_song() || self.loaded.list.is_some() && self.repeat_every == 0.0;
        let turns = self.loaded.schedule.one_lap().take_while(|turn| has_end || turn.beat.seconds() < ENDLESS_SECONDS);
        let turns: Vec<_> = turns.take(MOST_BEATS_SHOWN).collect();
        let moment = |from: SongTime| TimelineMark { from, ..TimelineMark::default() };
        let windows = turns.iter().map(|turn| {
            let is_divided = turn.closes - turn.opens < self.loaded.schedule.window + self.loaded.schedule.window;
            TimelineMark {
                until: Some(turn.closes),
                color: is_divided.then_some(Color::hex(0x55b7ff)),
                ..moment(turn.opens)
            }
        });
        let lane = |name: &str, color, marks| MarkLane { name: name.into(), color, marks };
        vec![
            lane(BEATS_LANE, BEAT_COLOR, turns.iter().map(|turn| moment(turn.beat)).collect()),
            lane("Window", Color::hex(0x4be3a4), windows.collect()),
            lane("Damage", Color::hex(0xff5c8a), turns.iter().map(|turn| moment(turn.damage)).collect()),
        ]
    }
}
