//! Everything that a game reads from outside itself, as questions and answers.
//!
//! A game keeps the answers that it has had on a shelf and reads only those, so what it knew at each step is plain data.
//! That is what lets a rewind or a replay come out the same after the files have changed.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::{ACCENT_CLICK, Availability, CLICK, EntityId, FileStatus, SoundStatus, Tempo, Value};
use beatwright_project::{FileKind, Look, Media, PlayerSetting, Problem, Project, SaveData, Scene};
use serde::{Deserialize, Serialize};

use crate::formulas::{Outcome, calculate};
use crate::jobs::Commission;
use crate::table_data::{TableData, midi_table, tune_table};
use crate::world::handle;
use crate::{Bindings, Game, Override, Registry};

/// What a game is handed to read its files and its save data from.
pub struct Outside<'a> {
    /// The project.
    pub project: &'a mut Project,
    /// The player's save data.
    pub saves: &'a mut SaveData,
}

impl Outside<'_> {
    /// Differs whenever any answer may.
    pub(crate) fn revision(&self) -> (u64, u64) {
        (self.project.revision(), self.saves.revision())
    }

    /// A recording, a tune or one of the metronome's clicks.
    pub(crate) fn sound(&mut self, path: &str) -> Media<beatwright_audio::Sound> {
        static CLICKS: std::sync::LazyLock<[Arc<beatwright_audio::Sound>; 2]> =
            std::sync::LazyLock::new(|| [false, true].map(|accent| Arc::new(beatwright_audio::click(accent))));
        match [CLICK, ACCENT_CLICK].iter().position(|&click| click == path) {
            Some(index) => Media::Ready(Arc::clone(&CLICKS[index])),
            None => self.project.sound(path),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    /// By its path. Empty is the one that the game starts in.
    Scene(String),
    ScenePath(String),
    Formula(String),
    Bindings,
    MusicStart,
    Table(String),
    Text(String),
    Sound(String),
    /// As the last, without rendering a tune, whose recipe says how long it is.
    SilentSound(String),
    /// A sound for voices that are steered. If it will never be heard, no tune is rendered.
    Source {
        path: String,
        is_silent: bool,
    },
    HasSound(String),
    Image(String),
    Font(String),
    Tempo {
        song: String,
        chart: String,
    },
    Saved(String),
    Setting(PlayerSetting),
    /// What the job that a component goes by was done for. The component is an entity and a kind's key.
    Job(EntityId, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    Missing,
    Broken,
    Scene(Arc<Scene>),
    Bindings(Arc<Bindings>),
    Table(Arc<TableData>),
    /// With its revision.
    Text(u64, Arc<str>),
    Sound(SoundStatus),
    Tempo(Arc<Tempo>),
    Value(Value),
    Job(Arc<Commission>),
    Fault(String),
}

impl Question {
    /// Starts decoding what it is about. A replay has the answer already, but needs the thing itself to show it.
    pub fn start_loading(&self, outside: &mut Outside<'_>) {
        match self {
            Self::Sound(path) => drop(outside.sound(path)),
            Self::Source { path, .. } => drop(outside.project.source(path)),
            Self::Image(path) | Self::Font(path) => drop(outside.project.look(path)),
            _ => {}
        }
    }
}

impl Fact {
    fn of(outcome: Outcome) -> Self {
        outcome.map_or_else(Self::Fault, Self::Value)
    }

    /// Roughly what it costs to keep it on record.
    pub fn bytes(&self) -> usize {
        /// With its name, a component and a few settings.
        const AN_ENTITY: usize = 1024;
        let held = match self {
            Self::Scene(scene) => scene.entities.len() * AN_ENTITY,
            Self::Table(data) => data.bytes(),
            Self::Text(_, text) => text.len(),
            _ => 0,
        };
        size_of::<(Question, Self)>() + held
    }

    /// That of a table or a text file.
    pub fn status(&self) -> FileStatus {
        let (availability, revision) = match self {
            Self::Table(data) => (Availability::READY, data.revision),
            Self::Text(revision, _) => (Availability::READY, *revision),
            Self::Broken => (Availability::BROKEN, 0),
            _ => (Availability::MISSING, 0),
        };
        FileStatus { availability, revision }
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Value(value) => Ok(value),
            Self::Fault(cause) => Err(cause),
            _ => Ok(Value::Empty),
        }
    }
}

/// Answers that arrived together.
pub(crate) type Answers = Vec<(Question, Fact)>;

/// The answers that a game has had.
pub(crate) type Shelf = BTreeMap<Question, Fact>;

/// Which game to play.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// A scene's name or path. Empty is the project's first.
    pub scene: String,
    /// A scene that is no file, to play in place of that.
    pub given: Option<Arc<Scene>>,
    /// Settings that differ from the files', in every scene that has the entity.
    pub overrides: Vec<Override>,
    /// A chart to play in place of the scene's own.
    pub chart: Option<crate::OtherChart>,
    /// Where music starts, to try a passage without playing up to it.
    pub music_start: Option<beatwright_time::SongTime>,
}

impl Setup {
    /// The scene that the game starts in, with its overrides, or why there is none or one of those does not fit.
    pub fn scene(&self, project: &Project, registry: &Registry) -> Result<Arc<Scene>, Problem> {
        let first = self.scene_at("", project, registry)?;
        let scenes = project.paths(|kind| kind == FileKind::Scene).filter_map(|path| project.scene(path).ok());
        for change in &self.overrides {
            let concerned = std::iter::once(&first).chain(scenes.clone()).find(|scene| change.concerns(scene));
            let mut trial = Scene::clone(concerned.unwrap_or(&first));
            let applied = change.apply(&mut trial, registry, Some(&mut |formula| calculate(project, formula)));
            applied.map_err(|cause| Problem::error("", 0, cause))?;
        }
        Ok(first)
    }

    /// Says which override does not fit the settings that a component, such as a script, declares as it is prepared.
    pub fn check_declared(&self, project: &mut Project, registry: &Rc<Registry>) -> Result<(), Problem> {
        let declares = |key: &str| registry.kind(key).is_some_and(|kind| kind.info.declares);
        let is_concerned = |scene: &&Arc<Scene>| {
            self.overrides.iter().any(|change| change.concerns(scene))
                && scene.entities.iter().flat_map(|entity| &entity.components).any(|part| declares(&part.key))
        };
        let scenes = project.paths(|kind| kind == FileKind::Scene).filter_map(|path| project.scene(path).ok());
        let first = project.scene(&self.scene).into_iter().chain(scenes).find(is_concerned);
        let Some(scene) = first.map(|scene| scene.path.clone()) else { return Ok(()) };
        let outside = &mut Outside { project, saves: &mut SaveData::default() };
        let game = Game::glimpse(Rc::clone(registry), Self { scene, ..self.clone() }, outside);
        let checked = self.overrides.iter().try_for_each(|change| change.check_declared(&game));
        checked.map_err(|cause| Problem::error("", 0, cause))
    }

    /// A scene by its path, or with none the first, with those overrides that fit it.
    fn scene_at(&self, path: &str, project: &Project, registry: &Registry) -> Result<Arc<Scene>, Problem> {
        let first = self.given.as_ref().map_or_else(|| project.scene(&self.scene), Ok);
        let is_first = path.is_empty() || first.as_ref().is_ok_and(|first| first.path == path);
        let chart = self.chart.as_ref().filter(|_| is_first);
        let mut scene = match (if is_first { first } else { project.scene(path) }, chart) {
            (Err(_), Some(_)) => Arc::default(),
            (scene, _) => Arc::clone(scene?),
        };
        if let Some(chart) = chart {
            chart.apply(Arc::make_mut(&mut scene), registry);
        }
        for change in &self.overrides {
            if change.concerns(&scene) {
                // Another scene's entity of the same name may be another kind of thing.
                let _ = change.apply(Arc::make_mut(&mut scene), registry, None);
            }
        }
        Ok(scene)
    }

    /// The present answer to a question, given the one before it.
    pub(crate) fn answer(
        &self,
        question: &Question,
        before: Option<&Fact>,
        outside: &mut Outside<'_>,
        registry: &Registry,
    ) -> Fact {
        match question {
            // A scene that goes away under a running game goes on as it was.
            Question::Scene(path) => {
                let scene = self.scene_at(path, outside.project, registry);
                scene.map(Fact::Scene).ok().or(before.cloned()).unwrap_or(Fact::Missing)
            }
            Question::ScenePath(name) => Fact::of(outside.project.find(FileKind::Scene, name).map(Value::from)),
            Question::Formula(formula) => Fact::of(calculate(outside.project, formula)),
            Question::HasSound(path) => Fact::Value(outside.project.has_sound(path).into()),
            Question::Bindings => Fact::Bindings(Arc::new(registry.bindings(&outside.project.manifest()))),
            Question::MusicStart => Fact::Value(self.music_start.map_or(Value::Empty, |start| start.seconds().into())),
            Question::Table(name) => {
                let made =
                    midi_table(outside.project, name, before).or_else(|| tune_table(outside.project, name, before));
                made.unwrap_or_else(|| table(outside.project, name, before))
            }
            Question::Text(path) => text(outside.project, path),
            Question::SilentSound(path) => match outside.project.tune_length(path) {
                Some(length) => Fact::Sound(SoundStatus { availability: Availability::READY, length }),
                None => self.answer(&Question::Sound(path.clone()), before, outside, registry),
            },
            // It is decoded again only once a component wants it, which then sees it loading.
            Question::Sound(path) | Question::Source { path, .. }
                if before.is_some() && outside.project.has_set_aside(path) =>
            {
                sound(Media::Loading, beatwright_audio::Sound::length)
            }
            Question::Sound(path) => sound(outside.sound(path), beatwright_audio::Sound::length),
            Question::Source { path, is_silent } => match outside.project.tune_length(path).filter(|_| *is_silent) {
                Some(length) => Fact::Sound(SoundStatus { availability: Availability::READY, length }),
                None => sound(outside.project.source(path), beatwright_project::Source::length),
            },
            Question::Image(path) => look(outside.project, path, "an image", |look| look.size().map(Value::from)),
            Question::Font(path) => {
                look(outside.project, path, "a font", |look| matches!(look, Look::Font(_)).then_some(true.into()))
            }
            Question::Tempo { song, chart } => {
                // A WAV may say its tempo. Decoding it inline raises no revision, so that has to come first.
                let is_whole_wav = song.to_ascii_lowercase().ends_with(".wav") && !outside.project.may_stream(song);
                if is_whole_wav && !outside.project.has_set_aside(song) && outside.project.tempo(song, "").is_none() {
                    outside.project.sound(song);
                }
                let chart = outside.project.find(FileKind::Table, chart).unwrap_or("");
                outside.project.tempo(song, chart).map_or(Fact::Missing, |tempo| Fact::Tempo(Arc::new(tempo)))
            }
            // The game's own jobs answer that, as they finish.
            Question::Job(..) => before.cloned().unwrap_or(Fact::Missing),
            Question::Saved(key) => Fact::Value(outside.saves.get(key)),
            Question::Setting(setting) => Fact::Value(outside.saves.setting(*setting).into()),
        }
    }
}

fn sound<T>(media: Media<T>, length: fn(&T) -> beatwright_time::Micros) -> Fact {
    let without_length = |availability| SoundStatus { availability, ..SoundStatus::default() };
    Fact::Sound(match media {
        Media::Missing => without_length(Availability::MISSING),
        Media::Loading => without_length(Availability::LOADING),
        Media::Broken(_) => without_length(Availability::BROKEN),
        Media::Ready(sound) => SoundStatus { availability: Availability::READY, length: length(&sound) },
    })
}

/// Empty while it is loading, and text if it cannot be had.
fn look(project: &mut Project, path: &str, wanted: &str, describe: fn(&Look) -> Option<Value>) -> Fact {
    Fact::Value(match project.look(path) {
        Media::Missing => format!("{path} is not in the project").into(),
        Media::Loading => Value::Empty,
        Media::Broken(_) => format!("{path} cannot be shown").into(),
        Media::Ready(look) => describe(&look).unwrap_or_else(|| format!("{path} is not {wanted}").into()),
    })
}

fn text(project: &mut Project, path: &str) -> Fact {
    match project.text(path) {
        Ok(text) => Fact::Text(handle(&text).0, text.into()),
        Err(_) if project.document(path).is_some() => Fact::Broken,
        Err(_) => Fact::Missing,
    }
}

fn table(project: &Project, name: &str, before: Option<&Fact>) -> Fact {
    let path = match project.find(FileKind::Table, name) {
        Ok(path) => path,
        Err(cause) => return Fact::Fault(cause),
    };
    let Some(sheet) = project.document(path).and_then(|document| document.sheet()) else { return Fact::Broken };
    Fact::Table(match before {
        Some(Fact::Table(data)) if data.is_of(sheet) => Arc::clone(data),
        Some(Fact::Table(data)) => Arc::new(TableData::new(path, sheet, Some(data))),
        _ => Arc::new(TableData::new(path, sheet, None)),
    })
}
