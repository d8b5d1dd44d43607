//! The sounds, images, fonts and tempo maps of a project.

use std::sync::Arc;

use beatwright_audio::Sound;
use beatwright_plugin::Tempo;
use image::RgbaImage;

use super::Project;
use super::sources::{file_and_stems, stem_of};
use crate::media::Decode;
use crate::{Delivery, Document, FileKind, Look, Media, Problem};

/// Decodes a sound where no job can go, as in a browser's worker. It is given the sound's path and that of its file.
pub type SoundDecoder = fn(&str, &str, Delivery<Sound>);

impl Project {
    /// Has sounds decoded by something other than its jobs.
    pub fn decode_sounds_with(&mut self, decoder: SoundDecoder) {
        self.sound_decoder = Some(decoder);
    }

    /// A recording, a tune, or some stems of a tune. The first call starts decoding it.
    pub fn sound(&mut self, path: &str) -> Media<Sound> {
        if self.paths.contains(file_and_stems(path).0) && self.sounds.get(path).is_none() {
            self.make_room_for(path);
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

    /// Starts decoding an image, and drawing an SVG at its own size, unless that has been done.
    pub fn want_full_image(&mut self, path: &str) {
        if self.paths.contains(path) && self.full_images.get(path).is_none() {
            self.load_full_image(path);
        }
    }

    /// What that has made, if it is ready.
    pub fn loaded_full_image(&self, path: &str) -> Option<Arc<RgbaImage>> {
        if let Some(Media::Ready(image)) = self.full_images.get(path) { Some(image) } else { None }
    }

    /// How long a tune or some of its stems play, by its recipe alone.
    pub fn tune_length(&self, path: &str) -> Option<beatwright_time::Micros> {
        let (file, stems) = file_and_stems(path);
        let tune = self.document(file)?.tune()?;
        (stems.is_empty() || stem_of(tune, stems).is_ok()).then(|| tune.length())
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
        let streamed =
            || if let Media::Ready(stream) = self.streams.get(song)? { stream.tempo().cloned() } else { None };
        let set_aside = || self.spare_songs.tempo(song);
        let written = self.document(song).and_then(Document::tune).filter(|tune| !tune.is_effect());
        let own = || {
            Some(Tempo {
                map: written.map(|tune| tune.tempo_map()).or_else(recorded).or_else(set_aside).or_else(streamed)?,
                source: song.into(),
            })
        };
        beside(chart).or_else(|| beside(song)).or_else(own)
    }

    pub(super) fn sound_problems(&self) -> impl Iterator<Item = Problem> {
        let of_file = |problem: Problem| Problem { file: file_and_stems(&problem.file).0.into(), ..problem };
        // A tune that cannot be read has said why already.
        let is_news = |problem: &Problem| self.document(&problem.file).and_then(Document::fault).is_none();
        let damaged = self
            .streams
            .asked()
            .filter_map(|(path, stream)| Some(Problem::error(path, 1, stream?.fault()?.to_string())));
        let unopened = self.streams.problems().filter(|problem| self.sounds.get(&problem.file).is_none());
        self.sounds.problems().map(of_file).filter(is_news).chain(unopened).chain(damaged)
    }

    /// Decodes a changed file again if it is in use.
    pub(super) fn reload_media(&mut self, path: &str) {
        self.spare_songs.forget(path);
        let sounds = self.sounds.asked().map(|(sound, _)| sound).filter(|sound| file_and_stems(sound).0 == path);
        let sounds: Vec<_> = sounds.map(str::to_owned).collect();
        if !self.paths.contains(path) {
            sounds.iter().for_each(|sound| self.sounds.forget(sound));
            self.streams.forget(path);
            self.full_images.forget(path);
            return self.images.forget(path);
        }
        for sound in &sounds {
            self.load_sound(sound);
            self.revision += 1;
        }
        if self.streams.get(path).is_some() {
            self.open_stream(path);
            self.revision += 1;
        }
        if self.images.get(path).is_some() {
            self.load_look(path);
            self.revision += 1;
        }
        if self.full_images.get(path).is_some() {
            self.load_full_image(path);
            self.revision += 1;
        }
        // Nothing is kept of one here, but a game may be reading its notes.
        self.revision += u64::from(FileKind::is_midi(path));
    }

    fn load_sound(&mut self, path: &str) {
        let (file, stems) = file_and_stems(path);
        if let Some(decoder) = self.sound_decoder {
            return decoder(path, file, self.sounds.expect(path));
        }
        let decode: Decode<Sound> = match self.document(file).filter(|_| FileKind::of(file) == FileKind::Tune) {
            None => self.decoding(path, |bytes| {
                let tempo = beatwright_synth::tempo_in_wav(std::io::Cursor::new(&bytes));
                beatwright_audio::decode(bytes).map(|sound| sound.with_tempo(tempo)).map_err(|error| error.to_string())
            }),
            Some(document) => {
                let tune = document.tune().cloned().ok_or("it cannot be played until the recipe is fixed");
                let stems = stems.to_owned();
                Box::new(move || {
                    let tune = tune?;
                    let frames = match stems.as_str() {
                        "" => tune.render(),
                        names => tune.render_stems(&[stem_of(&tune, names)?]).next().unwrap_or_default(),
                    };
                    Ok(Sound::new(beatwright_synth::RATE, frames))
                })
            }
        };
        self.sounds.load(path, &*self.writer.jobs, decode);
    }

    fn load_look(&mut self, path: &str) {
        let decode = self.decoding(path, Look::decoder_for(path));
        self.images.load(path, &*self.writer.jobs, decode);
    }

    fn load_full_image(&mut self, path: &str) {
        let decode = self.decoding(path, Look::decoder_for(path));
        self.full_images.load(path, &*self.writer.jobs, Box::new(|| decode()?.into_full_image()));
    }

    fn decoding<T: 'static>(&self, path: &str, decode: fn(Vec<u8>) -> Result<T, String>) -> Decode<T> {
        let (files, path) = (Arc::clone(&self.writer.files), path.to_owned());
        Box::new(move || {
            let bytes = crate::read_limited(&*files, &path).map_err(|error| format!("it cannot be read: {error}"))?;
            crate::check_fetched(&bytes)?;
            decode(bytes)
        })
    }
}
