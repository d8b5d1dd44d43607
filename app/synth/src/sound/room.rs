//! The echo and the reverb that all parts share.

use beatwright_time::TempoMap;

use super::filter::{FLAT, Filter, NOT_QUITE_SILENCE};
use super::{Frame, frames, gain_of};
use crate::RATE;

/// A dotted eighth, which falls between the notes of most melodies.
const ECHO_BEATS: f64 = 0.75;
/// The second repeat is nearly as loud as the first, so that the echo does not lean to one side.
const ECHO_IN: f32 = 0.85;
const ECHO_ACROSS: f32 = 0.92;
const ECHO_BACK: f32 = 0.17;
/// How long the reverb takes to fall by 60 dB.
const REVERB_SECONDS: f32 = 1.4;
/// A gap before the reverb keeps the start of each note clear.
const REVERB_GAP_SECONDS: f32 = 0.015;
/// Lengths in frames. They are prime, so that no two lines ring at the same pitches.
const DIFFUSER_FRAMES: [usize; 3] = [149, 397, 613];
const TANK_FRAMES: [usize; 8] = [1123, 1361, 1613, 1907, 2179, 2473, 2801, 3167];
/// Bass in either effect only muddies the mix.
const LOWEST_HZ: f32 = 250.0;

/// Adds both effects to `mix`. Each of `sends` is the echo's input, then the reverb's.
pub(super) fn add(mix: &mut [Frame], sends: &[[f32; 2]], tempo_map: &TempoMap) {
    let mut thin = Filter::new(LOWEST_HZ, FLAT);
    let mut echo = Echo::new(tempo_map.time_at(ECHO_BEATS).0.frames(RATE) as usize);
    let mut reverb = Reverb::new();
    for (frame, send) in mix.iter_mut().zip(sends) {
        let [to_echo, to_reverb] = thin.high_pass(*send);
        let (repeats, room) = (echo.next(to_echo), reverb.next(to_reverb));
        *frame = [frame[0] + repeats[0] + room[0], frame[1] + repeats[1] + room[1]];
    }
}

/// A delay line.
struct Line {
    samples: Box<[f32]>,
    position: usize,
    smoothed: f32,
}

impl Line {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length].into(), position: 0, smoothed: 0.0 }
    }

    #[inline(always)]
    fn oldest(&self) -> f32 {
        self.samples[self.position]
    }

    /// The oldest sample with some treble taken off. Call it once a frame.
    #[inline(always)]
    fn oldest_dulled(&mut self, treble: f32) -> f32 {
        self.smoothed += treble * (self.oldest() - self.smoothed);
        self.smoothed
    }

    #[inline(always)]
    fn push(&mut self, sample: f32) {
        self.samples[self.position] = sample + NOT_QUITE_SILENCE;
        let next = self.position.wrapping_add(1);
        self.position = if next == self.samples.len() { 0 } else { next };
    }
}

/// Repeats that go from side to side.
struct Echo([Line; 2]);

impl Echo {
    fn new(length: usize) -> Self {
        Self([Line::new(length), Line::new(length)])
    }

    #[inline(always)]
    fn next(&mut self, input: f32) -> Frame {
        let [left, right] = &mut self.0;
        let output = [left.oldest_dulled(0.35), right.oldest_dulled(0.35)];
        left.push(input * ECHO_IN + output[1] * ECHO_BACK);
        right.push(output[0] * ECHO_ACROSS);
        output
    }
}

/// All-pass filters smear the input, and a network of delay lines that feed each other makes the tail.
struct Reverb {
    gap: Line,
    diffusers: [Line; 3],
    tank: [Line; 8],
    feedback: [f32; 8],
}

impl Reverb {
    fn new() -> Self {
        // The mixing below makes eight times the power, which the square root takes back.
        let feedback = |length| gain_of(-60.0 * length as f32 / frames(REVERB_SECONDS) as f32) / libm::sqrtf(8.0);
        Self {
            gap: Line::new(frames(REVERB_GAP_SECONDS)),
            diffusers: DIFFUSER_FRAMES.map(Line::new),
            tank: TANK_FRAMES.map(Line::new),
            feedback: TANK_FRAMES.map(feedback),
        }
    }

    #[inline(always)]
    fn next(&mut self, input: f32) -> Frame {
        let mut smeared = self.gap.oldest();
        self.gap.push(input);
        for line in &mut self.diffusers {
            let stored = smeared + 0.6 * line.oldest();
            smeared = line.oldest() - 0.6 * stored;
            line.push(stored);
        }
        let mut tails = [0.0; 8];
        for (index, tail) in tails.iter_mut().enumerate() {
            *tail = self.tank[index].oldest_dulled(0.62) * self.feedback[index];
        }
        let mixed = hadamard(tails);
        for (index, line) in self.tank.iter_mut().enumerate() {
            line.push(mixed[index] + smeared);
        }
        [0.7 * mixed[3], 0.7 * mixed[6]]
    }
}

/// Every output is all the inputs, each with a different pattern of signs.
#[inline(always)]
fn hadamard(values: [f32; 8]) -> [f32; 8] {
    #[inline(always)]
    fn pairs([a, b, c, d, e, f, g, h]: [f32; 8]) -> [f32; 8] {
        [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h]
    }
    pairs(pairs(pairs(values)))
}
