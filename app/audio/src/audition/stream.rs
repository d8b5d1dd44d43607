//! Sending a stretched song to an output, a chunk at a time.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use beatwright_time::{DeviceTime, Micros, SongTime};

use super::reel::Reel;
use crate::stretch::Stretcher;
use crate::{Bus, Command, Output, Reading, Sound, SoundId, VoiceId};

/// 40 ms is a whole number of frames at every usual rate, so chunks join on the sample whatever the device's rate is.
const CHUNKS_A_SECOND: u32 = 25;
/// 400 ms, and enough to last until the next frame.
const AHEAD: Micros = Micros::from_millis(440);
const FADE_OUT: Micros = Micros::from_millis(5);

/// Shared, so that auditions on one output never end each other's voices.
static NEXT_ID: AtomicU32 = AtomicU32::new(0);

/// A chunk that has been loaded.
pub(super) struct Chunk {
    index: i64,
    sound: SoundId,
}

pub(super) struct Stream {
    stretcher: Stretcher<Reel>,
    rate: u32,
    gain: f32,
    next_index: i64,
    /// With the time at which each has ended.
    voices: VecDeque<(VoiceId, DeviceTime)>,
}

impl Stream {
    pub fn new(reel: Reel, gain: f32) -> Self {
        let (rate, speed) = (reel.sound.rate(), reel.course.rate);
        Self { stretcher: Stretcher::new(reel, speed), rate, gain, next_index: 0, voices: VecDeque::new() }
    }

    /// Loads what is needed when `elapsed` is the earliest time that can be scheduled, leaving out what is too late.
    pub fn load(&mut self, elapsed: Micros, output: &mut dyn Output) -> Vec<Chunk> {
        let length = self.chunk_frames();
        self.next_index = self.next_index.max(elapsed.frames(self.rate) / length as i64);
        let mut chunks = Vec::new();
        while self.time_of(self.next_index) < elapsed + AHEAD {
            // Silence on both sides gives the mixer's resampler room to ring, so the chunks add up to the whole.
            let mut frames = vec![[0.0; 2]; 3 * length];
            self.stretcher.render(self.next_index * length as i64, &mut frames[length..2 * length]);
            let sound = SoundId(1 << 31 | NEXT_ID.fetch_add(1, Relaxed));
            output.load(sound, Arc::new(Sound::new(self.rate, frames)));
            chunks.push(Chunk { index: self.next_index, sound });
            self.next_index += 1;
        }
        chunks
    }

    pub fn play(&mut self, chunks: Vec<Chunk>, start: DeviceTime, reading: Reading, output: &mut dyn Output) {
        self.voices.retain(|&(_, end)| end > reading.heard);
        for Chunk { index, sound } in chunks {
            let voice = VoiceId(1 << 63 | u64::from(sound.0));
            output.send(Command::Play {
                voice,
                sound,
                at: start + self.time_of(index - 1),
                from: SongTime::ZERO,
                gain: self.gain,
                bus: Bus::Music,
                looping: false,
                fade_in: Micros::ZERO,
            });
            // The voice keeps its sound for as long as it plays.
            output.unload(sound);
            self.voices.push_back((voice, start + self.time_of(index + 2)));
        }
    }

    pub fn stop(self, output: &mut dyn Output) {
        let at = output.reading().schedulable;
        for (voice, _) in self.voices {
            output.send(Command::Stop { voice, at, fade_out: FADE_OUT });
        }
    }

    fn chunk_frames(&self) -> usize {
        (self.rate / CHUNKS_A_SECOND) as usize
    }

    fn time_of(&self, index: i64) -> Micros {
        Micros::from_frames(index * self.chunk_frames() as i64, self.rate)
    }
}
