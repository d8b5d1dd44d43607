//! Finding a song in a recording, sample for sample.

use std::ops::Range;
use std::path::Path;

use super::recording::seconds;
use super::{RATE, Recording, wait_for};

/// The recording is matched this many frames at a time.
const BLOCK: usize = RATE / 100;
/// A few steps of a 16-bit sample, since the song and the way to the sink may each round.
const TOLERANCE: f32 = 4.0 / 32768.0;
/// A quieter block could match too many places.
const AUDIBLE: f32 = 0.02;

/// The left channel of a 16-bit WAV file.
pub fn read_song(path: &Path) -> Vec<f32> {
    let file = hound::WavReader::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let channels = file.spec().channels.into();
    let left = file.into_samples::<i16>().step_by(channels);
    left.map(|sample| f32::from(sample.expect("the file is whole")) / f32::from(i16::MAX)).collect()
}

/// A part of the song that was played without a break.
#[derive(Clone, Debug)]
pub struct Stretch {
    song_frames: Range<usize>,
    first_recorded: usize,
}

impl Stretch {
    /// The part, in seconds of the song.
    pub fn song(&self) -> Range<f64> {
        seconds(self.song_frames.start)..seconds(self.song_frames.end)
    }

    fn recorded_end(&self) -> usize {
        self.first_recorded + self.song_frames.len()
    }
}

/// Knows a song, and follows it through a recording: over gaps, and back when it is sent back.
pub struct Ear {
    song: Vec<f32>,
    recording: Recording,
    listened: usize,
    stretches: Vec<Stretch>,
}

impl Ear {
    /// Listens to a recording from its start.
    pub fn new(song: Vec<f32>, recording: &Recording) -> Self {
        Self { song, recording: recording.clone(), listened: 0, stretches: Vec::new() }
    }

    /// What has been heard so far, in order.
    pub fn stretches(&mut self) -> &[Stretch] {
        while let Some(block) = self.recording.samples(self.listened..self.listened + BLOCK) {
            self.listen(&block);
            self.listened += BLOCK;
        }
        &self.stretches
    }

    fn listen(&mut self, block: &[f32]) {
        let is_at = |start: &usize| {
            let part = self.song.get(*start..start + BLOCK);
            part.is_some_and(|part| part.iter().zip(block).all(|(known, heard)| (known - heard).abs() <= TOLERANCE))
        };
        let expected = self.stretches.last().map_or(0, |last| last.song_frames.end);
        match self.stretches.last_mut() {
            Some(last) if last.recorded_end() == self.listened && is_at(&expected) => last.song_frames.end += BLOCK,
            _ if block.iter().any(|sample| sample.abs() > AUDIBLE) => {
                // Music repeats itself, so the search starts near where the song last was.
                let near = expected.saturating_sub(RATE);
                let found = (near..self.song.len()).chain(0..near).find(is_at);
                let first_recorded = self.listened;
                self.stretches.extend(found.map(|start| Stretch { song_frames: start..start + BLOCK, first_recorded }));
            }
            _ => {}
        }
    }

    /// The latest that was heard of the song, in its seconds, and at what moment. `None` while it is not playing.
    pub fn latest(&mut self) -> Option<(f64, f64)> {
        let last = self.stretches().last()?.clone();
        (last.recorded_end() == self.listened).then(|| (last.song().end, self.recording.moment_of(self.listened)))
    }

    /// Waits until the song is playing, and has got to so many seconds.
    pub fn wait_until(&mut self, position: f64) {
        wait_for(&format!("{position} s of the song"), || self.latest().filter(|(heard, _)| *heard >= position));
    }

    /// Where the song was at a moment, in its seconds, and in which of the stretches.
    pub fn heard_at(&mut self, moment: f64) -> Option<(f64, usize)> {
        let recorded = self.recording.position_at(moment);
        self.stretches().iter().enumerate().find_map(|(index, stretch)| {
            let position = stretch.song().start + recorded - seconds(stretch.first_recorded);
            stretch.song().contains(&position).then_some((position, index))
        })
    }
}
