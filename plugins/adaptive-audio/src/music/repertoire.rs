//! A score together with what its sounds turned out to be: all that a performance needs.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_plugin::time::{Fraction, SongTime, TempoMap};
use serde::{Deserialize, Serialize};

use super::{Grid, Layer, Marker, MusicMessage, Piece, Score};

/// A sound that is within so many seconds of a whole share of its piece is taken to be a loop of that share.
const NEARLY: f64 = 0.06;
/// So that no tempo map makes a piece go round many times in a step.
const SHORTEST_PIECE: f64 = 0.05;

/// A layer that can be played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stem {
    /// The layer's.
    pub name: String,
    /// As [`Layer::path`].
    pub path: String,
    /// 1 leaves it as it is.
    pub volume: f64,
    /// Seconds from one start of it to the next.
    pub lap: f64,
    /// Seconds in its sound.
    pub length: f64,
}

/// A piece that can be played.
#[derive(Clone, Debug, PartialEq)]
pub struct MeasuredPiece {
    /// Its beats.
    pub grid: Grid,
    /// Those of its layers whose sounds are there.
    pub stems: Vec<Stem>,
    /// With those of its table.
    pub markers: Vec<Marker>,
    /// With those of its table.
    pub messages: Vec<MusicMessage>,
}

/// All that a performance needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repertoire {
    /// With the presets of other files after its own.
    pub score: Score,
    /// By name.
    pub pieces: BTreeMap<String, MeasuredPiece>,
    /// How long the sound of each stinger is, by the stinger's name.
    pub stingers: BTreeMap<String, f64>,
}

impl Repertoire {
    /// The layers that presets decide on. Any other always plays.
    pub fn layers_in_presets(&self) -> BTreeSet<&str> {
        self.score.presets.iter().flat_map(|preset| &preset.layers).map(|layer| layer.name.as_str()).collect()
    }
}

impl MeasuredPiece {
    /// `own_tempo` is what its first layer's sound says, and `sounds` are the layers that are there, with their lengths.
    /// `warn` is told of each that does not fit.
    pub fn new(
        piece: &Piece,
        own_tempo: TempoMap,
        sounds: &[(&Layer, f64)],
        mut warn: impl FnMut(&Layer, String),
    ) -> Self {
        let metre = piece.metre.or(Fraction::from_f64(own_tempo.bar_at(0.0).metre)).unwrap_or(4.into());
        let given = match (piece.tempo, piece.metre) {
            (Some(tempo), _) => TempoMap::steady(SongTime::ZERO, tempo, metre).ok(),
            (None, Some(_)) => TempoMap::steady(own_tempo.first_beat(), own_tempo.tempo_at(0.0), metre).ok(),
            (None, None) => None,
        };
        let mut grid = Grid { map: given.unwrap_or(own_tempo), beats: 1 };
        let beats_of = |bars: Option<f64>, length: f64| match bars {
            Some(bars) => grid.beat_of_bar(bars),
            None => grid.map.beats_at(SongTime::from_seconds(length)),
        };
        let longest = sounds.iter().map(|(layer, length)| beats_of(layer.bars, *length)).reduce(f64::max);
        let beats = piece.bars.map(|bars| grid.beat_of_bar(bars)).or(longest).unwrap_or(4.0);
        grid.beats = (beats.round() as i64).max(1);
        if grid.seconds() < SHORTEST_PIECE {
            grid.map = TempoMap::default();
        }
        let stem = |&(layer, length): &(&Layer, f64)| {
            let (lap, misfit) = lap_of(layer, length, piece, &grid);
            misfit.into_iter().for_each(|cause| warn(layer, cause));
            Stem { name: layer.name.clone(), path: layer.path(), volume: layer.volume, lap, length }
        };
        let stems = sounds.iter().map(stem).collect();
        Self { grid, stems, markers: piece.markers.clone(), messages: piece.messages.clone() }
    }
}

/// How often a layer starts over, and what is wrong with that.
fn lap_of(layer: &Layer, length: f64, piece: &Piece, grid: &Grid) -> (f64, Option<String>) {
    let (whole, name) = (grid.seconds(), &layer.name);
    let stated = layer.bars.map(|bars| grid.time_in_lap(grid.beat_of_bar(bars)));
    let own = stated.unwrap_or(length);
    let share = whole / (whole / own).round().clamp(1.0, whole / SHORTEST_PIECE);
    let fits = (own - share).abs() <= NEARLY || stated.is_none() && (own - grid.lead_in() - share).abs() <= NEARLY;
    let lap = if fits { share } else { whole };
    let (beats, tempo) = (grid.beats, grid.map.tempo_at(0.0));
    let of_piece = format!("the piece is {whole:.2} s long ({beats} beats at {tempo} BPM)");
    let misfit = if length > 2.0 * lap + NEARLY {
        Some(format!("{name} is {length:.2} s long and starts over every {lap:.2} s, so it is cut off; raise bars"))
    } else if fits || piece.bars.is_some() && stated.is_none() && own > whole {
        None
    } else if own > whole - 60.0 / tempo {
        Some(format!("{name} is {own:.2} s long, but {of_piece}; give its tempo, or its bars if the sound has a tail"))
    } else {
        Some(format!(
            "{name} is {own:.2} s long and {of_piece}, which is no multiple of that, so it does not repeat within it"
        ))
    };
    (lap, misfit)
}
