//! Finding what plays the chart, and keeping the panel up to date with it.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, Difficulty};
use beatwright_plugin::{Timeline, TimelineInfo};
use beatwright_project::{FileKind, Problem, alike};
use beatwright_runtime::{Game, Kind, OtherChart, Outside, Setup};

use super::{OpenChart, Strips};
use crate::Workspace;

pub(crate) fn columns_of(info: &TimelineInfo) -> Columns {
    info.into()
}

/// The difficulty to start in: the one that is played, unless the chart has nothing for it.
fn first_difficulty(view: &ChartView, played: &str) -> String {
    let named = view.difficulties();
    let plays_unnamed_notes = !named.is_empty() && view.notes_in(Difficulty::default()).next().is_some();
    let spelt = named.iter().map(String::as_str).find(|name| alike(name, played));
    spelt.or(plays_unnamed_notes.then_some(played)).or(named.first().map(String::as_str)).unwrap_or_default().into()
}

impl Workspace {
    /// The charts that a game plays: each table's path, the entity's id, and what the component says.
    pub(super) fn played_by<'a>(
        &'a self,
        game: &'a Game,
    ) -> impl Iterator<Item = (&'a str, &'a str, &'a Kind, &'a Timeline)> {
        game.timelines().filter_map(|(entity, kind, timeline)| {
            Some((self.project.find(FileKind::Table, &timeline.chart).ok()?, entity, kind, timeline))
        })
    }

    /// Whether a game plays the chart that is chosen.
    pub(crate) fn plays_chart(&self, game: &Game) -> bool {
        self.played_by(game).any(|(path, ..)| path == self.chart.path)
    }

    /// What is wrong with a chart that the scene does not play, and so does not check.
    pub(crate) fn chart_problems(&self) -> impl Iterator<Item = Problem> {
        let is_shown = |problem: &&Problem| {
            problem.file == self.chart.path || self.chart.layers().any(|layer| layer.path == problem.file)
        };
        self.chart.stand_in.iter().flat_map(Game::problems).filter(is_shown).cloned()
    }

    /// Has the panel ask the plugins afresh, since they are other ones now.
    pub(crate) fn forget_chart_player(&mut self) {
        self.chart.stand_in = None;
        self.chart.open.iter_mut().for_each(|open| open.in_scene.kind.clear());
    }

    /// Brings the panel up to date with the project.
    pub(crate) fn follow_chart(&mut self) {
        self.reopen_chart();
        let difficulty = self.chart.difficulty.clone();
        self.follow_players_pick();
        self.match_selections();
        if self.chart.difficulty != difficulty {
            self.reopen_chart();
        }
        if self.follow_detection() {
            self.reopen_chart();
        }
    }

    /// Opens the song and the difficulty that are picked in the game, so that an edit is of what is being played.
    fn follow_players_pick(&mut self) {
        let played = self.playback().map(|playback| {
            let first = self.played_by(&playback.game).next();
            first.map(|(path, .., timeline)| [path.into(), timeline.difficulty.clone()]).unwrap_or_default()
        });
        let before = std::mem::replace(&mut self.chart.seen_played, played.clone());
        let is_picked = |now: &[String; 2]| !now[0].is_empty() && before.as_ref().is_some_and(|before| before != now);
        let Some([path, difficulty]) = played.filter(is_picked) else { return };
        self.choose_chart(path);
        self.reopen_chart();
        let picked = self.chart.open.as_ref().map(|open| first_difficulty(&open.view, &difficulty));
        if let Some(picked) = picked.filter(|picked| *picked != self.chart.difficulty) {
            self.chart.difficulty = picked;
            self.chart.selection.clear();
            self.chart.results.clear();
        }
    }

    fn reopen_chart(&mut self) {
        self.make_awaited_chart();
        // Never the game that is being played: paused, rewound or replayed, it has the tempo of an earlier moment.
        self.follow_preview();
        if self.registry.player_of(&self.project, &self.chart.path).is_none() {
            let is_chart = |path: &&str| self.registry.player_of(&self.project, path).is_some();
            let played = self.played_by(&self.preview).map(|(path, ..)| path).find(is_chart);
            self.choose_chart(played.or_else(|| self.charts().next()).unwrap_or_default().into());
        }
        self.follow_stand_in();
        let before = self.chart.open.take();
        self.chart.open = self.reopened(before);
        if let Some(open) = self.chart.open.as_mut().filter(|open| open.is_fresh) {
            open.is_fresh = false;
            self.chart.difficulty.clone_from(&open.difficulty);
            self.chart.selection.retain(|&slot| open.note_at(slot).is_some());
        }
        self.follow_added_lanes();
        // A song costs time and memory to decode, which a chart that merely happens to be the first is not worth.
        let is_wanted = self.chart.has_been_used || self.plays_chart(&self.preview);
        let song = self.chart.open.as_ref().filter(|_| is_wanted).map_or("", |open| &open.timeline.song);
        self.chart.song.follow(song, &mut self.project);
    }

    /// The chart as it is now. Only what has changed since `before` is worked out again.
    fn reopened(&self, mut before: Option<OpenChart>) -> Option<OpenChart> {
        let game = self.chart.stand_in.as_ref().unwrap_or(&self.preview);
        let (path, entity, kind, timeline) = self.played_by(game).find(|(path, ..)| *path == self.chart.path)?;
        let (sheet, info) = (self.project.document(path)?.sheet()?, kind.info.timeline.as_ref()?);
        let is_first = before.is_none();
        let is_current = |open: &mut OpenChart| Arc::ptr_eq(open.view.sheet(), sheet) && open.in_scene.kind == kind.key;
        let kept = match before.take_if(is_current) {
            Some(open)
                if open.timeline == *timeline
                    && open.difficulty == self.chart.difficulty
                    && open.in_scene.entity == entity =>
            {
                return Some(open);
            }
            outdated => outdated.map(|open| open.view),
        };
        let columns = Columns::from(info);
        let mut view = kept.unwrap_or_else(|| ChartView::read(sheet, &columns));
        before.iter().for_each(|outdated| view.retire_names_of(&outdated.view));
        view.set_played_at(&timeline.difficulty, &info.difficulties);
        let difficulty =
            if is_first { first_difficulty(&view, &timeline.difficulty) } else { self.chart.difficulty.clone() };
        let strips = Strips::new(&view, &difficulty, timeline.lanes.len(), &timeline.tempo.map);
        let (kind, song) = (kind.key.clone(), timeline.song.clone());
        let in_scene = OtherChart { kind, entity: entity.into(), chart: path.into(), song, ..OtherChart::default() };
        Some(OpenChart { view, timeline: timeline.clone(), strips, columns, in_scene, difficulty, is_fresh: true })
    }

    /// The open scene with a chart in it or, if that has nothing of the chart's genre, the first scene that has.
    pub(super) fn setup_playing(&self, chart: OtherChart) -> Setup {
        let open = self.preview.setup();
        let has_genre = |path: &&str| self.project.scene(path).is_ok_and(|scene| chart.player_in(scene).is_some());
        let mut scenes = [open.scene.as_str()].into_iter().chain(self.project.paths(|kind| kind == FileKind::Scene));
        let scene = scenes.find(has_genre).unwrap_or(&open.scene).into();
        Setup { scene, chart: Some(chart), ..open.clone() }
    }

    /// Keeps a preview of a scene with the chart in it, unless the scene plays the chart anyway.
    fn follow_stand_in(&mut self) {
        let chart = || OtherChart::of(&self.project, &self.registry, &self.chart.path);
        let Some(chart) = (!self.plays_chart(&self.preview)).then(chart).flatten() else {
            return self.chart.stand_in = None;
        };
        let setup = self.setup_playing(chart);
        let is_behind = self.is_preview_behind();
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        match &mut self.chart.stand_in {
            Some(game) if game.setup().chart == setup.chart && game.setup().scene == setup.scene => {
                if !is_behind {
                    game.follow(outside);
                }
            }
            stand_in => *stand_in = Some(Game::preview(Rc::clone(&self.registry), setup, outside)),
        }
    }
}
