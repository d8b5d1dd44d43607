//! Which multiple of a song's pulse is its beat.

use beatwright_time::SongTime;

use super::curve::{Curve, dot, mean};
use super::phase::Grid;
use super::pulse::Pulses;
use super::{LAG, Rhythm, TEMPOS};

/// A shorter sound has too few beats to tell.
const LEAST_SECONDS: f64 = 4.0;
const MOST_CANDIDATES: usize = 3;
/// The beat is one of these multiples of a pulse.
const RATIOS: [f64; 11] = [0.25, 1.0 / 3.0, 0.5, 2.0 / 3.0, 0.75, 1.0, 4.0 / 3.0, 1.5, 2.0, 3.0, 4.0];
/// Tempos within this share of each other are one.
const ALIKE: f64 = 0.015;
/// A second pulse, as of a part in another tempo, is looked at if it has this share of the first one's power.
const RIVAL_POWER: f32 = 0.4;
/// Most songs that are charted lie within so many octaves of this tempo.
const USUAL_BPM: f64 = 145.0;
const USUAL_OCTAVES: f64 = 0.42;
/// Faster than this, a kick and a hi-hat in turn are far likelier one beat than two.
const RARE_BPM: f64 = 225.0;
const RARITY: f64 = 1.5;
/// The weights of [`Evidence::signs`]. docs/tempo-detection.md says how they were fitted.
const WEIGHTS: [f32; 7] = [4.9, 17.0, -5.9, -1.3, -1.2, 1.6, -3.5];
/// Noise seems to repeat by up to this much, over the square root of its seconds, and no music by less than the second.
const CHANCE_REPEATS: f32 = 0.2;
const LEAST_REPEATS: f32 = 0.03;
/// A beat that seems to lie this little before the file is on its first sample.
const EARLY_START: f64 = 0.012;

/// A tempo that a song may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// Beats a minute.
    pub bpm: f64,
    /// The downbeat on which the music starts, or the last one before that which is within the file.
    pub first_beat: SongTime,
    /// From 0 to 1: how likely this is the beat, times [`Self::steadiness`].
    pub confidence: f64,
    /// From 0 to 1: how well the whole song keeps to this one grid.
    pub steadiness: f64,
}

impl Candidate {
    /// Whether one grid serves the song, rather than its tempo drifting or changing.
    pub fn is_steady(&self) -> bool {
        self.steadiness >= 0.75
    }
}

/// A song, made ready for telling its beat from the other pulses.
pub(super) struct Evidence<'a> {
    rhythm: &'a Rhythm,
    pub pulses: Pulses<'a>,
    /// By register, blurred so that loosely played attacks still meet.
    attacks: [Curve; 5],
    /// Each register's share of the sound.
    tones: [Curve; 5],
    snare: [Curve; 2],
}

impl<'a> Evidence<'a> {
    pub fn of(rhythm: &'a Rhythm) -> Self {
        let (levels, rises) = (&rhythm.heard.levels, &rhythm.heard.rises);
        let whole = Curve::mean_of(levels);
        let tone =
            |own: &Curve| Curve(own.0.iter().zip(&whole.0).map(|(own, whole)| own - whole).collect()).relief(1.0);
        Self {
            rhythm,
            pulses: Pulses::of(&rhythm.onsets),
            attacks: rises.each_ref().map(|rises| rises.blurred(0.015).relief(1.0)),
            tones: levels.each_ref().map(tone),
            snare: [2, 3].map(|register| levels[register].relief(1.0)),
        }
    }

    /// How alike the attacks are one, two, four and eight beats apart.
    pub fn repeats(&self, period: f64) -> f32 {
        mean([1.0, 2.0, 4.0, 8.0].map(|beats| likeness(&self.attacks, beats * period)))
    }

    /// The signs that a grid is the beat. A beat repeats, divides in four, and has kick and
    /// snare take turns. Half the tempo sounds all alike two beats on, and twice the tempo has a slower pulse
    /// and empty beats.
    pub fn signs(&self, grid: Grid) -> [f32; 7] {
        let (period, bpm) = (grid.period, 60.0 / grid.period);
        let [slower, sixteenths] = [0.5, 4.0].map(|multiple| self.pulses.amplitude(bpm * multiple));
        [
            self.repeats(period),
            sixteenths,
            slower,
            likeness(&self.tones, 2.0 * period),
            likeness(&self.snare, 2.0 * period),
            grid.backbeat(self.rhythm),
            grid.vacancy(self.rhythm),
        ]
    }

    /// Every tempo that might be the beat, with its pulse's share of the strongest one's power.
    pub fn tempos(&self) -> Vec<(f64, f32)> {
        let Some((first, power)) = self.pulses.strongest(|_| true) else { return Vec::new() };
        let is_new = |bpm: f64| RATIOS.iter().all(|ratio| (bpm / (first * ratio) - 1.0).abs() > ALIKE);
        let second = self.pulses.strongest(is_new).map(|(bpm, own)| (bpm, own / power));
        let family = |(bpm, share): (f64, f32)| RATIOS.map(|ratio| (bpm * ratio, share));
        let rivals = second.filter(|&(_, share)| share >= RIVAL_POWER).into_iter().flat_map(family);
        let all = family((first, 1.0)).into_iter().chain(rivals.filter(|&(bpm, _)| is_new(bpm)));
        all.filter(|(bpm, _)| TEMPOS.contains(&bpm.round())).collect()
    }
}

fn likeness(curves: &[Curve], seconds: f64) -> f32 {
    mean(curves.iter().map(|curve| curve.likeness(seconds)))
}

impl Rhythm {
    /// Up to three tempos, the likeliest first, each as one grid for the whole song. There are none for silence, for
    /// noise and for a sound of under four seconds. It is work for a job.
    pub fn tempos(&self) -> Vec<Candidate> {
        if self.seconds() < LEAST_SECONDS || !self.has_attacks() {
            return Vec::new();
        }
        let evidence = Evidence::of(self);
        let weigh = |(bpm, share): (f64, f32)| {
            let bpm = evidence.pulses.rounded(bpm);
            let grid = Grid::fitted(self, bpm)?;
            let unusual = 0.5 * ((bpm / USUAL_BPM).log2() / USUAL_OCTAVES).powi(2) + RARITY * f64::from(bpm > RARE_BPM);
            let odds = (f64::from(dot(&evidence.signs(grid), &WEIGHTS)) - unusual).exp() * f64::from(share).powi(2);
            Some((bpm, grid, odds))
        };
        let mut weighed: Vec<_> = evidence.tempos().into_iter().filter_map(weigh).collect();
        weighed.sort_by(|one, other| other.2.total_cmp(&one.2));
        let by_chance = (CHANCE_REPEATS / (self.seconds() as f32).sqrt()).max(LEAST_REPEATS);
        if weighed.iter().all(|(_, grid, _)| evidence.repeats(grid.period) < by_chance) {
            return Vec::new();
        }
        let all_odds: f64 = weighed.iter().map(|(.., odds)| odds).sum();
        // One figure for all, since multiples of a tempo drift alike and the order must stay that of the odds.
        let steadiness = f64::from(evidence.pulses.steadiness(weighed[0].0));
        let candidate = |&(bpm, grid, odds): &(f64, Grid, f64)| {
            let first_beat = (grid.first_downbeat(self, LAG - EARLY_START) - LAG).max(0.0);
            let first_beat = SongTime::from_seconds((first_beat * 1000.0).round() / 1000.0);
            Candidate { bpm, first_beat, confidence: odds / all_odds * steadiness, steadiness }
        };
        weighed.iter().take(MOST_CANDIDATES).map(candidate).collect()
    }
}
