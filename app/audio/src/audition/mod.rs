//! Playing a song for charting: slower or faster at its own pitch, and round a loop.

mod course;
mod reel;
mod stream;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use beatwright_time::{DeviceTime, Micros, SongTime};

use self::course::Course;
pub use self::course::Stretch;
use self::reel::Reel;
use self::stream::Stream;
use crate::{Output, Sound};

/// What to play, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// Where it starts. Before 0 there is silence.
    pub from: SongTime,
    /// Seconds of the song that pass in a second. It is held within [`Self::RATES`].
    pub rate: f64,
    /// What repeats once its end is reached. A range that ends at or before `from` is never reached.
    pub looped: Option<Range<SongTime>>,
    /// 1 leaves the song as it is.
    pub gain: f32,
}

impl Passage {
    /// From a quarter of the song's speed to twice it.
    pub const RATES: RangeInclusive<f64> = 0.25..=2.0;
    /// A shorter range is played through, since it would be a buzz.
    pub const SHORTEST_LOOP: Micros = Micros::from_millis(10);
}

/// A passage that is playing. Its sounds and voices are on the music bus, and their ids have the top bit set.
pub struct Audition {
    course: Course,
    /// When the passage's `from` is heard.
    start: DeviceTime,
    epoch: u32,
    stream: Option<Stream>,
}

impl Audition {
    /// Starts as soon as the output can. Without a sound, or past its end, it keeps time silently.
    pub fn start(sound: Option<Arc<Sound>>, passage: Passage, output: &mut dyn Output) -> Self {
        let course = Course::of(&passage);
        let mut stream = sound.map(|sound| Stream::new(Reel { sound, course: course.clone() }, passage.gain));
        // Before the clock is read, or the time that this takes would cut off the beginning.
        let chunks = stream.as_mut().map(|stream| stream.load(Micros::ZERO, output));
        let reading = output.reading();
        if let Some((stream, chunks)) = stream.as_mut().zip(chunks) {
            stream.play(chunks, reading.schedulable, reading, output);
        }
        Self { course, start: reading.schedulable, epoch: reading.epoch, stream }
    }

    /// Keeps at least 400 ms scheduled. Call it once a frame. It does nothing once the output's epoch has changed.
    pub fn feed(&mut self, output: &mut dyn Output) {
        let reading = output.reading();
        if let Some(stream) = self.stream.as_mut().filter(|_| reading.epoch == self.epoch) {
            let chunks = stream.load(reading.schedulable - self.start, output);
            stream.play(chunks, self.start, reading, output);
        }
    }

    /// What reaches the speakers at `time`. Before the start it counts up towards the passage's `from`.
    pub fn position_at(&self, time: DeviceTime) -> SongTime {
        let distance = self.course.distance_after(time - self.start);
        self.course.origin_of(self.course.lap_at(distance)) + distance
    }

    /// How often it has gone back to the start of its loop by `time`.
    pub fn lap_at(&self, time: DeviceTime) -> u32 {
        self.course.lap_at(self.course.distance_after(time - self.start)).try_into().unwrap_or(u32::MAX)
    }

    /// The parts of the song that are heard in that time, in order. Nothing is heard before the start, so a first
    /// range may begin at [`DeviceTime::EARLIEST`].
    pub fn stretches(&self, between: Range<DeviceTime>) -> Vec<Stretch> {
        self.course.stretches(self.start, between)
    }

    /// The output's epoch when it started. In any other it is silent, and its times mean nothing.
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    /// Fades it out at once. Nothing of it stays loaded.
    pub fn stop(self, output: &mut dyn Output) {
        if let Some(stream) = self.stream {
            stream.stop(output);
        }
    }
}
