//! Reading a sound at another rate, through a windowed sinc.
//!
//! Each frame that comes out is a function of its number alone. There is no state to drift, to warm up after a seek
//! or to depend on where a buffer ends, and the filter is centred, so it adds no delay. The sums run in the same order
//! at every vector width and are never fused, so every processor gives the same bits.

mod sinc;
mod source;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

pub(crate) use self::source::Source;

/// Source frames under the filter. It widens in proportion when the rate goes down.
const TAPS: usize = 32;
/// The filter is worked through in pieces of this many frames, each a loop of a known length.
const PIECE_FRAMES: usize = 32;
/// Up to this many, each position between two source frames has a row of its own. Common rates need at most 640.
const MOST_EXACT_ROWS: u32 = 1280;
/// Other rates blend the two nearest of this many rows.
const BLENDED_ROWS: u32 = 512;

/// Weights for a piece, the same for left and right. Aligned, since loading them is half of the work.
#[repr(align(64))]
struct Piece([[f32; 2]; PIECE_FRAMES]);

/// Where an output frame lies in the source. It is kept in whole numbers, so that it is exact however far it is.
#[derive(Clone, Copy)]
struct Place {
    /// The first frame under the filter.
    start: i64,
    /// How far the filter's centre is past a frame, in parts of `output_step`.
    remainder: u32,
}

/// The filter from one rate to another.
pub(crate) struct Resampler {
    /// Source frames that pass in the time of `output_step` output frames, in lowest terms.
    source_step: u32,
    output_step: u32,
    /// The quotient and remainder of those two.
    stride: (u32, u32),
    rows: u32,
    pieces_per_row: usize,
    /// `rows + 1` rows, for positions from 0 to 1 of the way between two source frames.
    pieces: Vec<Piece>,
    level: Level,
}

impl Resampler {
    pub fn new(source_rate: u32, output_rate: u32) -> Self {
        let common = num_integer::gcd(source_rate, output_rate);
        let (source_step, output_step) = (source_rate / common, output_rate / common);
        let rows = if output_step <= MOST_EXACT_ROWS { output_step } else { BLENDED_ROWS };
        let bandwidth = (f64::from(output_rate) / f64::from(source_rate)).min(1.0);
        let pieces_per_row = ((TAPS as f64 / bandwidth).ceil() as usize).div_ceil(PIECE_FRAMES);
        let row = |row| sinc::weights(pieces_per_row * PIECE_FRAMES, f64::from(row) / f64::from(rows), bandwidth);
        let weights: Vec<f32> = (0..=rows).flat_map(row).collect();
        let pieces = weights.as_chunks().0.iter().map(|piece| Piece(piece.map(|weight| [weight; 2]))).collect();
        let stride = num_integer::div_rem(source_step, output_step);
        Self { source_step, output_step, stride, rows, pieces_per_row, pieces, level: Level::new() }
    }

    /// How many output frames fall within `source_frames`.
    pub fn output_length(&self, source_frames: usize) -> i64 {
        (source_frames as u64 * u64::from(self.output_step)).div_ceil(self.source_step.into()) as i64
    }

    /// Fills `output` with the resampled sound from its frame `first` on.
    pub fn read(&self, source: Source, first: i64, output: &mut [[f32; 2]]) {
        if self.is_plain() {
            return source.copy(first, output);
        }
        self.read_from(source, self.place_of(first), output);
    }

    /// Whether the two rates are the same.
    pub fn is_plain(&self) -> bool {
        self.source_step == self.output_step
    }

    /// The source frames that `count` output frames from `first` on are made from.
    pub fn reach(&self, first: i64, count: usize) -> std::ops::Range<i64> {
        let place = self.place_of(first);
        place.start..place.start + self.frames_under(place, count) as i64
    }

    /// As [`Self::read`], from only the frames that [`Self::reach`] names.
    pub fn read_reach(&self, frames: &[[f32; 2]], first: i64, output: &mut [[f32; 2]]) {
        self.read_from(Source { frames, looping: false }, Place { start: 0, ..self.place_of(first) }, output);
    }

    fn read_from(&self, source: Source, place: Place, output: &mut [[f32; 2]]) {
        match source.rest_from(place.start).get(..self.frames_under(place, output.len())) {
            Some(run) if self.pieces_per_row == 1 && self.rows == self.output_step => {
                dispatch!(self.level, simd => self.read_by_row(simd, run, place.remainder, output));
            }
            _ => dispatch!(self.level, simd => self.read_by_frame(simd, source, place, output)),
        }
    }

    /// How many source frames `count` output frames from a place on are made from.
    fn frames_under(&self, place: Place, count: usize) -> usize {
        let passed =
            (u64::from(place.remainder) + count as u64 * u64::from(self.source_step)) / u64::from(self.output_step);
        passed as usize + self.pieces_per_row * PIECE_FRAMES
    }

    fn place_of(&self, frame: i64) -> Place {
        // In whole periods and a rest, since the plain product would need 128 bits, which divide slowly.
        let (source_step, output_step) = (i64::from(self.source_step), i64::from(self.output_step));
        let (periods, rest) = num_integer::div_mod_floor(frame, output_step);
        let lead_in = (self.pieces_per_row * PIECE_FRAMES / 2 - 1) as i64;
        let (whole, remainder) = num_integer::div_rem(rest * source_step, output_step);
        Place { start: periods * source_step + whole - lead_in, remainder: remainder as u32 }
    }

    #[inline(always)]
    fn after(&self, place: Place) -> Place {
        let remainder = place.remainder + self.stride.1;
        let carry = u32::from(remainder >= self.output_step);
        let start = place.start + i64::from(self.stride.0 + carry);
        Place { start, remainder: remainder - carry * self.output_step }
    }

    /// The usual case: a rate that goes up, away from the sound's ends. Loading numbers is what takes the time, so all
    /// the frames that share a row are done while it is in registers.
    #[inline(always)]
    fn read_by_row<S: Simd>(&self, simd: S, run: &[[f32; 2]], remainder: u32, output: &mut [[f32; 2]]) {
        let mut place = Place { start: 0, remainder };
        // Copied, or they would be loaded again after each frame is stored.
        let (output_step, source_step) = (self.output_step as usize, self.source_step as usize);
        for first in 0..output.len().min(output_step) {
            let weights = load(simd, &self.pieces[place.remainder as usize].0);
            let (mut index, mut start) = (first, place.start as usize);
            while let (Some(frame), Some(frames)) =
                (output.get_mut(index), run.get(start..).and_then(<[_]>::first_chunk))
            {
                total(weigh(weights, load(simd, frames)), frame);
                (index, start) = (index + output_step, start + source_step);
            }
            place = self.after(place);
        }
    }

    #[inline(always)]
    fn read_by_frame<S: Simd>(&self, simd: S, source: Source, mut place: Place, output: &mut [[f32; 2]]) {
        for frame in output {
            *frame = if self.rows == self.output_step {
                self.filter(simd, source, place.start, place.remainder)
            } else {
                let scaled = place.remainder * self.rows;
                let (row, blend) =
                    (scaled / self.output_step, (scaled % self.output_step) as f32 / self.output_step as f32);
                let before = self.filter(simd, source, place.start, row);
                let after = self.filter(simd, source, place.start, row + 1);
                [before[0] + (after[0] - before[0]) * blend, before[1] + (after[1] - before[1]) * blend]
            };
            place = self.after(place);
        }
    }

    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, source: Source, mut start: i64, row: u32) -> [f32; 2] {
        let mut sums = f32x16::splat(simd, 0.0);
        for piece in &self.pieces[row as usize * self.pieces_per_row..][..self.pieces_per_row] {
            let frames = match source.rest_from(start).first_chunk() {
                Some(frames) => frames,
                None => &across_an_end(source, start),
            };
            sums += weigh(load(simd, &piece.0), load(simd, frames));
            start += PIECE_FRAMES as i64;
        }
        let mut frame = [0.0; 2];
        total(sums, &mut frame);
        frame
    }
}

#[cold]
#[inline(never)]
fn across_an_end(source: Source, start: i64) -> [[f32; 2]; PIECE_FRAMES] {
    let mut frames = [[0.0; 2]; PIECE_FRAMES];
    source.copy(start, &mut frames);
    frames
}

// These three are written out without loops or closures, which would be compiled without the vector instructions.

#[inline(always)]
fn load<S: Simd>(simd: S, frames: &[[f32; 2]; PIECE_FRAMES]) -> [f32x16<S>; 4] {
    let quarters = frames.as_flattened().as_chunks().0;
    [
        simd.load_array_ref_f32x16(&quarters[0]),
        simd.load_array_ref_f32x16(&quarters[1]),
        simd.load_array_ref_f32x16(&quarters[2]),
        simd.load_array_ref_f32x16(&quarters[3]),
    ]
}

/// Eight partial sums of left and right.
#[inline(always)]
fn weigh<S: Simd>(weights: [f32x16<S>; 4], frames: [f32x16<S>; 4]) -> f32x16<S> {
    (weights[0] * frames[0] + weights[1] * frames[1]) + (weights[2] * frames[2] + weights[3] * frames[3])
}

/// Writes in place, since a pair that is returned takes a slow way round through the whole-number registers.
#[inline(always)]
fn total<S: Simd>(sums: f32x16<S>, frame: &mut [f32; 2]) {
    let halves = sums.split();
    let quarters = (halves.0 + halves.1).split();
    let pair = quarters.0 + quarters.1;
    *frame = [pair[0] + pair[2], pair[1] + pair[3]];
}
