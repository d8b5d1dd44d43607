//! A track's samples, from laps of a sound that may be in pages.

use crate::mixer::Playable;
use crate::mixer::bank::Bank;
use crate::{Laps, SoundId, Stream};

/// Enough for the widest filter that a resampler has.
pub(in crate::mixer) const WINDOW_FRAMES: usize = 32_768;

pub(super) struct Reel<'a> {
    pub playable: &'a Playable,
    pub laps: Laps,
    /// The stream whose pages are in the bank, if the sound is one.
    pub stream: Option<SoundId>,
    pub bank: &'a Bank,
    /// Set when a page was not there.
    pub has_gap: bool,
}

impl Reel<'_> {
    /// Fills `output` with the voice's frames from `first` on, at the sound's own rate.
    fn gather(&mut self, first: i64, output: &mut [[f32; 2]]) {
        output.fill([0.0; 2]);
        for (at, frames) in self.laps.runs(first..first + output.len() as i64) {
            let Some(stream) = self.stream else {
                add(&mut output[at..], &self.playable.sound.frames()[frames]);
                continue;
            };
            for (page, within) in Stream::pages_of(frames.clone()) {
                let at = at + (page as usize * Stream::PAGE_FRAMES + within.start - frames.start);
                match self.bank.get(stream.page(page)).and_then(|page| page.sound.frames().get(within)) {
                    Some(samples) => add(&mut output[at..], samples),
                    None => self.has_gap = true,
                }
            }
        }
    }

    /// Fills `output` from the voice's frame `first` on, at the mixer's rate, with the samples that a plain voice has.
    pub fn read(&mut self, first: i64, output: &mut [[f32; 2]], window: &mut [[f32; 2]]) {
        let resampler = &*self.playable.resampler;
        if resampler.is_plain() {
            return self.gather(first, output);
        }
        let reach = resampler.reach(first, output.len());
        match window.get_mut(..(reach.end - reach.start) as usize) {
            Some(window) => {
                self.gather(reach.start, window);
                resampler.read_reach(window, first, output);
            }
            None => {
                let (early, late) = output.split_at_mut(output.len() / 2);
                self.read(first, early, window);
                self.read(first + early.len() as i64, late, window);
            }
        }
    }

    /// Fills a short `output` from a place between two of the sound's frames, going `step` of them for each of its own.
    pub fn read_bent(&mut self, place: f64, step: f64, output: &mut [[f32; 2]], window: &mut [[f32; 2]]) {
        let (first, fraction) = (place.floor(), place - place.floor());
        let window = &mut window[..(step * output.len() as f64) as usize + 5];
        self.gather(first as i64 - 1, window);
        for (index, frame) in output.iter_mut().enumerate() {
            let place = fraction + step * index as f64;
            let (around, part) = (&window[place as usize..][..4], (place - (place as usize) as f64) as f32);
            *frame = [0, 1].map(|side| cubic([0, 1, 2, 3].map(|tap| around[tap][side]), part));
        }
    }
}

/// The Catmull-Rom curve, `part` of the way between the middle two samples.
fn cubic([before, from, to, after]: [f32; 4], part: f32) -> f32 {
    let cubed = 3.0 * (from - to) + after - before;
    from + 0.5 * part * (to - before + part * (2.0 * before - 5.0 * from + 4.0 * to - after + part * cubed))
}

fn add(output: &mut [[f32; 2]], samples: &[[f32; 2]]) {
    output.as_flattened_mut().iter_mut().zip(samples.as_flattened()).for_each(|(sum, sample)| *sum += sample);
}
