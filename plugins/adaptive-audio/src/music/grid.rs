//! A piece's beats, round and round, and where its locations fall.

use beatwright_plugin::time::{Micros, SongTime, TempoMap};
use serde::{Deserialize, Serialize};

use super::{Anchor, Location, Marker, Span, Unit};

/// Moments that are this close are the same one. It is under a sample, and over the rounding of a tempo map.
pub const INSTANT: f64 = 4e-6;

/// The beats of a piece that goes round. Its times are seconds from the first beat of its first lap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The beats of one lap, by positions in its sounds.
    pub map: TempoMap,
    /// How many a lap has. At least one.
    pub beats: i64,
}

impl Grid {
    /// Its tempo, if that and its metre never change.
    pub fn steady_tempo(&self) -> Option<f64> {
        match self.map.changes() {
            [only] if only.stop == Micros::ZERO && only.beat.numerator() == 0 => only.tempo,
            _ => None,
        }
    }

    /// How much of its sounds comes before the first beat.
    pub fn lead_in(&self) -> f64 {
        self.map.first_beat().seconds()
    }

    /// How long a lap lasts.
    pub fn seconds(&self) -> f64 {
        self.time_in_lap(self.beats as f64)
    }

    /// Where a beat of the first lap falls. The map's own answer is rounded, which would add up over many laps.
    pub fn time_in_lap(&self, beat: f64) -> f64 {
        self.steady_tempo()
            .map_or_else(|| self.map.time_at(beat).seconds() - self.lead_in(), |tempo| beat * 60.0 / tempo)
    }

    fn beats_in_lap(&self, time: f64) -> f64 {
        let mapped = || self.map.beats_at(SongTime::from_seconds(time + self.lead_in()));
        self.steady_tempo().map_or_else(mapped, |tempo| time * tempo / 60.0)
    }

    /// The lap that a time is in.
    pub fn lap_at(&self, time: f64) -> f64 {
        ((time + INSTANT) / self.seconds()).floor()
    }

    /// Where a beat falls, counting on through the laps.
    pub fn time_at(&self, beat: f64) -> f64 {
        let lap = (beat / self.beats as f64).floor();
        lap * self.seconds() + self.time_in_lap(beat - lap * self.beats as f64)
    }

    /// The count at a time, going on through the laps.
    pub fn beats_at(&self, time: f64) -> f64 {
        let lap = self.lap_at(time);
        lap * self.beats as f64 + self.beats_in_lap(time - lap * self.seconds())
    }

    /// The beat at which a bar starts, or some share of one.
    pub fn beat_of_bar(&self, bar: f64) -> f64 {
        let starts =
            self.map.changes().iter().filter(|change| change.metre.is_some()).map(|change| change.beat.to_f64());
        let start = starts.take_while(|&beat| self.map.bar_at(beat).bar as f64 <= bar).last().unwrap_or(0.0);
        let there = self.map.bar_at(start);
        start + (bar - there.bar as f64) * there.metre
    }

    /// Whether another can take over from it anywhere, without a change of beat or of phrase.
    pub fn fits(&self, other: &Self) -> bool {
        let (short, long) = (self.beats.min(other.beats), self.beats.max(other.beats));
        match (self.steady_tempo(), other.steady_tempo()) {
            (Some(own), Some(theirs)) => {
                own == theirs && self.map.bar_at(0.0) == other.map.bar_at(0.0) && long % short == 0
            }
            _ => self == other,
        }
    }

    /// The first time from `from` on at which a location falls. `None` if the piece has no such place.
    pub fn locate(&self, location: &Location, markers: &[Marker], from: f64) -> Option<f64> {
        let Location { anchor, offset } = location;
        if *anchor == Anchor::Now {
            return Some(self.shifted(from, *offset));
        }
        let earliest = self.shifted(from, Span { count: -offset.count, ..*offset }) - INSTANT;
        let lap = (earliest / self.seconds()).floor().max(0.0);
        let found = [lap, lap + 1.0].into_iter().find_map(|lap| {
            let start = lap * self.seconds();
            Some(start + self.anchor_in_lap(anchor, markers, (earliest - start).max(-INSTANT))?)
        });
        found.map(|time| self.shifted(time, *offset).max(from - INSTANT))
    }

    fn shifted(&self, time: f64, Span { count, unit }: Span) -> f64 {
        let beat = self.beats_at(time);
        match unit {
            _ if count == 0.0 => time,
            Unit::Seconds => time + count,
            Unit::Beats => self.time_at(beat + count),
            Unit::Bars => self.time_at(beat + count * self.map.bar_at(beat.rem_euclid(self.beats as f64)).metre),
        }
    }

    fn time_of_span(&self, Span { count, unit }: Span) -> f64 {
        match unit {
            Unit::Beats => self.time_in_lap(count),
            Unit::Bars => self.time_in_lap(self.beat_of_bar(count)),
            Unit::Seconds => count,
        }
    }

    fn anchor_in_lap(&self, anchor: &Anchor, markers: &[Marker], earliest: f64) -> Option<f64> {
        let time = match anchor {
            Anchor::Now => earliest,
            Anchor::End => self.seconds(),
            Anchor::At(span) => self.time_of_span(*span),
            Anchor::Marker(name) => {
                let named = markers.iter().filter(|marker| name.is_empty() || marker.name == *name);
                named.map(|marker| self.time_in_lap(marker.beat)).filter(|&time| time >= earliest).reduce(f64::min)?
            }
            Anchor::Every(step) => {
                let beat = self.beats_in_lap(earliest.max(0.0));
                let bar = self.map.bar_at(beat);
                let passed = match step.unit {
                    Unit::Beats => beat,
                    Unit::Bars => bar.bar as f64 + bar.beats_in / bar.metre,
                    Unit::Seconds => earliest.max(0.0),
                };
                let nearest = (passed / step.count).floor();
                let times = [nearest, nearest + 1.0]
                    .map(|steps| self.time_of_span(Span { count: steps * step.count, ..*step }));
                // The lap's end is the next lap's start.
                times.into_iter().find(|&time| time >= earliest).filter(|&time| time < self.seconds() - INSTANT)?
            }
        };
        (earliest..self.seconds() + INSTANT).contains(&time).then_some(time)
    }
}

#[cfg(test)]
mod tests {
    use beatwright_plugin::time::TempoChange;

    use super::*;

    #[test]
    fn each_kind_of_location_is_the_next_of_its_kind() {
        let grid = Grid { map: TempoMap::default(), beats: 16 };
        let markers = [("Lift", 3.0), ("Drop", 6.0)].map(|(name, beat)| Marker { name: name.into(), beat, line: 1 });
        for (location, from, time) in [
            ("now", 1.3, Some(1.3)),
            ("1 bar", 1.25, Some(3.25)),
            ("beat", 1.3, Some(1.5)),
            ("beat", 1.5, Some(1.5)),
            ("bar", 6.1, Some(8.0)),
            ("every 2 bars", 0.1, Some(4.0)),
            ("every 3 bars", 6.1, Some(8.0)),
            ("bar - 1 beat", 1.6, Some(3.5)),
            ("bar + 0.25 s", 2.1, Some(2.25)),
            ("marker", 1.6, Some(3.0)),
            ("marker Lift", 1.6, Some(9.5)),
            ("marker Gone", 0.0, None),
            ("at beat 4", 2.1, Some(10.0)),
            ("at 1.25 s", 0.0, Some(1.25)),
            ("at bar 2", 0.0, Some(2.0)),
            ("at bar 9", 0.0, None),
            ("end", 0.0, Some(8.0)),
            ("end", 8.0, Some(8.0)),
            ("end - 1 bar", 6.5, Some(14.0)),
        ] {
            assert_eq!(grid.locate(&location.parse().unwrap(), &markers, from), time, "{location} from {from}");
        }
    }

    #[test]
    fn bars_follow_changes_of_tempo_and_metre_in_every_lap() {
        let first = TempoChange { tempo: Some(120.0), ..TempoChange::default() };
        let waltz = TempoChange { beat: 4.into(), tempo: Some(60.0), metre: Some(3.into()), ..first };
        let grid = Grid { map: TempoMap::new(SongTime::ZERO, &[first, waltz]).unwrap(), beats: 10 };
        let bars = [0.1, 2.1, 5.1, 8.1, 10.1].map(|from| grid.locate(&Location::BAR, &[], from).unwrap());
        assert_eq!(bars, [2.0, 5.0, 8.0, 10.0, 13.0]);
    }
}
