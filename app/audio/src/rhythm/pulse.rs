//! The steady pulses of a whole song. The beat is a simple multiple of one, and which is decided elsewhere.

use realfft::RealFftPlanner;

use super::TEMPOS;
use super::curve::{Curve, RATE, dot, vertex};

/// A pulse is weighed with these multiples of it, since music divides its beat in two, three and four.
const MULTIPLES: [f64; 7] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0];
/// The spectrum has at least this many bins across a peak's half.
const PADDING: usize = 3;
/// Two neighbouring tempos of the search part by this many seconds over the whole song.
const SEARCH_STEP: f64 = 0.008;
/// A whole or half number is preferred if it keeps this share of the contrast, and is at most so many BPM away.
const ROUNDING_CONTRAST: f32 = 0.98;
const ROUNDING_REACH: f64 = 0.1;
/// Steadiness compares stretches of this many seconds.
const STRETCH: f64 = 10.0;
/// The parts of a song differ, so even those of a steady one agree only about this well.
const FULL_AGREEMENT: f32 = 0.7;
/// A stretch has the pulse if that is this share as clear as in the clearest.
const FAINT_PULSE: f32 = 0.3;

/// How much of a song's onsets repeats at each rate, from its start to its end.
pub(super) struct Pulses<'a> {
    onsets: &'a Curve,
    /// As shares of the whole.
    powers: Vec<f32>,
    bins_per_bpm: f64,
}

impl<'a> Pulses<'a> {
    pub fn of(onsets: &'a Curve) -> Self {
        let length = (onsets.0.len() * PADDING).next_power_of_two();
        let transform = RealFftPlanner::new().plan_fft_forward(length);
        let (mut input, mut spectrum) = (transform.make_input_vec(), transform.make_output_vec());
        input[..onsets.0.len()].copy_from_slice(&onsets.0);
        transform.process(&mut input, &mut spectrum).expect("the transform made its own buffers");
        let whole = (onsets.0.len() as f32 * dot(&onsets.0, &onsets.0)).max(f32::MIN_POSITIVE);
        let powers = spectrum.iter().map(|bin| bin.norm_sqr() / whole).collect();
        Self { onsets, powers, bins_per_bpm: length as f64 / RATE / 60.0 }
    }

    /// How strong the pulse at one rate is, from 0 to about 0.5.
    pub fn amplitude(&self, bpm: f64) -> f32 {
        let bin = (bpm * self.bins_per_bpm).round() as usize;
        self.powers.iter().skip(bin.saturating_sub(1)).take(3).copied().fold(0.0, f32::max).sqrt()
    }

    /// The strongest tempo of those that are allowed, to a small fraction of the search's step, and its power.
    pub fn strongest(&self, allows: impl Fn(f64) -> bool) -> Option<(f64, f32)> {
        let step = 1.0 + SEARCH_STEP * RATE / self.onsets.0.len() as f64;
        let tempos = std::iter::successors(Some(*TEMPOS.start()), |bpm| Some(bpm * step));
        let power = |bpm: f64| -> f32 {
            MULTIPLES.iter().map(|multiple| self.powers[(bpm * multiple * self.bins_per_bpm + 0.5) as usize]).sum()
        };
        let weighed =
            tempos.take_while(|bpm| TEMPOS.contains(bpm)).filter(|&bpm| allows(bpm)).map(|bpm| (bpm, power(bpm)));
        let (rough, power) = weighed.max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some((self.sharpened(rough, step), power))
    }

    fn contrast(&self, bpm: f64) -> f32 {
        self.onsets.cycle(60.0 / bpm).contrast()
    }

    /// The tempo nearby at which the onsets of all the beats lie most exactly on each other.
    fn sharpened(&self, rough: f64, step: f64) -> f64 {
        const REACH: i32 = 5;
        let contrasts: Vec<_> = (-REACH..=REACH).map(|steps| self.contrast(rough * step.powi(steps))).collect();
        let best =
            (1..contrasts.len() - 1).max_by(|&one, &other| contrasts[one].total_cmp(&contrasts[other])).unwrap_or(1);
        let top = best as f64 + vertex([contrasts[best - 1], contrasts[best], contrasts[best + 1]]);
        rough * step.powf(top - f64::from(REACH))
    }

    /// A whole or half number if that fits the song as well, and otherwise three decimals.
    pub fn rounded(&self, bpm: f64) -> f64 {
        let round = (bpm * 2.0).round() / 2.0;
        let fits =
            (round - bpm).abs() <= ROUNDING_REACH && self.contrast(round) >= ROUNDING_CONTRAST * self.contrast(bpm);
        if fits { round } else { (bpm * 1000.0).round() / 1000.0 }
    }

    /// How well the whole song keeps to one grid of a tempo, from 0 to 1.
    pub fn steadiness(&self, bpm: f64) -> f32 {
        let seconds = self.onsets.0.len() as f64 / RATE;
        let count = (seconds / STRETCH).round().max(3.0);
        let measure = |stretch: u32| {
            let [from, until] = [stretch, stretch + 1].map(|edge| f64::from(edge) * seconds / count);
            let onsets = self.onsets.between(from, until);
            let activity = (dot(onsets, onsets) / onsets.len() as f32).max(f32::MIN_POSITIVE);
            Stretch { pulse: self.onsets.folded(60.0 / bpm, from, until).contrast(), activity }
        };
        let stretches: Vec<_> = (0..count as u32).map(measure).collect();
        agreement(&stretches, self.contrast(bpm)) * coverage(&stretches)
    }
}

/// A part of a song, by the variance of its onsets.
struct Stretch {
    /// That which keeps to the tempo.
    pulse: f32,
    /// All of it.
    activity: f32,
}

/// How much of the stretches' pulse is left in the whole song's, beyond what chance leaves. Drift lowers it.
fn agreement(stretches: &[Stretch], whole: f32) -> f32 {
    // Sizes, not their squares, are added, so that a silent stretch counts neither way.
    let in_step = stretches.iter().map(|stretch| stretch.pulse.sqrt()).sum::<f32>().powi(2);
    let by_chance: f32 = stretches.iter().map(|stretch| stretch.pulse).sum();
    let found = whole * stretches.len().pow(2) as f32;
    ((found - by_chance) / (in_step - by_chance).max(f32::MIN_POSITIVE) / FULL_AGREEMENT).clamp(0.0, 1.0)
}

/// The share of the onsets that is in stretches which have the pulse at all. A part in another tempo lowers it.
fn coverage(stretches: &[Stretch]) -> f32 {
    let clearest = stretches.iter().map(|stretch| stretch.pulse / stretch.activity).fold(f32::MIN_POSITIVE, f32::max);
    let covered = stretches.iter().map(|stretch| stretch.activity.min(stretch.pulse / clearest / FAINT_PULSE));
    covered.sum::<f32>() / stretches.iter().map(|stretch| stretch.activity).sum::<f32>()
}
