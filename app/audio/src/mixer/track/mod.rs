//! A voice that is steered while it plays: it has laps, an envelope and a tone, and may be streamed.

mod envelope;
mod filter;
mod reel;

use std::ops::Range;

use self::envelope::Envelope;
use self::filter::{Filter, Passing};
use self::reel::Reel;
pub(super) use self::reel::WINDOW_FRAMES;
use super::bank::Bank;
use super::ramp::Ramp;
use super::voice::Voice;
use crate::{Laps, SoundId, Tone, TrackStart};

/// The pitch and the filters move in steps of so many frames.
const TONE_FRAMES: usize = 32;
/// The most source frames that pass in one frame, so that a step's fit in the window.
const FASTEST: f64 = (WINDOW_FRAMES / TONE_FRAMES / 2) as f64;
/// Sound that has been held up comes back over so many frames.
const RECOVERY_FRAMES: i64 = 256;

pub(super) struct Track {
    pub voice: Voice,
    pub laps: Laps,
    pub envelope: Envelope,
    stream: Option<SoundId>,
    rate: u32,
    /// What the tone glides from, and to.
    tones: [Tone; 2],
    glide: Ramp,
    /// Where it is in the sound's frames. It is kept only once a pitch has taken it out of step with the mixer's.
    place: Option<f64>,
    filters: [Filter; 2],
}

impl Track {
    pub fn new(voice: Voice, start: &TrackStart, rate: u32) -> Self {
        let sound = &voice.playable.sound;
        let frames = start.streamed_frames.unwrap_or(sound.frames().len() as u64);
        Self {
            laps: Laps::new(frames, sound.rate(), start.lap, start.laps),
            voice,
            envelope: Envelope::new(super::usable(start.level)),
            stream: start.streamed_frames.map(|_| start.sound),
            rate,
            tones: [start.tone.usable(); 2],
            glide: Ramp::steady(1.0),
            place: None,
            filters: Default::default(),
        }
    }

    pub fn set_tone(&mut self, now: i64, tone: Tone, glide_frames: i64) {
        self.tones = [self.tone_at(now), tone.usable()];
        self.glide = Ramp::new(0.0, 1.0, now, if self.voice.has_started(now) { glide_frames } else { 0 });
    }

    fn tone_at(&self, frame: i64) -> Tone {
        let ([from, to], part) = (self.tones, self.glide.at(frame));
        let between = |from: f32, to: f32| from + (to - from) * part;
        if part == 1.0 {
            return to;
        }
        Tone {
            volume: between(from.volume, to.volume),
            pitch: between(from.pitch, to.pitch),
            cutoff: from.cutoff * libm::powf(to.cutoff / from.cutoff, part),
            low_cut: between(from.low_cut, to.low_cut),
            pan: between(from.pan, to.pan),
        }
    }

    /// Moves on by some frames. If a pitch applies, gives where they start in the sound and how far each goes.
    pub fn pass(&mut self, frames: &Range<i64>) -> Option<(f64, f64)> {
        let pitch = f64::from(self.tone_at(frames.start).pitch);
        let plain_step = f64::from(self.voice.playable.sound.rate()) / f64::from(self.rate);
        let place = self.place.or((pitch != 1.0).then(|| (frames.start - self.voice.origin) as f64 * plain_step))?;
        let step = (pitch * plain_step).min(FASTEST);
        self.place = Some(place + step * (frames.end - frames.start) as f64);
        Some((place, step))
    }

    /// As [`Voice::add_to`]. Returns whether all the sound that it needed was there.
    pub fn add_to(&mut self, output: &mut [[f32; 2]], first: i64, bus_gain: &Ramp, room: &mut Room<'_>) -> bool {
        let Some(frames) = self.voice.frames_within(first..first + output.len() as i64) else { return true };
        let level = self.envelope.steady_during(&frames);
        if level == Some(0.0) || self.tone_at(frames.start).volume == 0.0 && self.tones[1].volume == 0.0 {
            self.pass(&frames);
            return true;
        }
        let samples = &mut room.samples[..(frames.end - frames.start) as usize];
        let playable = self.voice.playable.clone();
        let mut reel =
            Reel { playable: &playable, laps: self.laps, stream: self.stream, bank: room.bank, has_gap: false };
        let is_bent = self.place.is_some() || self.tones.iter().any(|tone| tone.pitch != 1.0);
        if !is_bent {
            reel.read(frames.start - self.voice.origin, samples, room.window);
        }
        for (samples, start) in samples.chunks_mut(TONE_FRAMES).zip(frames.clone().step_by(TONE_FRAMES)) {
            let frames = start..start + samples.len() as i64;
            match self.pass(&frames) {
                Some((place, step)) => reel.read_bent(place, step, samples, room.window),
                None if is_bent => reel.read(start - self.voice.origin, samples, room.window),
                None => {}
            }
            self.shape(samples, frames, level);
        }
        self.voice.add(samples, &mut output[(frames.start - first) as usize..], frames.clone(), bus_gain);
        if reel.has_gap {
            self.voice.fade_in = Ramp::new(0.0, 1.0, frames.end, RECOVERY_FRAMES);
        }
        !reel.has_gap
    }

    fn shape(&mut self, samples: &mut [[f32; 2]], frames: Range<i64>, steady_level: Option<f32>) {
        let (tone, rate) = (self.tone_at(frames.start), self.rate as f32);
        self.filters[0].apply(samples, Passing::Lows, tone.cutoff / rate, tone.cutoff < Tone::PLAIN.cutoff);
        self.filters[1].apply(samples, Passing::Highs, tone.low_cut / rate, tone.low_cut > 0.0);
        let (from, to, count) = (tone.sides(), self.tone_at(frames.end).sides(), samples.len() as f32);
        if let Some(level) = steady_level.filter(|_| from == to) {
            let gains = from.map(|side| side * level);
            return samples.iter_mut().for_each(|frame| *frame = [frame[0] * gains[0], frame[1] * gains[1]]);
        }
        for (index, frame) in samples.iter_mut().enumerate() {
            let level = steady_level.unwrap_or_else(|| self.envelope.at(frames.start + index as i64));
            let gain = |side: usize| level * (from[side] + (to[side] - from[side]) * (index as f32 / count));
            *frame = [frame[0] * gain(0), frame[1] * gain(1)];
        }
    }
}

/// What tracks work with, in turn.
pub(super) struct Room<'a> {
    pub bank: &'a Bank,
    pub samples: &'a mut [[f32; 2]],
    pub window: &'a mut [[f32; 2]],
}
