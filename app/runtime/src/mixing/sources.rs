//! The sounds and streams that a game's tracks play, as an output holds them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use beatwright_audio::{Laps, Output, Sound, SoundId, Stream};
use beatwright_project::{Media, Project, Source};
use beatwright_time::{GameTime, Micros};

use super::pages::Pages;
use crate::sound::Track;

/// The mixer may still be fading out a track of a sound that the game has no more use for.
const LINGER: Micros = Micros::from_millis(1000);

enum Form {
    Whole(Arc<Sound>),
    Paged(Pages),
}

pub(super) struct Held {
    /// A changed file gets another, so that the old sound can fade out under the new.
    pub id: SoundId,
    form: Form,
    last_used: GameTime,
}

impl Held {
    pub fn streamed_frames(&self) -> Option<u64> {
        if let Form::Paged(pages) = &self.form { Some(pages.stream.frames()) } else { None }
    }

    /// The sound's own frames that a track plays during some time.
    fn frames(&self, track: &Track, during: Range<GameTime>) -> impl Iterator<Item = Range<usize>> + use<> {
        let (frames, rate) = match &self.form {
            Form::Whole(sound) => (sound.frames().len() as u64, sound.rate()),
            Form::Paged(pages) => (pages.stream.frames(), pages.stream.rate()),
        };
        let frame_at = |moment: GameTime| track.position_at(moment.max(track.starts)).0.frames(rate);
        let runs = Laps::new(frames, rate, track.lap, track.laps).runs(frame_at(during.start)..frame_at(during.end));
        runs.map(|(_, frames)| frames)
    }

    /// Asks for the pages that a track plays during some time, and says whether they are all there.
    pub fn want(&mut self, track: &Track, during: Range<GameTime>) -> bool {
        let wanted = self.frames(track, during).flat_map(Stream::pages_of).map(|(page, _)| page);
        let Form::Paged(pages) = &mut self.form else { return true };
        let asked = pages.wanted.len();
        pages.wanted.extend(wanted);
        pages.wanted[asked..].iter().all(|&page| pages.get(page).is_some())
    }

    /// The greatest sample that a track plays during some time, before its envelope.
    pub fn peak(&self, track: &Track, during: Range<GameTime>) -> f32 {
        let peak = |sound: Option<&Sound>, frames: Range<usize>| {
            let samples = sound.and_then(|sound| sound.frames().get(frames)).unwrap_or_default().as_flattened();
            samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()))
        };
        let peak_of = |frames| match &self.form {
            Form::Whole(sound) => peak(Some(sound), frames),
            Form::Paged(pages) => {
                Stream::pages_of(frames).map(|(page, within)| peak(pages.get(page), within)).fold(0.0, f32::max)
            }
        };
        self.frames(track, during).map(peak_of).fold(0.0, f32::max)
    }

    fn is(&self, source: &Source) -> bool {
        match (&self.form, source) {
            (Form::Whole(held), Source::Whole(sound)) => Arc::ptr_eq(held, sound),
            (Form::Paged(pages), Source::Stream(stream)) => Arc::ptr_eq(&pages.stream, stream),
            _ => false,
        }
    }

    fn unload(self, output: &mut dyn Output) {
        match self.form {
            Form::Whole(_) => output.unload(self.id),
            Form::Paged(pages) => pages.unload(output),
        }
    }
}

#[derive(Default)]
pub(super) struct Sources {
    held: HashMap<String, Held>,
    outdated: Vec<Held>,
    /// The project's revision when they were last compared with its own.
    seen: u64,
}

impl Sources {
    pub fn get(&self, path: &str) -> Option<&Held> {
        self.held.get(path)
    }

    /// Gives the output a sound if it lacks it, and notes that it is in use.
    pub fn hold(
        &mut self,
        path: &str,
        now: GameTime,
        project: &mut Project,
        output: &mut dyn Output,
    ) -> Option<&mut Held> {
        if std::mem::replace(&mut self.seen, project.revision()) != self.seen {
            let is_outdated = |path: &String, held: &mut Held| matches!(project.source(path), Media::Ready(source) if !held.is(&source));
            self.outdated.extend(self.held.extract_if(is_outdated).map(|(_, held)| held));
        }
        if !self.held.contains_key(path) {
            let Media::Ready(source) = project.source(path) else { return None };
            let is_free = |id: &SoundId| self.held.values().chain(&self.outdated).all(|held| held.id != *id);
            let id = (0..SoundId::MOST_PAGED).map(SoundId::paged).find(is_free)?;
            let form = match &*source {
                Source::Stream(stream) => Form::Paged(Pages::new(Arc::clone(stream), id, output)),
                Source::Whole(sound) => {
                    output.load(id, Arc::clone(sound));
                    Form::Whole(Arc::clone(sound))
                }
            };
            self.held.insert(path.into(), Held { id, form, last_used: now });
        }
        let held = self.held.get_mut(path)?;
        held.last_used = now;
        Some(held)
    }

    /// Has the pages that are wanted read, and takes back from the output what is no longer used.
    pub fn supply(&mut self, now: GameTime, project: &Project, output: &mut dyn Output) {
        let is_idle = |held: &Held| (now - held.last_used).abs() > LINGER;
        self.outdated.extract_if(.., |held| is_idle(held)).for_each(|held| held.unload(output));
        self.held.extract_if(|_, held| is_idle(held)).for_each(|(_, held)| held.unload(output));
        for held in self.held.values_mut().filter(|held| held.last_used == now) {
            if let Form::Paged(pages) = &mut held.form {
                pages.supply(project, output);
            }
        }
    }

    pub fn unload(&mut self, output: &mut dyn Output) {
        self.held.drain().map(|(_, held)| held).chain(self.outdated.drain(..)).for_each(|held| held.unload(output));
    }
}
