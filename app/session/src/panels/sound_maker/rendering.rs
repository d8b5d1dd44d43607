//! Turning the open tune into sound, away from the frame.
//!
//! While music plays, a few seconds from the playhead are rendered beside the whole, so that a change is heard without
//! waiting for all of it. One render of each kind runs at a time, and the next takes whatever the recipe has become by
//! then, so a dragged slider never builds a queue.

use std::collections::BTreeSet;
use std::sync::Arc;

use beatwright_audio::Sound;
use beatwright_project::{Project, Promise};
use beatwright_synth::{RATE, Stem, Tune};
use beatwright_time::Micros;

use super::beats_of;

/// Enough for a panel as wide as a screen.
const OUTLINE_COLUMNS: usize = 2048;
const EXCERPT: Micros = Micros::from_millis(3000);
/// If the whole is not ready by the time that only this much of an excerpt is left, another is made.
const EXCERPT_LEFT: Micros = Micros::from_millis(1500);

/// A tune with the parts that are heard alone.
#[derive(Clone)]
struct Version {
    /// Rises with each change.
    number: u64,
    tune: Arc<Tune>,
    /// Positions among its parts. With none, all are heard.
    solo: Vec<usize>,
}

/// One version of a tune, or some seconds of it, as it sounds.
pub(super) struct Take {
    number: u64,
    pub tune: Arc<Tune>,
    pub sound: Arc<Sound>,
    /// For an excerpt, where in the tune it starts.
    pub excerpt_from: Option<Micros>,
}

impl Take {
    /// Where in the tune a beat is. One past the end of a tune that has become shorter is its start.
    pub fn position_of(&self, beat: f64) -> Micros {
        position_of(&self.tune, beat)
    }

    fn has(&self, position: Micros) -> bool {
        self.excerpt_from.is_none_or(|from| position >= from && position <= from + self.sound.length())
    }
}

fn position_of(tune: &Tune, beat: f64) -> Micros {
    if beat < beats_of(tune) { tune.tempo_map().time_at(beat).0 } else { Micros::ZERO }
}

/// The whole of one version.
pub struct Rendered {
    /// For each of many equal stretches, its peak and its root mean square.
    pub outline: Vec<(f32, f32)>,
    take: Arc<Take>,
    /// What the Chart Writer makes of it.
    pub(super) chart: Option<String>,
}

impl Version {
    fn take(&self, frames: Vec<[f32; 2]>, excerpt_from: Option<Micros>) -> Arc<Take> {
        let (tune, sound) = (Arc::clone(&self.tune), Arc::new(Sound::new(RATE, frames)));
        Arc::new(Take { number: self.number, tune, sound, excerpt_from })
    }

    fn whole(&self) -> Rendered {
        let stem = (!self.solo.is_empty()).then(|| Stem { name: String::new(), parts: self.solo.clone() });
        let frames = stem.and_then(|stem| self.tune.render_stems(&[stem]).next()).unwrap_or_else(|| self.tune.render());
        let level = |stretch: &[[f32; 2]]| {
            let squares = stretch.as_flattened().iter().map(|sample| sample * sample);
            let (most, sum) =
                squares.fold((0.0, 0.0), |(most, sum), one| (if one > most { one } else { most }, sum + one));
            (f32::sqrt(most), f32::sqrt(sum / (2 * stretch.len()) as f32))
        };
        let outline = frames.chunks(frames.len().div_ceil(OUTLINE_COLUMNS).max(1)).map(level).collect();
        Rendered { outline, take: self.take(frames, None), chart: self.tune.chart().ok() }
    }

    fn excerpt(&self, from: Micros) -> Arc<Take> {
        // On a frame, so that it lines up with the whole to the sample.
        let from = Micros::from_frames(from.frames(RATE) - 1, RATE).max(Micros::ZERO);
        let plays = |part| self.solo.is_empty() || self.solo.contains(&part);
        self.take(self.tune.render_excerpt(from..from + EXCERPT, plays), Some(from))
    }
}

#[derive(Default)]
pub(super) struct Renderer {
    wanted: Option<Version>,
    pub whole: Option<Rendered>,
    excerpt: Option<Arc<Take>>,
    whole_job: Option<Promise<Rendered>>,
    excerpt_job: Option<Promise<Arc<Take>>>,
}

impl Renderer {
    pub fn is_busy(&self) -> bool {
        self.whole_job.is_some()
    }

    /// Whether a take is of the tune and the solo parts as they are now.
    pub fn is_current(&self, take: &Take) -> bool {
        self.wanted.as_ref().is_some_and(|wanted| wanted.number == take.number)
    }

    /// The latest sound that there is of a beat, and of those the whole before an excerpt.
    pub fn best_at(&self, beat: f64) -> Option<&Arc<Take>> {
        let takes = self.excerpt.iter().chain(self.whole.as_ref().map(|whole| &whole.take));
        takes.filter(|take| take.has(take.position_of(beat))).max_by_key(|take| take.number)
    }

    /// Takes finished renders and starts those that are needed. `playing` is the beat that is being listened to.
    pub fn follow(&mut self, project: &Project, tune: &Arc<Tune>, solo: &BTreeSet<String>, playing: Option<f64>) {
        let solo: Vec<usize> =
            (0..tune.parts().len()).filter(|&part| solo.contains(&tune.parts()[part].name)).collect();
        let wanted = match self.wanted.take() {
            Some(same) if Arc::ptr_eq(&same.tune, tune) && same.solo == solo => same,
            old => Version { number: old.map_or(0, |old| old.number + 1), tune: Arc::clone(tune), solo },
        };
        self.wanted = Some(wanted.clone());
        self.whole = Promise::finish(&mut self.whole_job).or(self.whole.take());
        self.excerpt = Promise::finish(&mut self.excerpt_job).or(self.excerpt.take());
        if self.whole.as_ref().is_some_and(|whole| self.is_current(&whole.take)) {
            return;
        }
        if let Some(from) = playing.filter(|_| !tune.is_effect()).map(|beat| position_of(tune, beat)) {
            let until = (from + EXCERPT_LEFT).min(tune.length() - Micros::from_millis(1));
            let will_do = |take: &Arc<Take>| self.is_current(take) && take.has(from) && take.has(until);
            if self.excerpt_job.is_none() && !self.excerpt.as_ref().is_some_and(will_do) {
                let wanted = wanted.clone();
                self.excerpt_job = Some(project.promise(move || wanted.excerpt(from)));
            }
        }
        self.whole_job.get_or_insert_with(|| project.promise(move || wanted.whole()));
    }
}
