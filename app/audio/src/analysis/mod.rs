//! What a song looks like: its waveform and its spectrogram, ready to draw at any zoom.

mod pyramid;
mod spectrogram;
#[cfg(test)]
mod tests;
mod waveform;

use std::ops::Range;

use beatwright_time::{Micros, SongTime};

pub use self::spectrogram::BANDS;
use self::spectrogram::Spectrogram;
pub use self::waveform::Level;
use self::waveform::Waveform;
use crate::Sound;

/// Summaries of a song, from which any range is read in constant time. A range may be widened by up to about a quarter
/// on each side, and is never narrowed.
pub struct Analysis {
    length: Micros,
    waveform: Waveform,
    spectrogram: Spectrogram,
}

impl Analysis {
    /// Reads the whole song, which is work for a job. `progress` rises to 1.
    pub fn of(sound: &Sound, progress: &dyn Fn(f32)) -> Self {
        let waveform = Waveform::of(sound.frames());
        Self { length: sound.length(), waveform, spectrogram: Spectrogram::of(sound, progress) }
    }

    /// The level of the mono mix of `sound`, which is the one that was analysed. A range shorter than a frame gives the
    /// nearest sample, and one outside the song gives zero.
    pub fn waveform(&self, sound: &Sound, range: Range<SongTime>) -> Level {
        self.within_song(range).map_or_else(Level::default, |time| {
            let [first, end] = [time.start, time.end].map(|time| time.frames(sound.rate()) as usize);
            self.waveform.level(sound.frames(), first..end.max(first + 1))
        })
    }

    /// The greatest loudness of each band in the range, from low to high: 0 is silence, and 255 loud.
    pub fn spectrum(&self, range: Range<SongTime>) -> [u8; BANDS] {
        self.within_song(range).map_or([0; BANDS], |time| self.spectrogram.loudest(time))
    }

    fn within_song(&self, range: Range<SongTime>) -> Option<Range<Micros>> {
        let time = range.start.0.max(Micros::ZERO)..range.end.0.min(self.length);
        (!time.is_empty()).then_some(time)
    }
}

fn mono([left, right]: &[f32; 2]) -> f32 {
    (left + right) * 0.5
}
