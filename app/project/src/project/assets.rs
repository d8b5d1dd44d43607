//! The sounds, images, fonts and tempo maps of a project.

use std::sync::Arc;

use beatwright_audio::Sound;
use beatwright_plugin::Tempo;
use image::RgbaImage;

use super::Project;
use crate::media::Decode;
use crate::{Document, FileKind, Look, Media};

impl Project {
    /// A recording or a tune. The first call starts decoding it.
    pub fn sound(&mut self, path: &str) -> Media<Sound> {
        if self.paths.contains(path) && self.sounds.get(path).is_none() {
            self.load_sound(path);
        }
        self.sounds.get(path).unwrap_or(Media::Missing)
    }

    /// An image or a font. The first call starts decoding it.
    pub fn look(&mut self, path: &str) -> Media<Look> {
        if self.paths.contains(path) && self.images.get(path).is_none() {
            self.load_look(path);
        }
        self.images.get(path).unwrap_or(Media::Missing)
    }

    /// An image or a font that has been asked for and is ready.
    pub fn loaded_look(&self, path: &str) -> Option<Arc<Look>> {
        if let Some(Media::Ready(look)) = self.images.get(path) { Some(look) } else { None }
    }

    /// An image's pixels, or a small picture of an SVG. The first call starts decoding it.
    pub fn image(&mut self, path: &str) -> Media<RgbaImage> {
        match self.look(path) {
            Media::Missing => Media::Missing,
            Media::Loading => Media::Loading,
            Media::Broken(cause) => Media::Broken(cause),
            Media::Ready(look) => look.pixels().map_or_else(|| Media::Broken("it is a font".into()), Media::Ready),
        }
    }

    /// What [`Self::image`] gives, if that has been asked for and is ready.
    pub fn loaded_image(&self, path: &str) -> Option<Arc<RgbaImage>> {
        self.loaded_look(path)?.pixels()
    }

    /// How long a tune plays, by its recipe alone.
    pub fn tune_length(&self, path: &str) -> Option<beatwright_time::Micros> {
        Some(self.document(path)?.tune()?.length())
    }

    /// Whether there is a recording or a tune at a path.
    pub fn has_sound(&self, path: &str) -> bool {
        self.paths.contains(path) && FileKind::of(path).is_sound()
    }

    /// The first that exists of: the tempo map beside the chart, the one beside the song, and what the song itself
    /// says, which a recording does once it has been decoded. Either path may be empty.
    pub fn tempo(&self, song: &str, chart: &str) -> Option<Tempo> {
        let beside = |path: &str| {
            let source = format!("{}.tempo", path.rsplit_once('.')?.0);
            Some(Tempo { map: self.document(&source)?.tempo.clone()?, source })
        };
        let recorded = || if let Media::Ready(sound) = self.sounds.get(song)? { sound.tempo().cloned() } else { None };
        let written = self.document(song).and_then(Document::tune).filter(|tune| !tune.is_effect());
        let own = || Some(Tempo { map: written.map(|tune| tune.tempo_map()).or_else(recorded)?, source: song.into() });
        beside(chart).or_else(|| beside(song)).or_else(own)
    }

    /// Decodes a changed file again if it is in use.
    pub(super) fn reload_media(&mut self, path: &str) {
        if !self.paths.contains(path) {
            self.sounds.forget(path);
            self.images.forget(path);
        }
        if self.sounds.get(path).is_some() {
            self.load_sound(path);
            self.revision += 1;
        }
        if self.images.get(path).is_some() {
            self.load_look(path);
            self.revision += 1;
        }
    }

    fn load_sound(&mut self, path: &str) {
        let decode: Decode<Sound> = match self.document(path).filter(|_| FileKind::of(path) == FileKind::Tune) {
            None => self.decoding(path, |bytes| {
                let tempo = beatwright_synth::tempo_in_wav(&bytes);
                beatwright_audio::decode(bytes).map(|sound| sound.with_tempo(tempo)).map_err(|error| error.to_string())
            }),
            Some(document) => {
                let tune = document.tune().cloned().ok_or("it cannot be played until the recipe is fixed");
                Box::new(move || Ok(Sound::new(beatwright_synth::RATE, tune?.render())))
            }
        };
        self.sounds.load(path, &*self.writer.jobs, decode);
    }

    fn load_look(&mut self, path: &str) {
        let decode = self.decoding(path, Look::decoder_for(path));
        self.images.load(path, &*self.writer.jobs, decode);
    }

    fn decoding<T: 'static>(&self, path: &str, decode: fn(Vec<u8>) -> Result<T, String>) -> Decode<T> {
        let (files, path) = (Arc::clone(&self.writer.files), path.to_owned());
        Box::new(move || {
            let bytes = files.read(&path).map_err(|error| format!("it cannot be read: {error}"))?;
            crate::check_fetched(&bytes)?;
            decode(bytes)
        })
    }
}
