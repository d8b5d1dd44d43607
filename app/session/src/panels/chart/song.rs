//! The song behind the notes.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use beatwright_audio::{Analysis, Candidate, Rhythm, Sound};
use beatwright_project::{Media, Project};
use beatwright_time::SongTime;

#[derive(Default)]
struct Job {
    percent: AtomicU32,
    analysis: OnceLock<Analysis>,
    is_rhythm_wanted: AtomicBool,
    rhythm: OnceLock<(Rhythm, Vec<Candidate>)>,
}

/// A chart's song, which is decoded and analysed away from the frame.
#[derive(Default)]
pub struct Song {
    loaded: Option<(Arc<Sound>, Arc<Job>)>,
    is_decoding: bool,
}

impl Song {
    pub(super) fn follow(&mut self, path: &str, project: &mut Project) {
        let media = project.sound(path);
        self.is_decoding = matches!(media, Media::Loading);
        let Media::Ready(sound) = media else { return self.loaded = None };
        if self.sound().is_none_or(|known| !Arc::ptr_eq(known, &sound)) {
            let (sound, job) = self.loaded.insert((sound, Arc::default())).clone();
            project.spawn(move || {
                job.analysis.get_or_init(|| {
                    Analysis::of(&sound, &|share| job.percent.store((share * 100.0) as u32, Ordering::Relaxed))
                });
            });
        }
    }

    /// Starts to find its attacks and its tempo, unless that has been done.
    pub(super) fn find_rhythm(&self, project: &Project) {
        let Some((sound, job)) = self.loaded.clone() else { return };
        if !job.is_rhythm_wanted.swap(true, Ordering::Relaxed) {
            project.spawn(move || {
                let rhythm = Rhythm::of(&sound);
                let tempos = rhythm.tempos();
                job.rhythm.get_or_init(|| (rhythm, tempos));
            });
        }
    }

    /// Its attacks, once they are found.
    pub fn rhythm(&self) -> Option<&Rhythm> {
        Some(&self.loaded.as_ref()?.1.rhythm.get()?.0)
    }

    /// The tempos that it may have, the likeliest first, once they are found.
    pub fn tempos(&self) -> Option<&[Candidate]> {
        Some(&self.loaded.as_ref()?.1.rhythm.get()?.1)
    }

    /// Its sound, once that is decoded.
    pub fn sound(&self) -> Option<&Arc<Sound>> {
        self.loaded.as_ref().map(|(sound, _)| sound)
    }

    /// Its waveform and spectrogram, once they are worked out.
    pub fn analysis(&self) -> Option<(&Arc<Sound>, &Analysis)> {
        let (sound, job) = self.loaded.as_ref()?;
        Some((sound, job.analysis.get()?))
    }

    /// Where it ends, or 0 without one.
    pub fn end(&self) -> SongTime {
        self.sound().map_or(SongTime::ZERO, |sound| SongTime(sound.length()))
    }

    /// What is being waited for, in words.
    pub fn progress(&self) -> Option<String> {
        match &self.loaded {
            Some((_, job)) if job.analysis.get().is_none() => {
                Some(format!("Drawing the song… {}%", job.percent.load(Ordering::Relaxed)))
            }
            Some((_, job)) if job.is_rhythm_wanted.load(Ordering::Relaxed) && job.rhythm.get().is_none() => {
                Some("Listening to the song…".into())
            }
            _ => self.is_decoding.then(|| "Decoding the song…".into()),
        }
    }
}
