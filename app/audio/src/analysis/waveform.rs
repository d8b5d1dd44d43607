//! How far the mono mix swings.

use std::ops::Range;

use super::mono;
use super::pyramid::{LEAST_CELLS, Pyramid, Summary};

const CELL_FRAMES: usize = 64;

/// The mono mix over some time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    /// The lowest sample.
    pub min: f32,
    /// The highest sample.
    pub max: f32,
    /// The root of the samples' mean square.
    pub rms: f32,
}

#[derive(Clone, Copy)]
struct Swing {
    min: f32,
    max: f32,
    squares: f32,
    frames: u32,
}

impl Swing {
    fn of(frames: &[[f32; 2]]) -> Option<Self> {
        let swing = |sample| Self { min: sample, max: sample, squares: sample * sample, frames: 1 };
        frames.iter().map(mono).map(swing).reduce(Self::join)
    }
}

impl Summary for Swing {
    fn join(self, other: Self) -> Self {
        // A sound holds no NaN, and `f32::min` takes several times as long for allowing it.
        Self {
            min: if other.min < self.min { other.min } else { self.min },
            max: if other.max > self.max { other.max } else { self.max },
            squares: self.squares + other.squares,
            frames: self.frames + other.frames,
        }
    }
}

pub(super) struct Waveform(Pyramid<Swing>);

impl Waveform {
    pub fn of(frames: &[[f32; 2]]) -> Self {
        let mut cells = Vec::with_capacity(frames.len().div_ceil(CELL_FRAMES));
        cells.extend(frames.chunks(CELL_FRAMES).filter_map(Swing::of));
        Self(Pyramid::new(cells))
    }

    pub fn level(&self, frames: &[[f32; 2]], range: Range<usize>) -> Level {
        let swing = if range.len() < CELL_FRAMES * LEAST_CELLS {
            frames.get(range).and_then(Swing::of)
        } else {
            self.0.over(range.start / CELL_FRAMES..range.end.div_ceil(CELL_FRAMES))
        };
        swing.map_or_else(Level::default, |Swing { min, max, squares, frames }| Level {
            min,
            max,
            rms: (squares / frames as f32).sqrt(),
        })
    }
}
