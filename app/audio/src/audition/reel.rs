//! The samples along a course.

use std::sync::Arc;

use beatwright_time::Micros;

use super::course::Course;
use crate::Sound;
use crate::resample::Source;
use crate::stretch::Tape;

/// A song as a passage plays it: silence before frame 0, then lap after lap.
pub(super) struct Reel {
    pub sound: Arc<Sound>,
    pub course: Course,
}

impl Tape for Reel {
    fn rate(&self) -> u32 {
        self.sound.rate()
    }

    fn read(&self, first: i64, output: &mut [[f32; 2]]) {
        let (rate, song) = (self.rate(), Source { frames: self.sound.frames(), looping: false });
        let (silence, mut rest) = output.split_at_mut((-first).clamp(0, output.len() as i64) as usize);
        silence.fill([0.0; 2]);
        let mut frame = first.max(0);
        // Each lap is rounded to frames on its own, so that the rounding does not add up. One may thus end just after
        // its time, which is why the search starts a frame early.
        let mut lap = self.course.lap_at(Micros::from_frames(frame - 1, rate));
        while !rest.is_empty() {
            let left_in_lap = self.course.end_of(lap).map_or(i64::MAX, |end| end.frames(rate) - frame);
            let (run, later) = rest.split_at_mut(left_in_lap.clamp(0, rest.len() as i64) as usize);
            song.copy(self.course.origin_of(lap).0.frames(rate) + frame, run);
            (frame, lap, rest) = (frame + run.len() as i64, lap + 1, later);
        }
    }
}
