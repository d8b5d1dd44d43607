//! Which part of the song is heard when.

use std::ops::Range;

use beatwright_time::{DeviceTime, Micros, SongTime};

use super::Passage;

/// A passage with its loop unrolled. Distances along it are in the song's own time, from the passage's start.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub from: SongTime,
    pub rate: f64,
    looped: Option<Range<SongTime>>,
}

impl Course {
    pub fn of(passage: &Passage) -> Self {
        let rates = Passage::RATES;
        let rate = if passage.rate.is_nan() { 1.0 } else { passage.rate.clamp(*rates.start(), *rates.end()) };
        let is_usable =
            |range: &Range<SongTime>| range.end - range.start >= Passage::SHORTEST_LOOP && passage.from < range.end;
        Self { from: passage.from, rate, looped: passage.looped.clone().filter(is_usable) }
    }

    /// Rounded up, as [`Stretch::moment_of`] rounds down, which keeps each moment within the time that was asked about.
    pub fn distance_after(&self, elapsed: Micros) -> Micros {
        Micros((elapsed.0 as f64 * self.rate).ceil() as i64)
    }

    pub fn lap_at(&self, distance: Micros) -> i64 {
        match &self.looped {
            Some(range) => ((self.from + distance - range.start).0 / (range.end - range.start).0).max(0),
            None => 0,
        }
    }

    /// The position that would be at distance 0 if all of the course were like this lap.
    pub fn origin_of(&self, lap: i64) -> SongTime {
        let length = self.looped.as_ref().map_or(0, |range| (range.end - range.start).0);
        self.from - Micros(length.saturating_mul(lap))
    }

    /// The distance at which a lap ends, if it does.
    pub fn end_of(&self, lap: i64) -> Option<Micros> {
        self.looped.as_ref().map(|range| range.end - self.origin_of(lap))
    }

    pub fn stretches(&self, start: DeviceTime, between: Range<DeviceTime>) -> Vec<Stretch> {
        let mut distance = self.distance_after(between.start - start).max(Micros::ZERO);
        let last = self.distance_after(between.end - start);
        let mut stretches = Vec::new();
        while distance < last {
            let lap = self.lap_at(distance);
            let (origin, end) = (self.origin_of(lap), self.end_of(lap).map_or(last, |end| end.min(last)));
            stretches.push(Stretch { positions: origin + distance..origin + end, origin, start, rate: self.rate });
            distance = end;
        }
        stretches
    }
}

/// A part of the song that is heard without a jump.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    /// What is heard. Over times that meet end to end, each position comes up once a lap.
    pub positions: Range<SongTime>,
    origin: SongTime,
    start: DeviceTime,
    rate: f64,
}

impl Stretch {
    /// When `position` reaches the speakers on this lap.
    pub fn moment_of(&self, position: SongTime) -> DeviceTime {
        self.start + Micros(((position - self.origin).0 as f64 / self.rate).floor() as i64)
    }
}
