//! When the beats are, and how the time around each is divided.

mod json;
pub mod list;

use beatwright_plugin::time::{Micros, SongTime, TempoMap};

/// In a long rest, enemies hurt this soon after their beat rather than halfway to the next.
const LATEST_DAMAGE: Micros = Micros::from_millis(500);
/// More beats than anybody plays, and few enough to count with.
const ENDLESS: i64 = 1 << 32;

/// One beat's share of the song. Every bound is included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub index: i64,
    pub opens: SongTime,
    pub beat: SongTime,
    pub closes: SongTime,
    /// Enemies hurt as this microsecond ends: after any press of this window, and before any of the next.
    pub damage: SongTime,
}

/// The beats of a song, in order.
#[derive(Clone, Debug)]
pub enum Beats {
    Listed(Vec<SongTime>),
    /// Counts of a tempo map that come again every `length` counts.
    Cycle {
        counts: Vec<f64>,
        length: f64,
        map: TempoMap,
    },
}

impl Default for Beats {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl Beats {
    fn count(&self) -> i64 {
        match self {
            Self::Listed(times) => times.len() as i64,
            Self::Cycle { counts, .. } => ENDLESS * i64::from(!counts.is_empty()),
        }
    }

    fn time(&self, index: i64) -> SongTime {
        match self {
            Self::Listed(times) => times[index as usize],
            Self::Cycle { counts, length, map } => {
                let each = counts.len() as i64;
                map.time_at(counts[(index % each) as usize] + (index / each) as f64 * length)
            }
        }
    }

    /// How many of the first `count` come before a time.
    fn before(&self, time: SongTime, count: i64) -> i64 {
        let (mut low, mut high) = (0, count.min(1));
        while high < count && self.time(high - 1) < time {
            (low, high) = (high, count.min(high * 2));
        }
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if self.time(middle) < time { (middle + 1, high) } else { (low, middle) };
        }
        low
    }
}

/// How the grid's own song ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub length: Micros,
    pub loops: bool,
}

/// The beats that are played, with their windows.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    beats: Beats,
    /// Those before this one are before the song starts.
    first: i64,
    /// How many there are, or in a loop how many a lap has.
    count: i64,
    lap: Option<Micros>,
    /// How far either side of a beat a press may be.
    pub window: Micros,
}

impl Schedule {
    pub fn new(beats: Beats, ending: Option<Ending>, window: Micros) -> Self {
        let first = beats.before(SongTime::ZERO, beats.count());
        let lap = ending.filter(|ending| ending.loops).map(|ending| ending.length);
        // A recording runs on a little past its last bar line, where the next lap's first beat is meant.
        let spare = match (&beats, lap) {
            (Beats::Cycle { counts, length, map }, Some(lap)) if counts.len() == 1 && first < beats.count() => {
                let end = map.beats_at(SongTime(lap));
                let half = map.time_at(end) - map.time_at(end - length / 2.0);
                (half - beats.time(first).0).max(Micros::ZERO)
            }
            (_, Some(_)) if first < beats.count() => (list::ONE_BEAT - beats.time(first).0).max(Micros::ZERO),
            _ => Micros::ZERO,
        };
        let last = ending.map_or(beats.count(), |ending| beats.before(SongTime(ending.length - spare), beats.count()));
        let count = (last - first).max(0);
        Self { beats, first, count, lap: lap.filter(|_| count > 0), window }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// In a loop the count goes on into the next lap and, if there has been one, back into the last.
    fn beat(&self, index: i64, has_looped: bool) -> Option<SongTime> {
        match self.lap {
            Some(lap) if index >= 0 || has_looped => {
                let laps = Micros(lap.0.saturating_mul(index.div_euclid(self.count)));
                Some(self.beats.time(self.first + index.rem_euclid(self.count)) + laps)
            }
            _ => (0..self.count).contains(&index).then(|| self.beats.time(self.first + index)),
        }
    }

    pub fn turn(&self, index: i64, has_looped: bool) -> Option<Turn> {
        let beat = self.beat(index, has_looped)?;
        let halfway = |other| self.beat(other, has_looped).map(|other| Micros((beat.0.0 + other.0.0).div_euclid(2)));
        let start = halfway(index - 1).map_or(SongTime::EARLIEST, |halfway| SongTime(halfway + Micros(1)));
        let end = halfway(index + 1).map_or(SongTime(Micros(i64::MAX)), SongTime);
        let (opens, closes) = ((beat - self.window).max(start), (beat + self.window).min(end));
        Some(Turn { index, opens, beat, closes, damage: (beat + LATEST_DAMAGE).clamp(closes, end.max(closes)) })
    }

    /// The turns that are not over by a time, from the one that it is in.
    pub fn turns_from(&self, time: SongTime, has_looped: bool) -> impl Iterator<Item = Turn> {
        let (laps, within) = match self.lap {
            Some(lap) if has_looped || time >= SongTime::ZERO => {
                (time.0.0.div_euclid(lap.0), SongTime(Micros(time.0.0.rem_euclid(lap.0))))
            }
            _ => (0, time),
        };
        let next = laps * self.count + (self.beats.before(within, self.first + self.count) - self.first).max(0);
        let last = self.turn(next - 1, has_looped).filter(|turn| turn.damage >= time);
        last.into_iter().chain((next..).map_while(move |index| self.turn(index, has_looped)))
    }

    /// The turns of one time through the song.
    pub fn one_lap(&self) -> impl Iterator<Item = Turn> {
        (0..self.count).map_while(|index| self.turn(index, false))
    }
}
