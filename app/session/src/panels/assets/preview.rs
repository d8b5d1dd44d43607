//! What is shown and heard of the selected file.

use std::sync::{Arc, OnceLock};

use beatwright_audio::{Audition, Output, Passage, Sound};
use beatwright_plugin::Value;
use beatwright_project::{FileKind, Media};
use beatwright_time::SongTime;

use crate::command::Outcome;
use crate::{Call, Workspace};

/// How many stretches a waveform is cut into.
const PEAKS: usize = 512;

/// The selected sound.
pub struct SoundPreview {
    /// Its samples.
    pub sound: Arc<Sound>,
    /// How far it has been heard, from 0 to 1, while it plays.
    pub progress: Option<f32>,
    peaks: Arc<OnceLock<Vec<f32>>>,
}

impl SoundPreview {
    /// The highest level in each of some equal stretches, once a job has found them.
    pub fn peaks(&self) -> Option<&[f32]> {
        self.peaks.get().map(Vec::as_slice)
    }
}

#[derive(Default)]
pub(super) struct State {
    sound: Option<SoundPreview>,
    /// The share of the sound to start from, until it has started.
    wanted: Option<f64>,
    playing: Option<Audition>,
}

fn peaks(sound: &Sound) -> Vec<f32> {
    let stretches = sound.frames().chunks(sound.frames().len().div_ceil(PEAKS).max(1));
    stretches.map(|frames| frames.as_flattened().iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()))).collect()
}

fn counted(count: usize, one: &str, several: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { several })
}

impl Workspace {
    /// The selected sound, once it is decoded.
    pub fn sound_preview(&self) -> Option<&SoundPreview> {
        self.assets.preview.sound.as_ref()
    }

    /// Whether the selected sound is playing, or about to.
    pub fn is_previewing(&self) -> bool {
        self.assets.preview.wanted.is_some() || self.sound_preview().is_some_and(|sound| sound.progress.is_some())
    }

    /// A few lines about a file or a folder.
    pub fn summary_of(&self, path: &str) -> Vec<String> {
        let document = self.project.document(path);
        let mut lines = Vec::from_iter(document.and_then(|document| document.fault()).map(ToString::to_string));
        if !self.is_file(path) {
            lines.push(counted(self.files_at(path).len(), "file", "files"));
        } else if let Some(scene) = document.and_then(|document| document.scene()) {
            const MOST_NAMED: usize = 8;
            let depth = (FileKind::of(path) == FileKind::Prefab).then_some(0);
            let tops = scene.entities.iter().filter(|entity| entity.parent == depth).map(|entity| entity.name.as_str());
            let names: Vec<_> =
                tops.clone().take(MOST_NAMED).chain(tops.skip(MOST_NAMED).take(1).map(|_| "…")).collect();
            lines.extend([counted(scene.entities.len(), "entity", "entities"), names.join(", ")]);
            lines.extend((self.first_scene() == Some(path)).then(|| "The game starts here".into()));
        } else if let Some(table) = document.and_then(|document| document.sheet()).map(|sheet| sheet.table()) {
            let is_chart = self.registry.player_of(&self.project, path).is_some();
            lines.push(if is_chart {
                counted(table.row_count(), "note", "notes")
            } else {
                counted(table.row_count(), "row", "rows")
            });
            lines.push(table.columns().iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(", "));
        } else if let Some(image) = self.project.loaded_image(path) {
            lines.push(format!("{} × {} pixels", image.width(), image.height()));
        } else if let Some(preview) = self.sound_preview().filter(|_| self.selected_asset() == Some(path)) {
            let tempo = self
                .project
                .tempo(path, "")
                .and_then(|tempo| tempo.map.changes().first()?.tempo)
                .map(|tempo| format!(", {tempo} BPM"));
            lines.push(format!("{:.2} s{}", preview.sound.length().seconds(), tempo.unwrap_or_default()));
            lines.extend(
                self.chart_of_song(path).map(|(chart, notes)| format!("{chart}, {}", counted(notes, "note", "notes"))),
            );
        }
        lines.extend(
            self.problems()
                .iter()
                .find(|problem| problem.file == path && document.is_none())
                .map(|problem| problem.text.clone()),
        );
        lines.retain(|line| !line.is_empty());
        lines
    }

    pub(crate) fn follow_asset_preview(&mut self) {
        let path = self.selected_asset().unwrap_or_default().to_owned();
        if FileKind::of(&path) == FileKind::Image {
            self.project.image(&path);
        }
        let media = if FileKind::of(&path).is_sound() { self.project.sound(&path) } else { Media::Missing };
        let preview = &mut self.assets.preview;
        match media {
            Media::Ready(sound) if preview.sound.as_ref().is_some_and(|known| Arc::ptr_eq(&known.sound, &sound)) => {}
            Media::Ready(sound) => {
                let result = Arc::new(OnceLock::new());
                preview.sound =
                    Some(SoundPreview { sound: Arc::clone(&sound), progress: None, peaks: Arc::clone(&result) });
                self.project.spawn(move || _ = result.get_or_init(|| peaks(&sound)));
            }
            Media::Loading => preview.sound = None,
            Media::Missing | Media::Broken(_) => (preview.sound, preview.wanted) = (None, None),
        }
    }

    pub(crate) fn stop_asset_preview(&mut self) {
        self.assets.preview.wanted = None;
        self.assets.preview.sound.iter_mut().for_each(|sound| sound.progress = None);
    }

    pub(crate) fn advance_asset_preview(&mut self, output: &mut dyn Output) {
        if self.is_running() || self.chart.listening.is_some() {
            self.stop_asset_preview();
        }
        let State { sound, wanted, playing } = &mut self.assets.preview;
        let goes_on = wanted.is_none() && sound.as_ref().is_some_and(|sound| sound.progress.is_some());
        if let Some(ended) = playing.take_if(|_| !goes_on) {
            ended.stop(output);
        }
        let Some(SoundPreview { sound, progress, .. }) = sound.as_mut().filter(|_| output.is_settled()) else { return };
        let length = sound.length().seconds();
        if let Some(share) = wanted.take() {
            let passage = Passage { from: SongTime::from_seconds(share * length), rate: 1.0, looped: None, gain: 1.0 };
            (*playing, *progress) =
                (Some(Audition::start(Some(Arc::clone(sound)), passage, output)), Some(share as f32));
        }
        if let Some(audition) = playing {
            audition.feed(output);
            let reading = output.reading();
            let heard = (audition.position_at(reading.heard).seconds() / length) as f32;
            *progress = progress
                .map(|before| before.max(heard))
                .filter(|share| *share < 1.0 && reading.epoch == audition.epoch());
        }
    }
}

pub(super) fn play(workspace: &mut Workspace, call: &Call) -> Outcome {
    let from = (*call.get("from") != Value::Empty).then(|| call.number("from")).transpose()?;
    if workspace.is_previewing() && from.is_none() {
        workspace.stop_asset_preview();
    } else {
        workspace.stop_listening();
        workspace.stop();
        workspace.assets.preview.wanted = Some(from.unwrap_or(0.0).clamp(0.0, 1.0));
    }
    Ok(())
}
