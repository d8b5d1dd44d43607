//! Everything that a game reads from outside itself, as questions and answers.
//!
//! A game keeps the answers that it has had on a shelf and reads only those, so what it knew at each step is plain data.
//! That is what lets a rewind or a replay come out the same after the files have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_plugin::{ACCENT_CLICK, Availability, CLICK, SoundStatus, Tempo, Value, vec2};
use beatwright_project::{FileKind, Media, PlayerSetting, Project, SaveData, Scene};
use serde::{Deserialize, Serialize};

use crate::table_data::TableData;
use crate::{Bindings, Override, Registry};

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
    Scene,
    Bindings,
    MusicStart,
    Table(String),
    Sound(String),
    Image(String),
    Tempo { song: String, chart: String },
    Saved(String),
    Setting(PlayerSetting),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fact {
    Missing,
    Broken,
    Scene(Arc<Scene>),
    Bindings(Arc<Bindings>),
    Table(Arc<TableData>),
    Sound(SoundStatus),
    Tempo(Arc<Tempo>),
    Value(Value),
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
    /// Settings that differ from the scene's.
    pub overrides: Vec<Override>,
    /// A chart to play in place of the scene's own.
    pub chart: Option<crate::OtherChart>,
    /// Where music starts, to try a passage without playing up to it.
    pub music_start: Option<beatwright_time::SongTime>,
}

impl Setup {
    /// The scene with its overrides, or why there is none.
    pub fn scene(&self, project: &Project, registry: &Registry) -> Result<Arc<Scene>, beatwright_project::Problem> {
        let mut scene = match (project.scene(&self.scene), &self.chart) {
            (Err(_), Some(_)) => Arc::default(),
            (scene, _) => Arc::clone(scene?),
        };
        if let Some(chart) = &self.chart {
            chart.apply(Arc::make_mut(&mut scene), registry);
        }
        for change in &self.overrides {
            let applied = change.apply(Arc::make_mut(&mut scene), registry);
            applied.map_err(|cause| beatwright_project::Problem::error("", 0, cause))?;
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
            Question::Scene => {
                self.scene(outside.project, registry).map(Fact::Scene).ok().or(before.cloned()).unwrap_or(Fact::Missing)
            }
            Question::Bindings => Fact::Bindings(Arc::new(registry.bindings(&outside.project.manifest()))),
            Question::MusicStart => Fact::Value(self.music_start.map_or(Value::Empty, |start| start.seconds().into())),
            Question::Table(name) => table(outside.project, name, before),
            Question::Sound(path) => {
                let without_length = |availability| SoundStatus { availability, ..SoundStatus::default() };
                Fact::Sound(match outside.sound(path) {
                    Media::Missing => without_length(Availability::MISSING),
                    Media::Loading => without_length(Availability::LOADING),
                    Media::Broken(_) => without_length(Availability::BROKEN),
                    Media::Ready(sound) => SoundStatus { availability: Availability::READY, length: sound.length() },
                })
            }
            Question::Image(path) => Fact::Value(match outside.project.image(path) {
                Media::Missing => format!("{path} is not in the project").into(),
                Media::Loading => Value::Empty,
                Media::Broken(_) => format!("{path} cannot be shown").into(),
                Media::Ready(image) => vec2(image.width() as f32, image.height() as f32).into(),
            }),
            Question::Tempo { song, chart } => {
                let chart = outside.project.find(FileKind::Table, chart).unwrap_or("");
                outside.project.tempo(song, chart).map_or(Fact::Missing, |tempo| Fact::Tempo(Arc::new(tempo)))
            }
            Question::Saved(key) => Fact::Value(outside.saves.get(key)),
            Question::Setting(setting) => Fact::Value(outside.saves.setting(*setting).into()),
        }
    }
}

fn table(project: &Project, name: &str, before: Option<&Fact>) -> Fact {
    let Ok(path) = project.find(FileKind::Table, name) else { return Fact::Missing };
    let Some(sheet) = project.document(path).and_then(|document| document.sheet()) else { return Fact::Broken };
    Fact::Table(match before {
        Some(Fact::Table(data)) if data.is_of(sheet) => Arc::clone(data),
        Some(Fact::Table(data)) => Arc::new(TableData::new(path, sheet, data.revision + 1)),
        _ => Arc::new(TableData::new(path, sheet, 1)),
    })
}
