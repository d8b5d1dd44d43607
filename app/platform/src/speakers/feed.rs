//! The work of the device's own thread. Nothing here allocates, frees or locks.

use std::sync::mpsc::SyncSender;

use beatwright_audio::{Callback, Mixer};
use beatwright_time::{Micros, Monotonic};
use cpal::{FromSample, SizedSample};

const BLOCK_FRAMES: usize = 1024;
/// Just below 1, at which some integer formats wrap around.
const FULL_SCALE: f32 = 1.0 - f32::EPSILON;

pub(super) struct Feed {
    pub mixer: Mixer,
    /// Bounded, and nobody ever waits on it, so sending takes no lock.
    pub callbacks: SyncSender<Callback>,
}

impl Feed {
    /// Fills a buffer that was asked for at `at`, and that will start to be heard `latency` later.
    pub fn fill<T: SizedSample + FromSample<f32>>(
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
        let convert = |sample: f32| T::from_sample(if T::FORMAT.is_float() { sample } else { sample.min(FULL_SCALE) });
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

#[cfg(test)]
mod tests {
    use std::sync::{Arc, mpsc};

    use beatwright_audio::{Sound, SoundId};
    use beatwright_time::DeviceTime;
    use cpal::I24;

    use super::*;
    use crate::speakers::tests::play;

    /// The last of 3,000 frames of a sound that is at full scale on the left and at -0.5 on the right.
    fn last_frame<T: SizedSample + FromSample<f32>>(channels: usize) -> Vec<T> {
        let (mixer, mut handle) = Mixer::new(48_000);
        handle.load(SoundId(0), Arc::new(Sound::new(48_000, vec![[1.0, -0.5]; 3000])));
        handle.send(play(DeviceTime::ZERO));
        let mut buffer = vec![T::from_sample(0.1_f32); 3000 * channels];
        Feed { mixer, callbacks: mpsc::sync_channel(1).0 }.fill(&mut buffer, channels, Monotonic::ZERO, Micros::ZERO);
        buffer.split_off(2999 * channels)
    }

    #[test]
    fn any_format_and_channel_count_is_filled_without_wrapping() {
        assert_eq!(last_frame::<f32>(2), [1.0, -0.5]);
        assert_eq!(last_frame::<f64>(1), [0.25]);
        assert_eq!(last_frame::<i16>(3), [32_767, -16_384, 0]);
        assert_eq!(last_frame::<u8>(6), [255, 64, 128, 128, 128, 128]);
        assert_eq!(last_frame::<I24>(2)[0].inner(), (1 << 23) - 1);
    }
}
