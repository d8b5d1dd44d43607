//! The sounds, images and tempo maps of a project.

use std::sync::Arc;

use beatwright_audio::Sound;
use beatwright_plugin::Tempo;
use image::RgbaImage;

use super::Project;
use crate::media::Decode;
use crate::{FileKind, Media};

/// The widest and tallest image, which every graphics driver takes.
const LARGEST_IMAGE: u32 = 8192;

impl Project {
    /// A recording or a tune. The first call starts decoding it.
    pub fn sound(&mut self, path: &str) -> Media<Sound> {
        if self.paths.contains(path) && self.sounds.get(path).is_none() {
            self.load_sound(path);
        }
        self.sounds.get(path).unwrap_or(Media::Missing)
    }

    /// An image. The first call starts decoding it.
    pub fn image(&mut self, path: &str) -> Media<RgbaImage> {
        if self.paths.contains(path) && self.images.get(path).is_none() {
            self.load_image(path);
        }
        self.images.get(path).unwrap_or(Media::Missing)
    }

    /// An image that has been asked for and is ready.
    pub fn loaded_image(&self, path: &str) -> Option<Arc<RgbaImage>> {
        if let Some(Media::Ready(image)) = self.images.get(path) { Some(image) } else { None }
    }

    /// The first that exists of: the tempo map beside the chart, the one beside the song, and what the song itself
    /// says. Either path may be empty.
    pub fn tempo(&self, song: &str, chart: &str) -> Option<Tempo> {
        let beside = |path: &str| {
            let source = format!("{}.tempo", path.rsplit_once('.')?.0);
            Some(Tempo { map: self.document(&source)?.tempo.clone()?, source })
        };
        let own = || Some(Tempo { map: self.document(song)?.tune()?.tempo_map(), source: song.into() });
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
            self.load_image(path);
            self.revision += 1;
        }
    }

    fn load_sound(&mut self, path: &str) {
        let decode: Decode<Sound> = match self.document(path).filter(|_| FileKind::of(path) == FileKind::Tune) {
            None => self.decoding(path, |bytes| beatwright_audio::decode(bytes).map_err(|error| error.to_string())),
            Some(document) => {
                let tune = document.tune().cloned().ok_or("it cannot be played until the recipe is fixed");
                Box::new(move || Ok(Sound::new(beatwright_synth::RATE, tune?.render())))
            }
        };
        self.sounds.load(path, &*self.writer.jobs, decode);
    }

    fn load_image(&mut self, path: &str) {
        let decode = self.decoding(path, |bytes| {
            let image =
                image::load_from_memory(&bytes).map_err(|error| format!("it cannot be read as an image: {error}"))?;
            match image.width().max(image.height()) {
                ..=LARGEST_IMAGE => Ok(image.into_rgba8()),
                side => Err(format!("it is {side} pixels across, and the most is {LARGEST_IMAGE}")),
            }
        });
        self.images.load(path, &*self.writer.jobs, decode);
    }

    fn decoding<T: 'static>(&self, path: &str, decode: fn(Vec<u8>) -> Result<T, String>) -> Decode<T> {
        let (files, path) = (Arc::clone(&self.writer.files), path.to_owned());
        Box::new(move || decode(files.read(&path).map_err(|error| format!("it cannot be read: {error}"))?))
    }
}
