//! Finding where new sounds begin, a little ahead of what is being played.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Tape, attack};
use crate::fourier::{Fourier, quick_length};

const WINDOW_SECONDS: f64 = 0.0105;
const STEPS_A_WINDOW: usize = 4;
/// In bins, which are about 95 Hz wide.
const BAND_EDGES: [usize; 12] = [0, 3, 6, 10, 16, 24, 36, 54, 80, 120, 160, 210];
/// A band is compared with its loudest of so many steps before. They span a period of a bass note, whose every cycle
/// would otherwise count as an onset.
const EARLIER_STEPS: Range<usize> = 3..11;
/// A band's power has to grow by this factor to count at all.
const LEAST_RISE: f32 = 2.0;
/// The sum of the bands' further rises, as natural logarithms, that makes an onset.
const LEAST_STRENGTH: f32 = 1.0;
/// Rises within this many steps of each other are one onset.
const RIVAL_STEPS: usize = 11;
/// The first of them is its start, as when a hi-hat comes with a slower bass note, unless a later one is this many
/// times as strong.
const OVERSHADOWING: f32 = 3.0;
/// Bands this far under the whole, in power, are not heard.
const MASKED: f32 = 1e-5;
/// Nor is this much power in a band: about 90 dB under a full sine.
const SILENT: f32 = 1e-10;

type Bands = [f32; BAND_EDGES.len() - 1];

pub(super) struct Onsets {
    fourier: Fourier,
    /// The middle of the next window.
    centre: i64,
    /// The latest first, in both.
    bands: VecDeque<Bands>,
    strengths: VecDeque<f32>,
    steps_since_onset: usize,
    found: Vec<i64>,
}

impl Onsets {
    pub fn new(rate: u32) -> Self {
        let fourier = Fourier::new(quick_length(WINDOW_SECONDS, rate));
        Self {
            fourier,
            centre: 0,
            bands: VecDeque::new(),
            strengths: VecDeque::new(),
            steps_since_onset: 0,
            found: Vec::new(),
        }
    }

    /// Forgets everything, and gets ready to find the onsets from `frame` on.
    pub fn restart_at(&mut self, frame: i64) {
        self.centre = frame - (EARLIER_STEPS.end + RIVAL_STEPS) as i64 * self.step();
        self.bands.clear();
        self.strengths.clear();
        self.found.clear();
    }

    /// The onsets in `frames`, in order, and perhaps one just after. Earlier ones are forgotten.
    pub fn within(&mut self, tape: &impl Tape, frames: Range<i64>) -> &[i64] {
        let window = self.fourier.window.len();
        loop {
            let judged = self.centre - RIVAL_STEPS as i64 * self.step();
            if judged - window as i64 > frames.end {
                break;
            }
            self.measure(tape);
            self.steps_since_onset += 1;
            if self.oldest_step_is_onset() {
                self.steps_since_onset = 0;
                self.found.push(attack::start_near(tape, judged, window));
            }
        }
        self.found.retain(|&onset| onset >= frames.start);
        &self.found
    }

    fn step(&self) -> i64 {
        (self.fourier.window.len() / STEPS_A_WINDOW) as i64
    }

    fn measure(&mut self, tape: &impl Tape) {
        let length = self.fourier.window.len();
        let frames = tape.excerpt(self.centre - length as i64 / 2, length);
        let mut bands = Bands::default();
        for side in 0..2 {
            let spectrum = self.fourier.of(frames.iter().map(|frame| frame[side]));
            for (power, edges) in bands.iter_mut().zip(BAND_EDGES.windows(2)) {
                *power += spectrum.iter().take(edges[1]).skip(edges[0]).map(|bin| bin.norm_sqr()).sum::<f32>();
            }
        }
        self.bands.push_front(bands);
        self.bands.truncate(EARLIER_STEPS.end);
        if self.bands.len() == EARLIER_STEPS.end {
            let floor = bands.iter().sum::<f32>() * MASKED + SILENT * (length * length) as f32;
            let rise = |band: usize| {
                let earlier = self.bands.range(EARLIER_STEPS).map(|bands| bands[band]).fold(floor, f32::max);
                libm::logf((bands[band] / (earlier * LEAST_RISE)).max(1.0))
            };
            self.strengths.push_front((0..bands.len()).map(rise).sum());
            self.strengths.truncate(RIVAL_STEPS + 1);
        }
        self.centre += self.step();
    }

    fn oldest_step_is_onset(&self) -> bool {
        let Some(&strength) = self.strengths.get(RIVAL_STEPS) else { return false };
        let later = self.strengths.range(..RIVAL_STEPS);
        strength > LEAST_STRENGTH
            && self.steps_since_onset > RIVAL_STEPS
            && later.clone().all(|&rival| rival <= strength * OVERSHADOWING)
            && later.rev().take(STEPS_A_WINDOW / 2).all(|&rival| rival <= strength)
    }
}
