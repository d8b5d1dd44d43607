//! Where on the tape each grain comes from.

use std::ops::Range;

use super::OVERLAP;

/// How much of the sound after an onset counts as its attack, which only the grains anchored to it may play.
const ATTACK_SECONDS: f64 = 0.008;
/// How long a grain takes to fade where it is cut short of an attack.
const FADE_SECONDS: f64 = 0.003;

/// The sizes of grains, in frames.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub speed: f64,
    pub half: i64,
    /// From one grain to the next in the output.
    pub hop: i64,
    attack: i64,
    pub fade: i64,
}

/// One window on the tape.
pub(super) struct Grain {
    /// Its middle, on the tape.
    pub centre: i64,
    /// The onset that it is lined up with.
    pub anchor: Option<i64>,
    /// The part of the tape that it may use without repeating, or covering, another attack.
    pub clear: Range<i64>,
}

impl Layout {
    pub fn new(length: usize, speed: f64, rate: u32) -> Self {
        let frames = |seconds| (seconds * f64::from(rate)) as i64;
        let length = length as i64;
        Self {
            speed,
            half: length / 2,
            hop: length / OVERLAP,
            attack: frames(ATTACK_SECONDS),
            fade: frames(FADE_SECONDS),
        }
    }

    /// The part of the tape whose onsets can affect the grain that is heard at `heard`.
    pub fn neighbourhood(&self, heard: i64) -> Range<i64> {
        let (due, reach) = (self.on_tape(heard), (3.0 * self.half as f64 * self.speed.max(1.0)) as i64);
        due - reach..due + reach
    }

    /// The grain whose middle is the output's frame `heard`, given the onsets of its neighbourhood in order.
    pub fn grain_at(&self, heard: i64, onsets: &[i64]) -> Grain {
        let (past, coming) = onsets.split_at(onsets.partition_point(|&onset| self.in_output(onset) <= heard));
        let (previous, next) = (past.last().copied(), coming.first().copied());
        // A hop longer after an onset than before it, since the vocoder also looks a hop back.
        let (lead, trail) = (self.half, self.half + self.hop);
        let anchor = [previous, next]
            .into_iter()
            .flatten()
            .filter(|&onset| (-lead..trail).contains(&(heard - self.in_output(onset))))
            .min_by_key(|&onset| (heard - self.in_output(onset)).abs());
        let centre = match (anchor, previous.map(|onset| onset + trail), next.map(|onset| onset - lead)) {
            (Some(onset), ..) => onset + heard - self.in_output(onset),
            (None, Some(earliest), Some(latest)) if earliest > latest => earliest.midpoint(latest),
            (None, earliest, latest) => {
                self.on_tape(heard).clamp(earliest.unwrap_or(i64::MIN), latest.unwrap_or(i64::MAX))
            }
        };

        // Another attack is in the way both where it lies on the tape, and where it will be heard.
        let places = |onset: &i64| [*onset, self.in_output(*onset) + centre - heard];
        let is_other = |onset: &&i64| Some(**onset) != anchor;
        let start = past.iter().filter(is_other).flat_map(places).max().map_or(i64::MIN, |place| place + self.attack);
        let end = coming.iter().filter(is_other).flat_map(places).min().unwrap_or(i64::MAX);
        Grain { centre, anchor, clear: start..end }
    }

    fn on_tape(&self, heard: i64) -> i64 {
        (heard as f64 * self.speed).round() as i64
    }

    fn in_output(&self, frame: i64) -> i64 {
        (frame as f64 / self.speed).round() as i64
    }
}
