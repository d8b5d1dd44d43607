//! Choosing the chart, making new ones, and playing it in the real game.

use std::rc::Rc;

use beatwright_chart::new_chart;
use beatwright_plugin::{Timeline, TimelineInfo, chart_name};
use beatwright_project::{FileKind, Media, alike, find_named, stem};
use beatwright_runtime::{Game, Kind, OtherChart, Setup};
use beatwright_time::{Fraction, Micros, SongTime};

use super::following::columns_of;
use super::has_chart;
use crate::command::Outcome;
use crate::history::{FileEdit, Way};
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Workspace};

/// A new chart has a comment line for at least this many bars, since its song's tempo may not be known yet.
pub(super) const LEAST_BARS: usize = 64;

impl Workspace {
    /// The paths of the tables that are charts.
    pub fn charts(&self) -> impl Iterator<Item = &str> + Clone {
        self.project
            .paths(|kind| kind == FileKind::Table)
            .filter(|path| self.registry.player_of(&self.project, path).is_some())
    }

    /// The paths of the sounds that have no chart of a genre.
    pub fn songs_without<'a>(&'a self, genre: &'a TimelineInfo) -> impl Iterator<Item = &'a str> {
        let has_none =
            |song: &&str| self.project.find(FileKind::Table, &chart_name(stem(song), &genre.chart_suffix)).is_err();
        self.project.paths(FileKind::is_sound).filter(has_none)
    }

    /// The files that are named after a song and then a genre's suffix: its charts, and what goes with those. Each comes
    /// with the rest of its name, after the song's.
    pub(crate) fn genre_files_of<'a>(&'a self, song: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let tables = self.project.paths(|_| true).filter(|path| path.ends_with(".table") || path.ends_with(".tempo"));
        tables.filter_map(move |path| {
            let rest = stem(path).strip_prefix(stem(song))?.strip_prefix(' ')?;
            let starts_with =
                |suffix: &str| !suffix.is_empty() && format!("{rest} ").starts_with(&format!("{suffix} "));
            self.registry.chart_kinds().any(|(_, info)| starts_with(&info.chart_suffix)).then_some((path, rest))
        })
    }

    /// The kinds of component that play charts. The first is the usual one: the open chart's, the scene's, or
    /// else one whose charts are named just as their songs are.
    pub fn genres(&self) -> Vec<(&Kind, &TimelineInfo)> {
        let mut genres: Vec<_> = self.registry.chart_kinds().collect();
        let is_open = |kind: &Kind| self.chart.open.as_ref().is_some_and(|open| open.in_scene.kind == kind.key);
        let is_in_scene = |kind: &Kind| self.preview.timelines().any(|(_, other, _)| other.key == kind.key);
        genres.sort_by_key(|(kind, info)| (!is_open(kind), !is_in_scene(kind), !info.chart_suffix.is_empty()));
        genres
    }

    /// A genre by its component's name or, with none, the usual one.
    fn genre(&self, name: &str) -> Result<&TimelineInfo, String> {
        let genres = self.genres();
        let usual = *genres.first().ok_or("no plugin that is loaded plays charts")?;
        let named = || find_named(genres.iter().copied(), |(kind, _)| &kind.info.name, "genre", name);
        Ok(if name.is_empty() { usual } else { named()? }.1)
    }

    /// Opens the chart that an entity plays, if it plays one and nothing is being recorded.
    pub(crate) fn open_chart_of(&mut self, id: &str) {
        let played =
            self.played_by(self.shown()).find(|(_, entity, ..)| *entity == id).map(|(path, ..)| path.to_owned());
        if let Some(path) = played.filter(|_| !self.chart.is_recording()) {
            self.choose_chart(path);
        }
    }

    pub(super) fn choose_chart(&mut self, path: String) {
        if self.chart.path != path {
            self.stop_listening();
            let chart = &mut self.chart;
            (chart.path, chart.open, chart.playhead, chart.range, chart.last_take) =
                (path, None, Fraction::ZERO, None, None);
            chart.select_in(super::NOTES, Default::default());
            chart.results.clear();
            chart.message.clear();
        }
    }

    pub(super) fn make_awaited_chart(&mut self) {
        let Some(song) = self.chart.song_to_chart.take() else { return };
        let made = match self.project.sound(&song) {
            Media::Loading => return self.chart.song_to_chart = Some(song),
            Media::Ready(sound) => {
                let genre = std::mem::take(&mut self.chart.genre_to_chart);
                let name = self.genre(&genre).map(|info| chart_name(stem(&song), &info.chart_suffix));
                name.and_then(|name| self.make_chart(&name, &genre, self.bars_of(&song, sound.length())))
            }
            Media::Broken(cause) => Err(format!("{song} gets no chart: {cause}")),
            Media::Missing => Err(format!("{song} is not in the project")),
        };
        if let Err(cause) = made {
            self.output.warn(cause.clone());
            self.chart.message = cause;
        }
    }

    fn bars_of(&self, song: &str, length: Micros) -> usize {
        let map = self.project.tempo(song, "").unwrap_or_default().map;
        map.bar_at(map.beats_at(SongTime(length))).bar as usize + 1
    }

    /// Makes a chart for the song that is named like it or, with none, for no song. A song that is still being read
    /// gets its chart afterwards.
    pub(crate) fn make_chart_named(&mut self, name: &str) -> Outcome {
        let suffix = &self.genre("")?.chart_suffix;
        let is_its_song = |song: &&str| alike(&chart_name(stem(song), suffix), name);
        let song = self.project.paths(FileKind::is_sound).find(is_its_song).map(str::to_owned);
        match song.map(|song| (self.project.sound(&song), song)) {
            Some((Media::Ready(sound), song)) => self.make_chart(name, "", self.bars_of(&song, sound.length())),
            Some((Media::Loading, song)) => {
                (self.chart.song_to_chart, self.chart.genre_to_chart) = (Some(song), String::new());
                Ok(())
            }
            _ => self.make_chart(name, "", 0),
        }
    }

    fn make_chart(&mut self, name: &str, genre: &str, bars: usize) -> Outcome {
        let info = self.genre(genre)?;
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
        self.open_table_at(&path, 0);
        self.choose_chart(path);
        Ok(())
    }

    /// The file of the step that undoing or redoing in this panel would take: a layer's, the tempo's or the bookmarks'.
    fn chart_step(&self, way: Way) -> Option<String> {
        let files = [Some(self.chart.path.clone()), self.tempo_path().ok(), Some(self.bookmarks_path())];
        let files = || files.iter().flatten().map(String::as_str).chain(self.chart.layers().map(|layer| layer.path));
        let step = self.history.next_among(way, |path| files().any(|file| file == path));
        step.map(|(_, path)| path.into())
    }

    /// Keeps how each note was played, for the timeline to show. A play that began in the panel ends there too.
    pub(crate) fn keep_results(&mut self, game: &Game) {
        self.requests.extend(std::mem::take(&mut self.chart.started_game).then_some(Request::Show(PanelKind::Chart)));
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
    let suffix = workspace.genre(&call.text("genre"))?.chart_suffix.clone();
    if wanted.is_empty() {
        workspace.requests.push(Request::ImportSong);
        return Ok(());
    }
    let exact = songs.clone().find(|path| *path == wanted);
    let song = exact.map_or_else(|| find_named(songs, |path| stem(path), "song", &wanted), Ok)?.to_owned();
    match workspace.project.find(FileKind::Table, &chart_name(stem(&song), &suffix)) {
        Ok(path) if workspace.charts().all(|chart| chart != path) => {
            return Err(format!(
                "{path} has the name that the chart of {song} needs, but is no chart; rename one of them"
            ));
        }
        Ok(path) => {
            workspace.choose_chart(path.into());
            workspace.follow_chart();
            let (path, own) = (&workspace.chart.path, &workspace.open_chart()?.timeline.song);
            if *own != song {
                let own = if own.is_empty() { "no song" } else { own };
                return Err(format!("{path} is played with {own}; rename {song} to give it a chart of its own"));
            }
        }
        Err(_) => (workspace.chart.song_to_chart, workspace.chart.genre_to_chart) = (Some(song), call.text("genre")),
    }
    workspace.requests.push(Request::Show(PanelKind::Chart));
    Ok(())
}

fn play_game(workspace: &mut Workspace, _: &Call) -> Outcome {
    workspace.stop_listening();
    workspace.follow_chart();
    let (open, chart) = (workspace.open_chart()?, &workspace.chart);
    let played = OtherChart { difficulty: Some(chart.difficulty.clone()), ..open.in_scene.clone() };
    let setup = Setup { music_start: Some(open.map().time_of(chart.playhead)), ..workspace.setup_playing(played) };
    workspace.start(Game::new(Rc::clone(&workspace.registry), setup));
    workspace.chart.started_game = true;
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Opens a chart by its name or path or, with neither, the one that the selected entity plays.";
    commands
        .add(Command::new("Chart.Open", doc, open).taking(&["chart"]).in_menu("Entity/Edit chart").starting_group());
    let doc = "Makes a genre's chart for one of the project's songs or, with none, asks for a song to bring in.";
    commands
        .add(Command::new("Chart.New", doc, new).taking(&["song", "genre"]).in_menu("Chart/New chart from a song…"));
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
    let undo = going(
        "Chart.Undo",
        "Takes back the last change to this chart, the tables under it, its tempo or its bookmarks.",
        Way::Undo,
    );
    commands.add(undo.when(|workspace| workspace.chart_step(Way::Undo).is_some()));
    let redo = going("Chart.Redo", "Makes the last such change again.", Way::Redo);
    commands.add(redo.when(|workspace| workspace.chart_step(Way::Redo).is_some()));
}
