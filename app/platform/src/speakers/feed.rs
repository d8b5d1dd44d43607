//! The work of the device's own thread. Nothing here allocates, frees or locks.

use std::sync::mpsc::SyncSender;

use beatwright_audio::{Callback, Mixer};
use beatwright_time::{Micros, Monotonic};
use cpal::{FromSample, Sample};

const BLOCK_FRAMES: usize = 512;
/// The float next below 1. Some integer formats wrap around at 1 itself.
const FULL_SCALE: f32 = 1.0 - f32::EPSILON;

pub(super) struct Feed {
    pub mixer: Mixer,
    /// Bounded, and nobody ever waits on it, so sending takes no lock.
    pub callbacks: SyncSender<Callback>,
}

impl Feed {
    /// Fills a buffer that was asked for at `at`, and that will start to be heard `latency` later.
    pub fn fill<T: Sample + FromSample<f32>>(
        &mut self,
        buffer: &mut [T],
        channels: usize,
        at: Monotonic,
        latency: Micros,
    ) {
        let frames = (buffer.len() / channels) as u32;
        // First, so that the game never takes these frames for ones that it can still schedule. If the queue is full,
        // the clock does without this one.
        let _ = self.callbacks.try_send(Callback { at, latency, position: self.mixer.position(), frames });
        let convert = |sample: f32| T::from_sample(sample.min(FULL_SCALE));
        let mut mixed = [[0.0; 2]; BLOCK_FRAMES];
        for block in buffer.chunks_mut(BLOCK_FRAMES * channels) {
            let mixed = &mut mixed[..block.len() / channels];
            self.mixer.fill(mixed);
            for (frame, &[left, right]) in block.chunks_exact_mut(channels).zip(&*mixed) {
                match frame {
                    [first, second, others @ ..] => {
                        (*first, *second) = (convert(left), convert(right));
                        others.fill(T::EQUILIBRIUM);
                    }
                    mono => mono.fill(convert((left + right) / 2.0)),
                }
            }
        }
    }
}
