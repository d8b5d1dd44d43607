//! The metronome's sound.

use std::f32::consts::TAU;

use crate::Sound;

const RATE: u32 = 48_000;
const FRAMES: u32 = RATE * 60 / 1000;

/// The modes of a struck wood block: pitch over the lowest, level, and seconds to decay to a third.
const MODES: [(f32, f32, f32); 3] = [(1.0, 0.68, 0.011), (2.32, 0.22, 0.005), (4.1, 0.1, 0.002)];

/// A metronome click whose onset is its first sample. An accented one is a fifth higher, and louder.
pub fn click(accent: bool) -> Sound {
    let (pitch, loudness) = if accent { (1568.0, 0.8) } else { (1046.5, 0.6) };
    let frames = (1..=FRAMES).map(|frame| {
        let seconds = frame as f32 / RATE as f32;
        let ring = |(ratio, level, decay): (f32, f32, f32)| {
            level * libm::sinf(TAU * pitch * ratio * seconds) * libm::expf(-seconds / decay)
        };
        let taper = 1.0 - frame as f32 / FRAMES as f32;
        [loudness * taper * MODES.map(ring).iter().sum::<f32>(); 2]
    });
    Sound::new(RATE, frames.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_starts_at_once_and_ends_in_silence() {
        let [plain, accented] = [false, true].map(|accent| {
            let samples: Vec<f32> = click(accent).frames().iter().map(|frame| frame[0].abs()).collect();
            let peak = samples.iter().copied().fold(0.0, f32::max);
            assert!(samples[0] > 0.1 && peak < 1.0);
            assert!(samples[..48].contains(&peak), "the peak lies in the first millisecond");
            assert_eq!(samples.last(), Some(&0.0));
            peak
        });
        assert!(accented > plain);
    }
}
