//! One playing of a piece.

use serde::{Deserialize, Serialize};

use crate::music::{Grid, INSTANT, Location, Repertoire};

/// A piece that has been started. In silence it has no name, and keeps the beat of the one before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    pub piece: String,
    pub grid: Grid,
    /// When the first beat of its first lap is, or would have been.
    pub origin: f64,
}

impl Take {
    pub fn beats_at(&self, time: f64) -> f64 {
        self.grid.beats_at(time - self.origin)
    }

    pub fn time_at(&self, beat: f64) -> f64 {
        self.origin + self.grid.time_at(beat)
    }

    /// When the lap ends that a time is in.
    pub fn lap_end(&self, time: f64) -> f64 {
        self.origin + (self.grid.lap_at(time - self.origin) + 1.0) * self.grid.seconds()
    }

    pub fn find(&self, location: &Location, from: f64, repertoire: &Repertoire) -> Option<f64> {
        let markers = repertoire.pieces.get(&self.piece).map_or(&[][..], |piece| &piece.markers);
        Some(self.origin + self.grid.locate(location, markers, from - self.origin)?)
    }

    /// Where a delay ends. A place that the piece does not have is its next bar line.
    pub fn locate(&self, location: &Location, from: f64, repertoire: &Repertoire) -> f64 {
        self.find(location, from, repertoire).or_else(|| self.find(&Location::BAR, from, repertoire)).unwrap_or(from)
    }

    /// Where a stage ends that starts at `from`. One that runs to "bar" and starts on a bar line runs to the next.
    pub fn stage_end(&self, location: &Location, from: f64, repertoire: &Repertoire) -> f64 {
        let past = if location.anchor == Location::NOW.anchor { 0.0 } else { 4.0 * INSTANT };
        self.locate(location, from + past, repertoire).max(from + super::CUT)
    }
}
