//! One playing of a sound.

use std::ops::Range;
use std::sync::Arc;

use super::Playable;
use super::ramp::Ramp;
use crate::resample::Source;
use crate::{Bus, VoiceId};

/// Every number here counts the mixer's frames.
pub(super) struct Voice {
    pub id: VoiceId,
    pub bus: Bus,
    pub playable: Arc<Playable>,
    pub looping: bool,
    /// Where the start of the sound falls.
    pub origin: i64,
    /// When it sounds.
    pub span: Range<i64>,
    pub gain: Ramp,
    pub fade_in: Ramp,
    /// The lower of the two applies, so that a quick stop can overtake a slow one without a jump.
    pub fade_outs: [Ramp; 2],
}

impl Voice {
    pub fn has_started(&self, now: i64) -> bool {
        self.span.start < now
    }

    pub fn is_over(&self, now: i64) -> bool {
        self.span.end <= self.span.start.max(now)
    }

    pub fn stop(&mut self, now: i64, at: i64, length: i64) {
        // A fade that is ordered too late still starts from the top, since joining it midway would click.
        let at = at.max(now);
        let fade = Ramp::new(1.0, 0.0, at, length);
        if !self.has_started(at) {
            self.span.end = self.span.start;
        } else if self.fade_outs.iter().all(|earlier| fade.end < earlier.end) {
            let spare = usize::from(self.fade_outs[0].at(at) < self.fade_outs[1].at(at));
            self.fade_outs[spare] = fade;
            self.span.end = self.span.end.min(fade.end);
        }
    }

    /// Those of some frames in which it sounds, if any.
    pub fn frames_within(&self, frames: Range<i64>) -> Option<Range<i64>> {
        Some(self.span.start.max(frames.start)..self.span.end.min(frames.end)).filter(|frames| !frames.is_empty())
    }

    /// Adds its part to `output`, which starts at the frame `first` and is no longer than `scratch`.
    pub fn add_to(&self, output: &mut [[f32; 2]], first: i64, bus_gain: &Ramp, scratch: &mut [[f32; 2]]) {
        let Some(frames) = self.frames_within(first..first + output.len() as i64) else { return };
        let samples = &mut scratch[..(frames.end - frames.start) as usize];
        let source = Source { frames: self.playable.sound.frames(), looping: self.looping };
        self.playable.resampler.read(source, frames.start - self.origin, samples);
        self.add(samples, &mut output[(frames.start - first) as usize..], frames, bus_gain);
    }

    /// Adds the samples of some frames to the start of `output`, at its gain.
    pub fn add(&self, samples: &[[f32; 2]], output: &mut [[f32; 2]], frames: Range<i64>, bus_gain: &Ramp) {
        let [first_out, second_out] = &self.fade_outs;
        let gain_at = |frame| {
            let fade_out = first_out.at(frame).min(second_out.at(frame));
            self.gain.at(frame) * self.fade_in.at(frame) * fade_out * bus_gain.at(frame)
        };
        if [&self.gain, &self.fade_in, first_out, second_out, bus_gain].iter().any(|ramp| ramp.moves_during(&frames)) {
            for ((sum, sample), gain) in output.iter_mut().zip(samples).zip(frames.map(gain_at)) {
                *sum = [sum[0] + sample[0] * gain, sum[1] + sample[1] * gain];
            }
        } else {
            let gain = gain_at(frames.start);
            for (sum, sample) in output.as_flattened_mut().iter_mut().zip(samples.as_flattened()) {
                *sum += sample * gain;
            }
        }
    }
}
