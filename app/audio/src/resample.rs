//! Reading a sound at another rate, through a windowed sinc.
//!
//! Each frame that comes out is a function of its number alone. There is no state to drift, to warm up after a seek
//! or to depend on where a buffer ends, and the filter is centred, so it adds no delay.

use std::f64::consts::PI;

/// Source frames under the filter. It widens in proportion when the rate goes down.
const TAPS: u32 = 32;
/// The Kaiser window's shape. With 32 taps, it leaves images 90 dB down and is flat to 0.41 of the lower rate.
const KAISER_BETA: f64 = 9.0;
/// Up to this many, each position between two source frames has a row of its own. Common rates need at most 640.
const MOST_EXACT_ROWS: u32 = 1280;
/// Other rates blend the two nearest of this many rows.
const BLENDED_ROWS: u32 = 512;

const GROUP_FRAMES: usize = 8;
/// Left and right values of a few frames: the unit that the compiler turns into vector instructions.
type Group = [f32; 2 * GROUP_FRAMES];

/// The filter from one rate to another.
pub(crate) struct Resampler {
    /// Source frames that pass in the time of `output_step` output frames, in lowest terms.
    source_step: u32,
    output_step: u32,
    rows: u32,
    groups_per_row: usize,
    /// `rows + 1` rows, for positions from 0 to 1 of the way between two source frames.
    weights: Vec<Group>,
}

/// The frames of a sound, with silence before them, and after them silence or the same again.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub frames: &'a [[f32; 2]],
    pub looping: bool,
}

impl Source<'_> {
    fn frame(self, index: i64) -> [f32; 2] {
        usize::try_from(self.wrap(index)).ok().and_then(|index| self.frames.get(index)).copied().unwrap_or_default()
    }

    fn wrap(self, index: i64) -> i64 {
        let length = self.frames.len() as i64;
        if self.looping && index >= length && length > 0 { index % length } else { index }
    }

    /// `count` frames from `index` on, unless they cross an end of the sound.
    fn run(&self, index: i64, count: usize) -> Option<&[[f32; 2]]> {
        self.frames.get(usize::try_from(self.wrap(index)).ok()?..)?.get(..count)
    }
}

impl Resampler {
    pub fn new(source_rate: u32, output_rate: u32) -> Self {
        let common = num_integer::gcd(source_rate, output_rate);
        let (source_step, output_step) = (source_rate / common, output_rate / common);
        let rows = if output_step <= MOST_EXACT_ROWS { output_step } else { BLENDED_ROWS };
        let bandwidth = (f64::from(output_rate) / f64::from(source_rate)).min(1.0);
        let groups_per_row = (f64::from(TAPS) / bandwidth / GROUP_FRAMES as f64).ceil() as usize;
        let weights = (0..=rows)
            .flat_map(|row| weights_at(f64::from(row) / f64::from(rows), bandwidth, groups_per_row))
            .collect();
        Self { source_step, output_step, rows, groups_per_row, weights }
    }

    /// How many output frames fall within `source_frames`.
    pub fn output_length(&self, source_frames: usize) -> i64 {
        (source_frames as u64 * u64::from(self.output_step)).div_ceil(self.source_step.into()) as i64
    }

    /// Fills `output` with the resampled sound from its frame `first` on.
    pub fn read(&self, source: Source, first: i64, output: &mut [[f32; 2]]) {
        if self.source_step == self.output_step {
            match source.run(first, output.len()) {
                Some(run) => output.copy_from_slice(run),
                None => output.iter_mut().zip(first..).for_each(|(frame, index)| *frame = source.frame(index)),
            }
        } else if self.rows == self.output_step {
            self.walk(first, output, |start, remainder| self.filter(source, start, remainder));
        } else {
            self.walk(first, output, |start, remainder| {
                let scaled = u64::from(remainder) * u64::from(self.rows);
                let row = (scaled / u64::from(self.output_step)) as u32;
                let blend = (scaled % u64::from(self.output_step)) as f32 / self.output_step as f32;
                let (before, after) = (self.filter(source, start, row), self.filter(source, start, row + 1));
                [0, 1].map(|side| before[side] + (after[side] - before[side]) * blend)
            });
        }
    }

    /// Gives each output frame's exact place in the source: the first frame under the filter, and how far its centre
    /// is past a whole frame, in parts of `output_step`.
    #[inline(always)]
    fn walk(&self, first: i64, output: &mut [[f32; 2]], frame_at: impl Fn(i64, u32) -> [f32; 2]) {
        let position = i128::from(first) * i128::from(self.source_step);
        let lead_in = (self.groups_per_row * GROUP_FRAMES / 2 - 1) as i64;
        let mut start = position.div_euclid(self.output_step.into()) as i64 - lead_in;
        let mut remainder = position.rem_euclid(self.output_step.into()) as u32;
        let (whole, part) = (i64::from(self.source_step / self.output_step), self.source_step % self.output_step);
        for frame in output {
            *frame = frame_at(start, remainder);
            remainder += part;
            let carry = remainder >= self.output_step;
            remainder -= if carry { self.output_step } else { 0 };
            start += whole + i64::from(carry);
        }
    }

    #[inline(always)]
    fn filter(&self, source: Source, start: i64, row: u32) -> [f32; 2] {
        let weights = &self.weights[row as usize * self.groups_per_row..][..self.groups_per_row];
        match source.run(start, self.groups_per_row * GROUP_FRAMES) {
            Some(run) => weighted_sum(weights, run.as_flattened().as_chunks().0.iter().copied()),
            None => filter_across_an_end(weights, source, start),
        }
    }
}

#[cold]
fn filter_across_an_end(weights: &[Group], source: Source, start: i64) -> [f32; 2] {
    let groups = (start..).step_by(GROUP_FRAMES);
    weighted_sum(weights, groups.map(|at| std::array::from_fn(|lane| source.frame(at + lane as i64 / 2)[lane % 2])))
}

/// Each lane keeps a sum of its own, since the compiler may not reorder one long sum of floats.
#[inline(always)]
fn weighted_sum(weights: &[Group], samples: impl Iterator<Item = Group>) -> [f32; 2] {
    let mut sums = Group::default();
    for (weights, samples) in weights.iter().zip(samples) {
        for lane in 0..sums.len() {
            sums[lane] += weights[lane] * samples[lane];
        }
    }
    let folded: [f32; 4] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 4]) + (sums[lane + 8] + sums[lane + 12]));
    [folded[0] + folded[2], folded[1] + folded[3]]
}

/// The row for a position `fraction` of the way between two source frames. It sums to 1, so steady levels stay steady.
fn weights_at(fraction: f64, bandwidth: f64, groups: usize) -> Vec<Group> {
    let half_width = (groups * GROUP_FRAMES / 2) as f64;
    let weight = |tap: usize| {
        let distance = tap as f64 + 1.0 - half_width - fraction;
        let (angle, edge) = (PI * distance * bandwidth, distance / half_width);
        let sinc = if angle == 0.0 { 1.0 } else { libm::sin(angle) / angle };
        sinc * bessel_i0(KAISER_BETA * (1.0 - edge * edge).max(0.0).sqrt())
    };
    let weights: Vec<f64> = (0..groups * GROUP_FRAMES).map(weight).collect();
    let total: f64 = weights.iter().sum();
    weights.chunks(GROUP_FRAMES).map(|group| std::array::from_fn(|lane| (group[lane / 2] / total) as f32)).collect()
}

fn bessel_i0(x: f64) -> f64 {
    (1..24).rev().fold(1.0, |rest, term| 1.0 + rest * x * x / f64::from(4 * term * term))
}
