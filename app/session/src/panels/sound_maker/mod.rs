//! The Sound Maker panel: one tune's recipe as controls, heard as it changes.

mod charting;
mod editing;
mod exporting;
mod listening;
mod opening;
mod rendering;

use std::collections::BTreeSet;
use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_project::{Document, FileKind};
use beatwright_synth::{Part, Setting, Tune};

pub use self::charting::TuneChart;
pub use self::rendering::Rendered;
use super::{Properties, lines};
use crate::{Commands, Workspace};

/// The panel's state.
#[derive(Default)]
pub struct State {
    /// The tune's path, which is empty until one has been opened.
    pub path: String,
    /// The tune as its file last read, unless that is gone.
    pub tune: Option<Arc<Tune>>,
    /// The name of the part whose settings are on show, in place of the tune's.
    pub part: Option<String>,
    /// The names of the parts that are heard alone. Unlike muting, that is no part of the recipe.
    pub solo: BTreeSet<String>,
    /// The beat that is being heard, or from which playing starts.
    pub playhead: f64,
    /// What was last done that shows nowhere else.
    pub message: String,
    /// The recipe that the tune was read from.
    text: String,
    written_keys: Vec<String>,
    renderer: rendering::Renderer,
    export: Option<beatwright_project::Promise<crate::FileOffered>>,
    ear: listening::Ear,
}

impl State {
    /// Whether a sound is being made, to hear or to export.
    pub fn is_busy(&self) -> bool {
        self.renderer.is_busy() || self.export.is_some()
    }

    /// The latest sound. It lags behind [`Self::tune`] while the next is being made.
    pub fn rendered(&self) -> Option<&Rendered> {
        self.renderer.whole.as_ref()
    }

    /// The parts that have notes, each with its position in the tune. Drums come last.
    pub fn parts(&self) -> Vec<(usize, &Part)> {
        let Some(tune) = &self.tune else { return Vec::new() };
        let playing: BTreeSet<usize> = tune.notes().iter().map(|note| note.part).collect();
        let mut parts: Vec<_> = playing.into_iter().map(|index| (index, &tune.parts()[index])).collect();
        // A written tune lists the parts that have settings first, so its rows would jump as they are edited.
        if !tune.is_composed() {
            parts.sort_by_key(|(_, part)| (part.instrument.is_drum(), &part.name));
        }
        parts
    }

    /// The settings on show, each with its value and whether that is written in the recipe rather than a default.
    pub fn settings(&self) -> Vec<(Setting, Value, bool)> {
        let Some(tune) = &self.tune else { return Vec::new() };
        let part = tune.parts().iter().find(|part| Some(&part.name) == self.part.as_ref());
        let is_written = |setting: &Setting| self.written_keys.iter().any(|key| key == setting.key);
        let settings = part.map_or_else(|| tune.settings(), Part::settings);
        settings.into_iter().map(|(setting, value)| (setting, value, is_written(&setting))).collect()
    }

    /// Its kind and its length, in words.
    pub fn summary(&self) -> String {
        let Some(tune) = &self.tune else { return String::new() };
        let (seconds, map) = (tune.length().seconds(), tune.tempo_map());
        if tune.is_effect() {
            return format!("{seconds:.2} s");
        }
        let (bars, whole) = (map.bar_at(beats_of(tune) + 0.5).bar, seconds.round() as u64);
        format!("{bars} bars, {}:{:02}", whole / 60, whole % 60)
    }

    fn tune(&self) -> Result<&Arc<Tune>, String> {
        self.tune.as_ref().ok_or_else(|| "no tune is open".into())
    }

    /// Whether its tune is the very one that a document holds, and not merely one that is alike.
    fn is_from(&self, document: &Document) -> bool {
        self.tune.as_ref().zip(document.tune()).is_some_and(|(known, held)| Arc::ptr_eq(known, held))
    }

    fn select(&mut self, part: Option<String>) {
        self.written_keys = beatwright_synth::written_keys(&self.text, part.as_deref());
        self.part = part;
    }
}

/// How many beats it lasts.
pub fn beats_of(tune: &Tune) -> f64 {
    tune.tempo_map().beats_at(beatwright_time::SongTime(tune.length()))
}

impl Workspace {
    /// The Sound Maker panel.
    pub fn sound_maker(&self) -> &State {
        &self.sound_maker
    }

    /// The paths of the project's tunes.
    pub fn tunes(&self) -> impl Iterator<Item = &str> + Clone {
        self.project.paths(|kind| kind == FileKind::Tune)
    }

    /// Keeps a tune open while its file is renamed or moved.
    pub(crate) fn sound_maker_moved(&mut self, from: &str, to: &str) {
        if self.sound_maker.path == from {
            self.sound_maker.path = to.into();
        }
    }

    pub(crate) fn follow_sound_maker(&mut self) {
        let (document, maker) = (self.project.document(&self.sound_maker.path), &mut self.sound_maker);
        if document.map_or(maker.tune.is_some(), |document| !maker.is_from(document)) {
            maker.tune = document.and_then(Document::tune).cloned();
            maker.text = document.map_or("", Document::text).into();
            let names: BTreeSet<String> = maker.parts().into_iter().map(|(_, part)| part.name.clone()).collect();
            maker.solo.retain(|name| names.contains(name));
            maker.select(maker.part.clone().filter(|name| names.contains(name)));
        }
        self.follow_rendering();
        self.follow_export();
    }

    fn follow_rendering(&mut self) {
        let maker = &mut self.sound_maker;
        let playing = maker.is_playing().then_some(maker.playhead);
        match &maker.tune {
            Some(tune) => maker.renderer.follow(&self.project, tune, &maker.solo, playing),
            None => maker.renderer = rendering::Renderer::default(),
        }
    }
}

fn has_tune(workspace: &Workspace) -> bool {
    workspace.sound_maker.tune.is_some()
}

fn has_music(workspace: &Workspace) -> bool {
    workspace.sound_maker.tune.as_ref().is_some_and(|tune| !tune.is_effect())
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let maker = &workspace.sound_maker;
    let setting = |(setting, value, _): (Setting, Value, bool)| format!("{} = {value}", setting.key);
    let part = |(_, part): (usize, &Part)| {
        let marks = [(part.muted, ", muted"), (maker.solo.contains(&part.name), ", solo")];
        let marks: String = marks.iter().filter(|(on, _)| *on).map(|(_, mark)| *mark).collect();
        format!("{}: {}{marks}", part.name, part.instrument)
    };
    let sections = maker.tune.iter().flat_map(|tune| tune.sections());
    vec![
        ("Tune", if maker.tune.is_some() { maker.path.as_str() } else { "" }.into()),
        ("Summary", maker.summary().into()),
        ("Part", maker.part.clone().unwrap_or_default().into()),
        ("Settings", lines(maker.settings().into_iter().map(setting))),
        ("Parts", lines(maker.parts().into_iter().map(part))),
        ("Sections", lines(sections.map(|section| format!("beat {}: {}", section.beat, section.name)))),
        ("State", if maker.is_playing() { "Playing" } else { "Stopped" }.into()),
        ("Playhead", maker.playhead.into()),
        ("Busy", maker.is_busy().into()),
        ("Chart", format!("{:?}", workspace.tune_chart()).into()),
        ("Message", maker.message.as_str().into()),
    ]
}

pub(super) fn add_commands(commands: &mut Commands) {
    opening::add_commands(commands);
    listening::add_commands(commands);
    editing::add_commands(commands);
    charting::add_commands(commands);
    exporting::add_commands(commands);
}
