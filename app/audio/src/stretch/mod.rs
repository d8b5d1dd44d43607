//! Changing a sound's speed without changing its pitch or moving its attacks.
//!
//! A phase vocoder adds up overlapping grains. Grains near an attack are all taken at the sound's own speed, lined up
//! so that the attack lands where it belongs, and those between attacks make up the difference.

mod attack;
mod grain;
mod onsets;
#[cfg(test)]
mod tests;
mod vocoder;

use self::grain::Layout;
use self::onsets::Onsets;
use self::vocoder::Vocoder;
use crate::fourier::quick_length;

/// Long enough to tell the notes of a low chord apart.
const GRAIN_SECONDS: f64 = 0.085;
/// Faster play brings attacks closer together, and grains shrink to fit between them, down to this.
const SHORTEST_GRAIN_SECONDS: f64 = 0.05;
/// Grains that cover each frame.
const OVERLAP: i64 = 6;
/// Where grains cover a frame more thinly than this, it is left quiet, as making up for it would raise noise.
const LEAST_COVER: f32 = 0.1;

/// Sound that can be read anywhere.
pub(crate) trait Tape {
    /// Frames a second.
    fn rate(&self) -> u32;

    /// Fills `output` from the frame `first` on.
    fn read(&self, first: i64, output: &mut [[f32; 2]]);

    fn excerpt(&self, first: i64, length: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; length];
        self.read(first, &mut frames);
        frames
    }
}

/// A tape at another speed: its frame `n` plays the tape's frame `n * speed`.
pub(crate) struct Stretcher<T> {
    tape: T,
    layout: Layout,
    onsets: Onsets,
    vocoder: Vocoder,
    /// The frame that `sums` starts at.
    position: i64,
    /// The middle of the next grain.
    next_centre: i64,
    /// The grains so far, and how much window has covered each frame.
    sums: Vec<([f32; 2], f32)>,
}

impl<T: Tape> Stretcher<T> {
    pub fn new(tape: T, speed: f64) -> Self {
        let seconds = (GRAIN_SECONDS / speed).clamp(SHORTEST_GRAIN_SECONDS, GRAIN_SECONDS);
        let layout = Layout::new(quick_length(seconds, tape.rate()), speed, tape.rate());
        let (onsets, vocoder) = (Onsets::new(tape.rate()), Vocoder::new(layout));
        Self { tape, layout, onsets, vocoder, position: i64::MIN, next_centre: 0, sums: Vec::new() }
    }

    /// Fills `output` from the frame `first` on. It joins without a seam to a call that ended there.
    pub fn render(&mut self, first: i64, output: &mut [[f32; 2]]) {
        if self.layout.speed == 1.0 {
            return self.tape.read(first, output);
        }
        if first != self.position {
            (self.position, self.next_centre) = (first, first - self.layout.half);
            self.sums.clear();
            self.onsets.restart_at(self.layout.neighbourhood(self.next_centre).start);
        }
        let end = first + output.len() as i64;
        while self.next_centre - self.layout.half < end {
            self.add_grain();
        }
        let finished = self.sums.drain(..output.len());
        for (frame, (sum, cover)) in output.iter_mut().zip(finished) {
            *frame = sum.map(|sample| sample / cover.max(LEAST_COVER));
        }
        self.position = end;
    }

    fn add_grain(&mut self) {
        let (centre, half) = (self.next_centre, self.layout.half);
        let onsets = self.onsets.within(&self.tape, self.layout.neighbourhood(centre));
        let frames = self.vocoder.play(&self.tape, &self.layout.grain_at(centre, onsets));
        let start = centre - half - self.position;
        self.sums.resize((start + 2 * half) as usize, Default::default());
        let wanted = &frames[(-start).max(0) as usize..];
        for ((sum, cover), (frame, weight)) in self.sums[start.max(0) as usize..].iter_mut().zip(wanted) {
            *sum = [sum[0] + frame[0], sum[1] + frame[1]];
            *cover += weight;
        }
        self.next_centre += self.layout.hop;
    }
}
