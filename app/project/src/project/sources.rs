//! Sounds for voices that components steer: long recordings as streams, and the stems of tunes.

use std::io::{Read, Seek};
use std::sync::Arc;

use beatwright_audio::{Sound, Stream};
use beatwright_plugin::{LONGEST_UNSTREAMED, STEM_SEPARATOR};
use beatwright_synth::{Stem, Tune};

use super::Project;
use crate::media::Decode;
use crate::{FileKind, Media};

/// What a steered voice plays.
pub enum Source {
    /// All of it is in memory.
    Whole(Arc<Sound>),
    /// It stays in its file.
    Stream(Arc<Stream>),
}

impl Source {
    /// How long it plays.
    pub fn length(&self) -> beatwright_time::Micros {
        match self {
            Self::Whole(sound) => sound.length(),
            Self::Stream(stream) => stream.length(),
        }
    }
}

/// The file that a sound's path names, and the stems that follow it if that is a tune.
pub(super) fn file_and_stems(path: &str) -> (&str, &str) {
    let split = path.rsplit_once(STEM_SEPARATOR).filter(|(file, _)| FileKind::of(file) == FileKind::Tune);
    split.unwrap_or((path, ""))
}

/// The parts of a tune that some names, with `+` between them, stand for.
pub(super) fn stem_of(tune: &Tune, names: &str) -> Result<Stem, String> {
    let (stems, mut parts) = (tune.stems(), Vec::new());
    for name in names.split('+').map(str::trim) {
        let of_stem = stems.iter().find(|stem| stem.name == name).map(|stem| stem.parts.clone());
        let of_part = || Some(vec![tune.parts().iter().position(|part| part.name == name)?]);
        parts.extend(of_stem.or_else(of_part).ok_or_else(|| {
            let known = Vec::from_iter(stems.iter().map(|stem| stem.name.as_str())).join(", ");
            format!("it has no stem \"{name}\"; its stems are {known}")
        })?);
    }
    Ok(Stem { name: names.into(), parts })
}

impl Project {
    /// As [`Self::sound`], but a long recording is only opened.
    pub fn source(&mut self, path: &str) -> Media<Source> {
        if FileKind::of(path) == FileKind::Recording && self.paths.contains(path) {
            if self.streams.get(path).is_none() {
                self.open_stream(path);
            }
            match self.streams.get(path) {
                Some(Media::Ready(stream)) if stream.length() <= LONGEST_UNSTREAMED => {}
                Some(stream) => return stream.map(Source::Stream),
                None => {}
            }
        }
        self.sound(path).map(Source::Whole)
    }

    /// How long a tune plays, or a recording that has been asked for as a source and has been opened.
    pub fn known_length(&self, path: &str) -> Option<beatwright_time::Micros> {
        let opened = || if let Media::Ready(stream) = self.streams.get(path)? { Some(stream.length()) } else { None };
        self.tune_length(path).or_else(opened)
    }

    /// Whether a recording has been asked for as a source, and is not known to be short.
    pub fn may_stream(&self, path: &str) -> bool {
        let is_short = |stream: &Media<Stream>| matches!(stream, Media::Ready(it) if it.length() <= LONGEST_UNSTREAMED);
        self.streams.get(path).is_some_and(|stream| !is_short(&stream))
    }

    pub(super) fn open_stream(&mut self, path: &str) {
        const LONGEST_POINTER: u64 = 1024;
        let (files, name) = (Arc::clone(&self.writer.files), path.to_owned());
        let open: Decode<Stream> = Box::new(move || {
            let unreadable = |error| format!("it cannot be read: {error}");
            let (mut file, mut start) = (files.open(&name).map_err(unreadable)?, Vec::new());
            file.by_ref()
                .take(LONGEST_POINTER)
                .read_to_end(&mut start)
                .and_then(|_| file.rewind())
                .map_err(unreadable)?;
            crate::check_fetched(&start)?;
            let tempo = beatwright_synth::tempo_in_wav(file);
            Stream::open(Box::new(move || files.open(&name)), tempo).map_err(|error| error.to_string())
        });
        self.streams.load(path, &*self.writer.jobs, open);
    }
}
