//! A recording whose every sample has a moment.

use std::io::Read;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Priority, now};

/// The frame rate of the sink, and of every song that is matched against it.
pub const RATE: usize = 48_000;
const FRAME_BYTES: usize = 8;
/// A frame is placed by the arrivals this near to it: enough to outvote delays, too few for the sink's drift to show.
const NEAR: usize = RATE / 4;

#[derive(Default)]
struct Tape {
    left: Vec<f32>,
    /// The first frame of each piece, and when the piece arrived.
    arrivals: Vec<(usize, f64)>,
}

/// The left channel of what a sink has played so far.
#[derive(Clone)]
pub struct Recording(Arc<Mutex<Tape>>);

pub(super) fn seconds(frames: usize) -> f64 {
    frames as f64 / RATE as f64
}

impl Recording {
    /// Records stereo floats until their source ends.
    pub(super) fn of(mut source: impl Read + Send + 'static) -> Self {
        let recording = Self(Arc::default());
        let shared = recording.clone();
        std::thread::spawn(move || {
            Priority::Instrument.take();
            let (mut buffer, mut bytes) = ([0; 1 << 16], Vec::new());
            while let Ok(count @ 1..) = source.read(&mut buffer) {
                let (moment, mut tape) = (now(), shared.tape());
                let first = tape.left.len();
                tape.arrivals.push((first, moment));
                bytes.extend_from_slice(&buffer[..count]);
                let (frames, rest) = bytes.as_chunks::<FRAME_BYTES>();
                tape.left.extend(frames.iter().map(|&[a, b, c, d, ..]| f32::from_le_bytes([a, b, c, d])));
                bytes = rest.to_vec();
            }
        });
        recording
    }

    fn tape(&self) -> MutexGuard<'_, Tape> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// How many frames there are so far.
    pub fn frames(&self) -> usize {
        self.tape().left.len()
    }

    /// Some of the frames, if they have all arrived.
    pub fn samples(&self, frames: Range<usize>) -> Option<Vec<f32>> {
        self.tape().left.get(frames).map(<[f32]>::to_vec)
    }

    /// When a frame was played.
    ///
    /// The sink hands a piece over as it begins to play it. Most arrive within 0.1 ms of one line, and on a busy machine a
    /// few come up to 2 ms before it or after, so the median of those nearby decides.
    pub fn moment_of(&self, frame: usize) -> f64 {
        let arrivals = &self.tape().arrivals;
        let before = |frame: usize| arrivals.partition_point(|(first, _)| *first <= frame);
        let near = &arrivals[before(frame.saturating_sub(NEAR)).saturating_sub(1)..before(frame + NEAR)];
        let mut origins: Vec<f64> = near.iter().map(|&(first, moment)| moment - seconds(first)).collect();
        *origins.select_nth_unstable_by(near.len() / 2, f64::total_cmp).1 + seconds(frame)
    }

    /// How far into the recording a moment is, in seconds.
    pub fn position_at(&self, moment: f64) -> f64 {
        let frame = {
            let arrivals = &self.tape().arrivals;
            arrivals[arrivals.partition_point(|(_, arrived)| *arrived <= moment).saturating_sub(1)].0
        };
        seconds(frame) + moment - self.moment_of(frame)
    }
}
