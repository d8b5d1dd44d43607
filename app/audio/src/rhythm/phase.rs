//! Where the beats of a tempo fall. The sharpest attack is often the off-beat's, so other signs are weighed with it.

use super::Rhythm;
use super::curve::{Curve, PLACES, RATE, dot, mean};
use super::hearing::CHORD_RATE;

/// So many of a beat's strongest attacks might be the beat itself.
const RIVALS: usize = 4;
/// How long a drum's sound is listened to.
const HIT_SECONDS: f64 = 0.08;
/// An attack this near a beat is on it.
const ON_THE_BEAT: f64 = 0.01;
/// Two hits of the very same sound differ by up to this much in level, by where they fall between two points.
const SLIGHT_DIFFERENCE: f32 = 0.05;
/// A weak beat's attack is at least this share of the mean beat's.
const FAIR_SHARE: f32 = 0.5;

/// The weights of the signs in [`Grid::rivals`]. docs/tempo-detection.md says how they were fitted.
const BEAT_WEIGHTS: [f32; 6] = [2.9, 3.0, 2.0, 3.4, 3.7, 0.6];
/// The same for [`Grid::bar_signs`].
const BAR_WEIGHTS: [f32; 3] = [3.3, 1.1, 1.7];
/// What being the music's very first sound counts for, beside those.
const OPENING_WEIGHT: f32 = 2.0;
const BEATS_A_BAR: usize = 4;

/// Evenly spaced beats, in seconds on a song's curves.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The first that is in the song.
    pub phase: f64,
    pub period: f64,
}

impl Grid {
    /// The likeliest beats of a tempo.
    pub fn fitted(rhythm: &Rhythm, bpm: f64) -> Option<Self> {
        let scored =
            Self::rivals(rhythm, 60.0 / bpm).into_iter().map(|(grid, signs)| (grid, dot(&signs, &BEAT_WEIGHTS)));
        Some(scored.max_by(|one, other| one.1.total_cmp(&other.1))?.0)
    }

    /// Each place where the beats might be, with the signs that they are.
    pub fn rivals(rhythm: &Rhythm, period: f64) -> Vec<(Self, [f32; 6])> {
        let (onsets, harmony) = (rhythm.onsets.cycle(period), chord_changes(rhythm, period / 2.0).cycle(period));
        let rises = rhythm.heard.rises.each_ref().map(|rises| rises.cycle(period));
        let highest = rises.iter().map(|cycle| cycle.highest()).fold(0.0, f32::max);
        let rival = |(place, part): (usize, f64)| {
            let grid = Self { phase: ((place as f64 + part) / PLACES as f64).rem_euclid(1.0) * period, period };
            let [bass, body, voices, crack, _] =
                rises.each_ref().map(|cycle| (cycle.0[place] - cycle.mean()) / (cycle.highest() + 0.3 * highest));
            let chord_change = harmony.0[place] / harmony.mean().max(f32::MIN_POSITIVE) - 1.0;
            let strength = onsets.0[place] / onsets.highest();
            (grid, [strength, body + voices, crack, chord_change, grid.backbeat(rhythm), bass])
        };
        onsets.peaks().into_iter().take(RIVALS).map(rival).collect()
    }

    pub fn beats(self, rhythm: &Rhythm) -> impl Iterator<Item = f64> + Clone + use<> {
        let count = ((rhythm.seconds() - self.phase) / self.period) as u32;
        (0..count).map(move |beat| self.phase + f64::from(beat) * self.period)
    }

    /// How much more a beat sounds like the next but one than like the next, as when kick and snare take turns.
    pub fn backbeat(self, rhythm: &Rhythm) -> f32 {
        let (mut next, mut next_but_one) = (0.0, 0.0);
        for levels in &rhythm.heard.levels {
            let hits: Vec<_> = self.beats(rhythm).map(|beat| levels.mean(beat, beat + HIT_SECONDS)).collect();
            for [hit, second, third] in hits.array_windows() {
                next += (hit - second).abs();
                next_but_one += (hit - third).abs();
            }
        }
        let slight = SLIGHT_DIFFERENCE * (self.beats(rhythm).count() * rhythm.heard.levels.len()).max(1) as f32;
        2.0 * (next - next_but_one) / (next + next_but_one + slight)
    }

    /// Near 1 if every second or third beat has no attack but a hi-hat's, and 0 if all have a fair one.
    pub fn vacancy(self, rhythm: &Rhythm) -> f32 {
        let attack = |beat| rhythm.heard.rises[..3].iter().map(|rises| rises.peak_near(beat, ON_THE_BEAT)).sum();
        let attacks: Vec<f32> = self.beats(rhythm).map(attack).collect();
        let every = |stride: usize, first: usize| mean(attacks.iter().copied().skip(first).step_by(stride));
        let weakest = [(2, 0), (2, 1), (3, 0), (3, 1), (3, 2)].map(|(stride, first)| every(stride, first));
        let share = weakest.into_iter().fold(f32::MAX, f32::min) / every(1, 0).max(f32::MIN_POSITIVE);
        (1.0 - share / FAIR_SHARE).max(0.0)
    }

    /// For each of the first four beats, the signs that bars begin there: a new chord, the bass, and a change in
    /// the whole sound.
    pub fn bar_signs(self, rhythm: &Rhythm) -> [[f32; 3]; BEATS_A_BAR] {
        let (harmony, heard) = (chord_changes(rhythm, 2.0 * self.period), &rhythm.heard);
        let signs = |beat: f64| {
            let change =
                heard.levels.iter().map(|levels| step_at(levels, beat, 4.0 * self.period).powi(2)).sum::<f32>();
            [harmony.at(beat), heard.rises[0].peak_near(beat, ON_THE_BEAT), change * change]
        };
        let beats: Vec<_> = self.beats(rhythm).map(signs).collect();
        let mean_of = |first: usize, stride: usize, sign: usize| {
            mean(beats.iter().skip(first).step_by(stride).map(|signs| signs[sign]))
        };
        std::array::from_fn(|first| {
            std::array::from_fn(|sign| mean_of(first, BEATS_A_BAR, sign) / mean_of(0, 1, sign).max(f32::MIN_POSITIVE))
        })
    }

    /// The start of the bar in which the music begins, or of the next if that lies before `earliest`.
    pub fn first_downbeat(self, rhythm: &Rhythm, earliest: f64) -> f64 {
        let opening = (rhythm.opening() - self.phase) / self.period;
        let opens_on = ((opening - opening.round()).abs() < 0.15).then(|| opening.round().rem_euclid(4.0) as usize);
        let signs = self.bar_signs(rhythm);
        let score = |beat: usize| dot(&signs[beat], &BAR_WEIGHTS) + OPENING_WEIGHT * f32::from(opens_on == Some(beat));
        let downbeat = (0..BEATS_A_BAR).max_by(|&one, &other| score(one).total_cmp(&score(other))).unwrap_or(0) as f64;
        let (first, bar) = (self.phase + downbeat * self.period, BEATS_A_BAR as f64 * self.period);
        let bars = ((opening + 0.2 - downbeat) / BEATS_A_BAR as f64).floor();
        first + bars.max(((earliest - first) / bar).ceil()) * bar
    }
}

/// How much higher a curve is after a time than before it.
fn step_at(curve: &Curve, seconds: f64, reach: f64) -> f32 {
    let is_whole = seconds >= reach && (seconds + reach) * RATE <= curve.0.len() as f64;
    if is_whole { curve.mean(seconds, seconds + reach) - curve.mean(seconds - reach, seconds) } else { 0.0 }
}

/// How unlike the notes of the next `reach` seconds are to those of the last.
fn chord_changes(rhythm: &Rhythm, reach: f64) -> Curve {
    let (chords, reach) = (&rhythm.heard.chords, ((reach * CHORD_RATE).round() as usize).max(2));
    let mut changes = Curve(vec![0.0; chords.len()]);
    for (change, around) in changes.0.iter_mut().skip(reach).zip(chords.windows(2 * reach + 1)) {
        let pairs = around[..reach].iter().zip(&around[reach + 1..]);
        let step =
            pairs.fold([0.0; 12], |step, (old, new)| std::array::from_fn(|note| step[note] + new[note] - old[note]));
        *change = dot(&step, &step);
    }
    // Read as a curve, the chords pass too quickly by this much.
    let slowed = CHORD_RATE / RATE;
    Curve((0..rhythm.onsets.0.len()).map(|point| changes.at(point as f64 / RATE * slowed)).collect())
}
