//! An open project, with its history and the state of each panel.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_audio::Output;
use beatwright_plugin::DrawList;
use beatwright_project::{Document, OutsideChange, Project, SaveData, Scene, SceneEdit};
use beatwright_runtime::catalog::is_in_plugins_folder;
use beatwright_runtime::{Game, Outside, PlayerInput, Registry, Setup};
use beatwright_table::Splice;

use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits, History, Way};
use crate::panels::{assets, changes, chart, controls, game, hierarchy, output, player, scene, sound_maker, tables};
use crate::{Call, Question, Request};

/// An open project.
pub struct Workspace {
    /// Its files.
    pub project: Project,
    /// The user's own save data for it.
    pub saves: SaveData,
    /// What the window knows about the sound output and the keys.
    pub hardware: player::Hardware,
    /// Gives each play its way to other players. Without it, a game cannot host or join.
    pub open_link: Option<fn() -> Box<dyn beatwright_runtime::Link>>,
    pub(crate) registry: Rc<Registry>,
    pub(crate) history: History,
    pub(crate) requests: Vec<Request>,
    /// The open scene as it looks before it runs.
    pub(crate) preview: Game,
    pub(crate) scene_view: scene::SceneView,
    pub(crate) assets: assets::State,
    pub(crate) hierarchy: hierarchy::State,
    pub(crate) chart: chart::ChartPanel,
    pub(crate) tables: tables::State,
    pub(crate) changes: changes::State,
    pub(crate) sound_maker: sound_maker::State,
    pub(crate) output: output::State,
    pub(crate) game: game::State,
    pub(crate) controls: controls::State,
    pub(crate) extensions: crate::extensions::State,
}

impl Workspace {
    pub(crate) fn new(project: Project, saves: SaveData, registry: Rc<Registry>) -> Self {
        let mut workspace = Self {
            project,
            saves,
            hardware: player::Hardware::default(),
            open_link: None,
            preview: Game::new(Rc::clone(&registry), Setup::default()),
            registry,
            scene_view: scene::SceneView::default(),
            assets: assets::State::default(),
            history: History::default(),
            requests: Vec::new(),
            hierarchy: hierarchy::State::default(),
            chart: chart::ChartPanel::default(),
            tables: tables::State::default(),
            changes: changes::State::default(),
            sound_maker: sound_maker::State::default(),
            output: output::State::default(),
            game: game::State::default(),
            controls: controls::State::default(),
            extensions: Default::default(),
        };
        workspace.project.use_upgrades(workspace.registry.upgrades());
        workspace.tell_of_outdated_scenes();
        workspace.follow();
        workspace
    }

    pub(crate) fn use_plugins(&mut self, registry: &Rc<Registry>, assets: Vec<String>) {
        let before = std::mem::replace(&mut self.registry, Rc::clone(registry));
        registry.changes_since(&before).into_iter().for_each(|change| self.output.tell(change));
        self.take_in(assets);
        self.follow_upgrades();
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        self.preview.use_plugins(Rc::clone(registry), outside);
        self.game.playback.iter_mut().for_each(|playback| playback.use_plugins(registry, outside));
        self.forget_chart_player();
        self.follow();
    }

    /// The open scene's file.
    pub fn scene_document(&self) -> Option<&Document> {
        self.project.document(&self.preview.setup().scene)
    }

    /// The open scene.
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.scene_document()?.scene()
    }

    /// What Undo would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.next(Way::Undo, None)
    }

    /// The game that is on show: the one being played, or else the preview.
    pub fn shown(&self) -> &Game {
        self.game.playback.as_ref().map_or(&self.preview, |playback| playback.shown())
    }

    /// Builds the draw list of what is on show. [`Game::drawn`] gives it afterwards.
    pub fn draw(&mut self) -> &DrawList {
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        let games = self.game.playback.iter_mut().map(|playback| &mut playback.game).chain([&mut self.preview]);
        games.for_each(|game| game.show_guides(self.game.shows_guides));
        match &mut self.game.playback {
            Some(playback) => playback.draw(outside),
            None => self.preview.draw(Default::default(), outside),
        }
    }

    /// Tells the game that is on show the shape of its window.
    pub fn set_view(&mut self, size: beatwright_plugin::Vec2) {
        match &mut self.game.playback {
            Some(playback) => playback.set_view(size),
            None => self.preview.set_view(size),
        }
    }

    /// Reads files that another program has changed. Each change is a step that can be undone.
    pub fn take_in(&mut self, changed: Vec<String>) {
        let changes = self.project.refresh_ahead(changed, &|path| self.chart.work_ahead(path));
        self.note_outside_changes(changes);
    }

    /// Does not wait for the long tables that are being read in the background, but reads them now.
    pub(crate) fn take_in_at_once(&mut self) {
        if self.project.is_reading() {
            let changes = self.project.read_at_once();
            self.note_outside_changes(changes);
            self.follow();
        }
    }

    fn note_outside_changes(&mut self, changes: Vec<OutsideChange>) {
        for OutsideChange { path, undo, replaced_edits } in changes {
            // A plugin's assets cannot be written here, so their changes could not be undone.
            if is_in_plugins_folder(&path) {
                continue;
            }
            match (&undo, replaced_edits) {
                (None, _) => self.output.tell(format!("{path} was removed.")),
                (_, false) => self.output.tell(format!("{path} was changed by another program, and is reloaded.")),
                (_, true) => self.output.warn(format!(
                    "{path} was changed by another program before your edit was saved. Undo brings your version back."
                )),
            }
            self.history.note_outside_change(&path, undo);
        }
    }

    pub(crate) fn advance(&mut self, changed: Vec<String>, output: &mut dyn Output, input: &PlayerInput) {
        self.take_in(changed);
        let input = self.capture_control(input);
        self.silence_chart(output);
        self.advance_game(output, &input);
        self.advance_chart(output, &input);
        self.advance_asset_preview(output);
        self.advance_changes(output);
        self.advance_sound_maker(output);
        self.advance_extensions(output, &input);
        self.output.sound_trouble = output.trouble().map(str::to_owned);
        self.follow();
    }

    /// Brings the preview and the panels up to date with the project.
    pub(crate) fn follow(&mut self) {
        self.follow_moves();
        if self.scene_document().is_none() {
            self.open_first_scene();
        }
        self.follow_extensions();
        self.follow_preview();
        self.follow_selection();
        self.follow_asset_preview();
        self.follow_tables();
        self.follow_chart();
        self.follow_playhead();
        self.follow_changes();
        self.follow_sound_maker();
        self.follow_problems();
    }

    /// Changes a file's text as one step, which while `dragging` the next change of the same label joins.
    pub(crate) fn change(&mut self, label: &str, path: &str, splice: &Splice, dragging: bool) -> Outcome {
        self.change_by(label, path, Arc::new(splice.clone()), dragging)
    }

    /// The same, without a copy of the splice.
    pub(crate) fn change_by(&mut self, label: &str, path: &str, splice: Arc<Splice>, dragging: bool) -> Outcome {
        let (used, edit) = (self.before_edit([path])?, (!splice.is_empty()).then_some(FileEdit::Splice(splice)));
        self.history.make(&mut self.project, label, path, edit, dragging)?;
        self.record_needs(&used)
    }

    /// Changes several files as one step, or none of them.
    pub(crate) fn change_files(&mut self, label: &str, edits: &FileEdits) -> Outcome {
        let used = self.before_edit(edits.iter().flat_map(|(path, edit)| match edit {
            FileEdit::Rename(to) => [path.as_str(), to],
            _ => [path.as_str(); 2],
        }))?;
        self.history.make_all(&mut self.project, label, edits)?;
        self.record_needs(&used)
    }

    /// Changes a file, as one step, to what `rewrite` makes of its text.
    pub(crate) fn rewrite(
        &mut self,
        label: &str,
        path: &str,
        dragging: bool,
        rewrite: impl FnOnce(&str) -> Result<String, String>,
    ) -> Outcome {
        let text = self.project.document(path).ok_or_else(|| format!("{path} is not in the project"))?.text();
        let splice = Splice::between(text, &rewrite(text)?);
        self.change(label, path, &splice, dragging)
    }

    pub(crate) fn edit_scene(
        &mut self,
        label: &str,
        dragging: bool,
        edit: impl FnOnce(&mut SceneEdit<'_>) -> Outcome,
    ) -> Outcome {
        let (path, splice) = self.splice_of_scene(edit)?;
        self.change(label, &path, &splice, dragging)
    }

    /// What would change the open scene, as part of a step that changes other files too.
    pub(crate) fn scene_edit(
        &self,
        edit: impl FnOnce(&mut SceneEdit<'_>) -> Outcome,
    ) -> Result<(String, FileEdit), String> {
        self.splice_of_scene(edit).map(|(path, splice)| (path, FileEdit::Splice(splice.into())))
    }

    fn splice_of_scene(&self, change: impl FnOnce(&mut SceneEdit<'_>) -> Outcome) -> Result<(String, Splice), String> {
        let document = self.scene_document().ok_or("no scene is open")?;
        let mut edit = SceneEdit::of(document.source().ok_or("the scene's file cannot be read")?);
        change(&mut edit)?;
        Ok((self.scene_path().into(), Splice::between(document.text(), &edit.finish())))
    }

    /// Has the window ask for a name, and make a call again with it.
    pub(crate) fn ask_for_name(&mut self, title: &str, verb: &'static str, call: &Call, offered: &str) {
        let (title, name) = (title.into(), Some(offered.into()));
        self.requests.push(Request::Ask(Question {
            title,
            text: String::new(),
            verb,
            name,
            calls: vec![call.clone()],
        }));
    }

    pub(crate) fn go(&mut self, way: Way, path: Option<&str>) -> Outcome {
        if let Some((path, splice)) = self.history.next_splice(way, path).filter(|_| self.chart.waiting.is_allowed) {
            let (path, splice) = (path.to_owned(), splice.clone());
            self.await_work(&path, || chart::Work::Splice(splice))?;
        }
        self.history.go(way, path, &mut self.project)
    }

    pub(crate) fn save_all(&mut self) -> Outcome {
        self.saves.flush();
        self.project.flush().first().map_or(Ok(()), |failure| Err(failure.to_string()))
    }
}
