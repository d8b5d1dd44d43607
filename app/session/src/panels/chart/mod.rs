//! The Chart panel: a chart on a timeline, to record, edit and check. It knows no genre: the component that plays the
//! chart says which columns mean what, and supplies the lanes, their actions, the song, the tempo and the checks.

mod added;
mod added_table;
mod bookmarks;
mod casting;
mod cells;
pub mod detection;
pub mod exchange;
mod finding;
mod following;
mod grid;
mod kinds;
mod lag;
mod layers;
mod listening;
mod notes;
mod opening;
mod recording;
mod repeating;
mod selection;
mod settings;
mod song;
mod strips;
mod takes;
mod tempo;
mod ticks;
mod waiting;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;

use beatwright_chart::{ChartNote, ChartView, Columns, Snap};
use beatwright_plugin::Timeline;
use beatwright_runtime::{Game, OtherChart};
use beatwright_time::{Fraction, Micros, SongTime, TempoMap};

pub use added::{Added, Marks};
pub use beatwright_chart::Slot;
pub use cells::{Form, FormField};
pub use finding::Showing;
pub(crate) use following::columns_of;
pub use grid::{GridLine, grid_lines, nearest_line};
pub use layers::{Layer, NOTES};
pub use listening::Listening;
pub(super) use settings::properties;
pub use settings::{RATES, Switch};
pub use song::Song;
pub use strips::{Mark, Strip, Strips};
pub(crate) use waiting::Work;

use crate::{Commands, Workspace};

/// The chart that is open.
pub struct OpenChart {
    /// Its notes.
    pub view: ChartView,
    /// Its song, tempo and lanes.
    pub timeline: Timeline,
    /// Its notes by lane and time, for drawing and picking.
    pub strips: Strips,
    pub(crate) columns: Columns,
    /// How to have the scene play it.
    in_scene: OtherChart,
    /// The difficulty that the strips were made for.
    difficulty: String,
    /// Whether the panel's selection and difficulty have yet to be brought in line with it.
    is_fresh: bool,
}

impl OpenChart {
    /// Where its beats fall.
    pub fn map(&self) -> &TempoMap {
        &self.timeline.tempo.map
    }

    /// How many lanes the game has.
    pub fn lane_count(&self) -> i64 {
        self.timeline.lanes.len() as i64
    }

    /// The line of the file that a row is on.
    pub fn line_of(&self, row: usize) -> usize {
        self.view.sheet().table().row_line(row)
    }

    /// The notes of the difficulty being edited, by beat and lane.
    pub fn notes(&self) -> impl Iterator<Item = &ChartNote> {
        self.view.notes_in(self.view.difficulty(&self.difficulty))
    }

    /// One of those.
    pub fn note_at(&self, slot: Slot) -> Option<&ChartNote> {
        self.view.in_slot(self.view.difficulty(&self.difficulty), slot)
    }
}

/// The panel's state.
#[derive(Default)]
pub struct ChartPanel {
    /// The table's path.
    pub path: String,
    /// The chart, if the project has one.
    pub open: Option<OpenChart>,
    /// The lanes under its notes.
    pub added: Added,
    /// Its song.
    pub song: Song,
    /// What is on offer from listening to the song.
    pub detection: detection::Detection,
    /// The difficulty being edited.
    pub difficulty: String,
    /// The grid that notes land on.
    pub snap: Snap,
    /// Whether a take replaces the notes that it covers, rather than adding to them.
    pub replaces: bool,
    /// The beat from which playing and recording start.
    pub playhead: Fraction,
    /// The beats that are looped, and over which a range selection was made.
    pub range: Option<Range<Fraction>>,
    /// The selected notes.
    pub selection: BTreeSet<Slot>,
    /// What the last take or edit did.
    pub message: String,
    /// The song while it plays.
    pub listening: Option<Listening>,
    /// How each note was last played in the game, by position and lane: how late, or `None` if it was not pressed.
    pub results: HashMap<(SongTime, i64), Option<Micros>>,
    /// Added rows are shown only if they have this in a label's cell.
    pub search: String,
    /// Rises each time that the selection is to be brought into view.
    pub reveals: u64,
    /// Whether the selection has just been made by an edit.
    must_show_selection: bool,
    /// By layer, the lanes that have room for many rows at once.
    unfolded: HashMap<String, BTreeSet<i64>>,
    /// By layer and by its place among that layer's, what a field was last set to.
    last_cells: HashMap<(String, usize), String>,
    /// The name of the layer being edited, unless that is the notes.
    edited_table: Option<String>,
    /// What is selected in it.
    row_selection: BTreeSet<Slot>,
    /// By layer, the name of the kind that new notes get.
    picked_kinds: HashMap<String, String>,
    settings: settings::Settings,
    lag: lag::Lag,
    pub(crate) waiting: waiting::Waiting,
    /// Checks and describes a chart that the scene does not play.
    stand_in: Option<Game>,
    /// Playing that has been stopped, until its sound has been too.
    stopped: Vec<Listening>,
    last_take: Option<takes::LastTake>,
    tempo_taps: Vec<Micros>,
    /// Whether the game that is being played was started from here.
    started_game: bool,
    /// While a game is played, the chart and the difficulty that it was last seen to play. Both are empty for none.
    seen_played: Option<[String; 2]>,
    /// Whether its song has been on show, or any of the panel's commands has been run.
    has_been_used: bool,
    clipboard: String,
    /// A song that gets a new chart once its length is known.
    song_to_chart: Option<String>,
    /// The genre that the next new chart is for, by its name, unless it is for the usual one.
    genre_to_chart: String,
}

impl ChartPanel {
    /// Whether a song is being read, for a chart to be made for it.
    pub fn is_awaiting_song(&self) -> bool {
        self.song_to_chart.is_some()
    }
}

impl Workspace {
    /// The Chart panel.
    pub fn chart(&self) -> &ChartPanel {
        &self.chart
    }

    /// Where the chart's song has got to, while the panel or the game plays it.
    pub fn chart_position(&self) -> Option<SongTime> {
        let in_game = || {
            let playback =
                self.playback().filter(|playback| playback.game.music().playing && self.plays_chart(&playback.game))?;
            Some(playback.game.music().position_at(playback.now()) - playback.game.times().audio_offset)
        };
        self.chart.listening.as_ref().map(|listening| listening.shown).or_else(in_game)
    }

    /// The first control of each action of each lane, as the game binds them.
    pub fn lane_keys(&self) -> Vec<String> {
        let (bindings, lanes) = (self.bindings(), self.chart.open.iter().flat_map(|open| &open.timeline.lanes));
        let first_of =
            |action: &str| bindings.iter().find(|(name, _)| name == action)?.1.first().map(|key| key.legend());
        lanes.map(|lane| lane.actions().filter_map(first_of).collect::<Vec<_>>().join(" ")).collect()
    }

    /// Has the chart's song read, since its waveform is on show, once the scene has all that it needs.
    pub fn show_chart_song(&mut self) {
        if !self.chart.has_been_used && !self.project.is_loading() {
            self.chart.has_been_used = true;
            self.follow_chart();
        }
    }

    fn open_chart(&self) -> Result<&OpenChart, String> {
        self.chart.open.as_ref().ok_or_else(|| "no chart is open".into())
    }
}

fn has_chart(workspace: &Workspace) -> bool {
    workspace.chart.open.is_some()
}

fn is_editable(workspace: &Workspace) -> bool {
    workspace.chart.open.as_ref().is_some_and(|open| open.view.locked().is_none())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let mut own = Commands::default();
    add_own_commands(&mut own);
    for mut command in own.iter().cloned() {
        let run = command.run;
        command.run = Rc::new(move |session, call| {
            session.workspace_mut().into_iter().for_each(|workspace| workspace.chart.has_been_used = true);
            run(session, call)
        });
        commands.add(command);
    }
}

fn add_own_commands(commands: &mut Commands) {
    opening::add_commands(commands);
    casting::add_commands(commands);
    exchange::add_commands(commands);
    listening::add_commands(commands);
    takes::add_commands(commands);
    selection::add_commands(commands);
    notes::add_commands(commands);
    repeating::add_commands(commands);
    cells::add_commands(commands);
    finding::add_commands(commands);
    kinds::add_commands(commands);
    tempo::add_commands(commands);
    detection::add_commands(commands);
    bookmarks::add_commands(commands);
    settings::add_commands(commands);
}
