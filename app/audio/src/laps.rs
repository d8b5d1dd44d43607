//! Which frames of a sound a voice plays when.

use std::ops::Range;

/// A sound that is within so many frames of its lap is taken to be exactly that long.
const SEAMLESS_FRAMES: f64 = 2.0;
const SHORTEST_LAP_FRAMES: f64 = 16.0;

/// A sound laid out again and again. Each lap starts on the frame nearest its time, so none drifts from the beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Laps {
    frames: i64,
    lap: f64,
    /// How many there are.
    pub count: u32,
}

impl Laps {
    /// A count that is never reached.
    pub const ENDLESS: u32 = u32::MAX;

    /// For a sound of so many frames. With `seconds` of 0, a lap is as long as the sound.
    pub fn new(frames: u64, rate: u32, seconds: f64, count: u32) -> Self {
        let lap = if seconds > 0.0 { seconds * f64::from(rate) } else { frames as f64 };
        Self { frames: frames as i64, lap: lap.clamp(SHORTEST_LAP_FRAMES, 1e15), count }
    }

    fn start(&self, lap: i64) -> i64 {
        (lap as f64 * self.lap).round() as i64
    }

    /// What plays during some frames of the voice: for each run, how far into those it starts, and the sound's own frames.
    /// Runs overlap where a lap rings on over the next.
    pub fn runs(self, during: Range<i64>) -> impl Iterator<Item = (usize, Range<usize>)> {
        let lap_at = |frame: i64| (frame as f64 / self.lap).floor() as i64;
        let laps = (lap_at(during.start) - 2).max(0)..(lap_at(during.end) + 2).min(self.count.into());
        let is_seamless = (self.frames as f64 - self.lap).abs() <= SEAMLESS_FRAMES;
        laps.flat_map(move |lap| {
            let (start, whole) = (self.start(lap), self.start(lap) + self.frames);
            // A frame too many would be doubled, and one too few would be a hole: either clicks.
            let end = if is_seamless { self.start(lap + 1) } else { self.start(lap + 2).min(whole) };
            [(start, end.min(whole)), (whole, end)].map(|(start, end)| {
                let heard = start.max(during.start)..end.min(during.end);
                let frames = (heard.start - start) as usize..(heard.end - start) as usize;
                (!heard.is_empty()).then_some(((heard.start - during.start) as usize, frames))
            })
        })
        .flatten()
        .filter(move |(_, frames)| frames.end as i64 <= self.frames)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn laps_of_a_fraction_of_a_frame_leave_no_hole_and_do_not_drift() {
        let laps = Laps::new(100, 1000, 0.1004, Laps::ENDLESS);
        let mut covered = vec![0; 100_400];
        laps.runs(0..100_400).for_each(|(at, frames)| covered[at..][..frames.len()].iter_mut().for_each(|n| *n += 1));
        assert!(covered.iter().all(|&count| count == 1));
        assert_eq!(Vec::from_iter(laps.runs(100_400..100_410)), [(0, 0..10)]);
    }

    #[test]
    fn a_tail_rings_over_the_next_lap_and_after_the_last() {
        let laps = Laps::new(130, 1000, 0.1, 2);
        assert_eq!(Vec::from_iter(laps.runs(90..400)), [(0, 90..130), (10, 0..130)]);
    }
}
