//! Choosing the chart, finding what plays it, making new ones, and playing it in the real game.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, new_chart};
use beatwright_plugin::{Timeline, TimelineInfo};
use beatwright_project::{FileKind, Media, Problem, alike, find_named, stem};
use beatwright_runtime::{Game, Kind, OtherChart, Outside, Setup};
use beatwright_time::{Fraction, SongTime};

use super::{OpenChart, Strips, has_chart};
use crate::command::Outcome;
use crate::history::{FileEdit, Way};
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Workspace};

/// A new chart has a comment line for at least this many bars, since its song's tempo may not be known yet.
const LEAST_BARS: usize = 64;

fn columns_of(info: &TimelineInfo) -> Columns {
    let TimelineInfo { beat_column, lane_column, length_column, difficulty_column, .. } = info.clone();
    Columns { beat: beat_column, lane: lane_column, length: length_column, difficulty: difficulty_column }
}

impl Workspace {
    /// The paths of the tables that are charts.
    pub fn charts(&self) -> impl Iterator<Item = &str> + Clone {
        self.project
            .paths(|kind| kind == FileKind::Table)
            .filter(|path| self.registry.player_of(&self.project, path).is_some())
    }

    /// The paths of the sounds that have no chart named like them.
    pub fn songs_without_charts(&self) -> impl Iterator<Item = &str> {
        self.project.paths(FileKind::is_sound).filter(|song| self.project.find(FileKind::Table, stem(song)).is_err())
    }

    /// The charts that a game plays: each table's path, the entity's id, and what the component says.
    fn played_by<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (&'a str, &'a str, &'a Kind, &'a Timeline)> {
        game.timelines().filter_map(|(entity, kind, timeline)| {
            Some((self.project.find(FileKind::Table, &timeline.chart).ok()?, entity, kind, timeline))
        })
    }

    /// Opens the chart that an entity plays, if it plays one and nothing is being recorded.
    pub(crate) fn open_chart_of(&mut self, id: &str) {
        let played =
            self.played_by(self.shown()).find(|(_, entity, ..)| *entity == id).map(|(path, ..)| path.to_owned());
        if let Some(path) = played.filter(|_| !self.chart.is_recording()) {
            self.choose_chart(path);
        }
    }

    fn choose_chart(&mut self, path: String) {
        if self.chart.path != path {
            self.stop_listening();
            let chart = &mut self.chart;
            (chart.path, chart.open, chart.playhead, chart.range, chart.last_take) =
                (path, None, Fraction::ZERO, None, None);
            chart.selection.clear();
            chart.results.clear();
            chart.message.clear();
        }
    }

    /// What is wrong with a chart that the scene does not play, and so does not check.
    pub(crate) fn chart_problems(&self) -> impl Iterator<Item = Problem> {
        self.chart.stand_in.iter().flat_map(Game::problems).filter(|problem| problem.file == self.chart.path).cloned()
    }

    /// Brings the panel up to date with the project.
    pub(crate) fn follow_chart(&mut self) {
        self.make_awaited_chart();
        if self.registry.player_of(&self.project, &self.chart.path).is_none() {
            let played = self
                .played_by(self.shown())
                .map(|(path, ..)| path)
                .find(|path| self.charts().any(|chart| chart == *path));
            self.choose_chart(played.or_else(|| self.charts().next()).unwrap_or_default().into());
        }
        self.follow_stand_in();
        let game = self.chart.stand_in.as_ref().unwrap_or(self.shown());
        let found = self.played_by(game).find(|(path, ..)| *path == self.chart.path).and_then(
            |(path, entity, kind, timeline)| {
                let sheet = Arc::clone(self.project.document(path)?.sheet()?);
                let is_current = self.chart.open.as_ref().is_some_and(|open| {
                    Arc::ptr_eq(open.view.sheet(), &sheet)
                        && open.timeline == *timeline
                        && open.difficulty == self.chart.difficulty
                });
                let in_scene = OtherChart {
                    kind: kind.key.clone(),
                    entity: entity.into(),
                    chart: path.into(),
                    song: timeline.song.clone(),
                    difficulty: None,
                };
                Some(
                    (!is_current)
                        .then(|| (sheet, timeline.clone(), in_scene))
                        .zip(kind.info.timeline.as_ref().map(columns_of)),
                )
            },
        );
        match found {
            None => self.chart.open = None,
            Some(Some(((sheet, timeline, in_scene), columns))) => {
                let before = self.chart.open.take();
                let is_first = before.is_none();
                let unchanged = before.filter(|open| Arc::ptr_eq(open.view.sheet(), &sheet)).map(|open| open.view);
                let view = unchanged.unwrap_or_else(|| ChartView::read(&sheet, &columns));
                if is_first {
                    let named = view.difficulties();
                    let played = named.iter().find(|name| alike(name, &timeline.difficulty));
                    self.chart.difficulty = played.or(named.first()).cloned().unwrap_or_default();
                }
                let difficulty = self.chart.difficulty.clone();
                let strips = Strips::new(&view, &difficulty, timeline.lanes.len(), &timeline.tempo.map);
                let open = OpenChart { view, timeline, strips, columns, in_scene, difficulty };
                self.chart.selection.retain(|&slot| open.note_at(slot).is_some());
                self.chart.open = Some(open);
            }
            Some(None) => {}
        }
        let song = self.chart.open.as_ref().map_or("", |open| &open.timeline.song);
        self.chart.song.follow(song, &mut self.project);
    }

    /// Keeps a preview of the scene with the chart in it, unless the scene plays the chart anyway.
    fn follow_stand_in(&mut self) {
        let is_played = self.played_by(self.shown()).any(|(path, ..)| path == self.chart.path);
        let Some(chart) = OtherChart::of(&self.project, &self.registry, &self.chart.path).filter(|_| !is_played) else {
            return self.chart.stand_in = None;
        };
        let setup = Setup { chart: Some(chart), ..self.preview.setup().clone() };
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        match &mut self.chart.stand_in {
            Some(game) if game.setup().chart == setup.chart && game.setup().scene == setup.scene => {
                game.follow(outside)
            }
            stand_in => *stand_in = Some(Game::preview(Rc::clone(&self.registry), setup, outside)),
        }
    }

    fn make_awaited_chart(&mut self) {
        let Some(song) = self.chart.song_to_chart.take() else { return };
        let made = match self.project.sound(&song) {
            Media::Loading => return self.chart.song_to_chart = Some(song),
            Media::Ready(sound) => {
                let map = self.project.tempo(&song, "").unwrap_or_default().map;
                self.make_chart(stem(&song), map.bar_at(map.beats_at(SongTime(sound.length()))).bar as usize + 1)
            }
            Media::Broken(cause) => Err(format!("{song} gets no chart: {cause}")),
            Media::Missing => Err(format!("{song} is not in the project")),
        };
        if let Err(cause) = made {
            self.output.warn(cause.clone());
            self.chart.message = cause;
        }
    }

    fn make_chart(&mut self, name: &str, bars: usize) -> Outcome {
        let (_, info) = self.registry.chart_kinds().next().ok_or("no plugin that is loaded plays charts")?;
        let difficulties: Vec<_> = info.difficulties.iter().map(String::as_str).collect();
        let (path, text) =
            (format!("Tables/{name}.table"), new_chart(&columns_of(info), &difficulties, bars.max(LEAST_BARS)));
        self.history.make(
            &mut self.project,
            &format!("New chart {name}"),
            &path,
            Some(FileEdit::Create(text)),
            false,
        )?;
        self.choose_chart(path);
        Ok(())
    }

    /// The file of the step that undoing or redoing in this panel would take: the chart's, its tempo's or its bookmarks'.
    fn chart_step(&self, way: Way) -> Option<String> {
        let files = [Some(self.chart.path.clone()), self.tempo_path().ok(), Some(self.bookmarks_path())];
        let step = self.history.next_among(way, |path| files.iter().flatten().any(|file| file == path));
        step.map(|(_, path)| path.into())
    }

    /// Keeps how each note was played, for the timeline to show.
    pub(crate) fn keep_results(&mut self, game: &Game) {
        let is_this_chart = |(path, .., timeline): (&str, &str, &Kind, &Timeline)| {
            path == self.chart.path && alike(&timeline.difficulty, &self.chart.difficulty)
        };
        if self.played_by(game).any(is_this_chart) {
            self.chart.results =
                game.log().marks.iter().map(|mark| ((mark.position, mark.lane.into()), mark.error)).collect();
        }
    }
}

fn open(workspace: &mut Workspace, call: &Call) -> Outcome {
    let wanted = call.text("chart");
    if !wanted.is_empty() {
        let exact = workspace.charts().find(|path| *path == wanted);
        let path = exact.map_or_else(|| find_named(workspace.charts(), |path| stem(path), "chart", &wanted), Ok)?;
        workspace.choose_chart(path.into());
    } else if let Some(id) = workspace.selected().map(|entity| entity.id.clone()) {
        workspace.open_chart_of(&id);
    }
    workspace.requests.push(Request::Show(PanelKind::Chart));
    Ok(())
}

fn new(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (songs, wanted) = (workspace.project.paths(FileKind::is_sound), call.text("song"));
    if wanted.is_empty() {
        workspace.requests.push(Request::ImportSong);
        return Ok(());
    }
    let exact = songs.clone().find(|path| *path == wanted);
    let song = exact.map_or_else(|| find_named(songs, |path| stem(path), "song", &wanted), Ok)?.to_owned();
    match workspace.project.find(FileKind::Table, stem(&song)) {
        Ok(path) => workspace.choose_chart(path.into()),
        Err(_) => workspace.chart.song_to_chart = Some(song),
    }
    workspace.requests.push(Request::Show(PanelKind::Chart));
    Ok(())
}

fn play_game(workspace: &mut Workspace, _: &Call) -> Outcome {
    workspace.stop_listening();
    workspace.follow_chart();
    let (open, chart) = (workspace.open_chart()?, &workspace.chart);
    let setup = Setup {
        chart: Some(OtherChart { difficulty: Some(chart.difficulty.clone()), ..open.in_scene.clone() }),
        music_start: Some(open.map().time_of(chart.playhead)),
        ..workspace.preview.setup().clone()
    };
    workspace.start(Game::new(Rc::clone(&workspace.registry), setup));
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Opens a chart by its name or path or, with neither, the one that the selected entity plays.";
    commands
        .add(Command::new("Chart.Open", doc, open).taking(&["chart"]).in_menu("Entity/Edit chart").starting_group());
    let doc = "Makes the chart for one of the project's songs or, with none, asks for a song to bring in.";
    commands.add(Command::new("Chart.New", doc, new).taking(&["song"]).in_menu("Chart/New chart from a song…"));
    let doc = "Plays the real game from the playhead. Afterwards each note shows how it was hit.";
    commands.add(
        Command::new("Chart.PlayGame", doc, play_game)
            .when(has_chart)
            .in_menu("Chart/Play the game from here")
            .keys(&["Shift+F5"]),
    );
    let going = |id, doc, way| {
        Command::new(id, doc, move |workspace, _| {
            workspace.go(way, Some(&workspace.chart_step(way).ok_or("there is no such step")?))
        })
    };
    let undo = going("Chart.Undo", "Takes back the last change to this chart, its tempo or its bookmarks.", Way::Undo);
    commands.add(undo.when(|workspace| workspace.chart_step(Way::Undo).is_some()));
    let redo = going("Chart.Redo", "Makes the last such change again.", Way::Redo);
    commands.add(redo.when(|workspace| workspace.chart_step(Way::Redo).is_some()));
}
