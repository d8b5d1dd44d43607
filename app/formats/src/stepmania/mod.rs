//! StepMania: `.sm` and `.ssc`.

mod read;
mod steps;
mod tags;
mod timing;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

/// The game puts everything on one of so many rows a beat.
const ROWS_PER_BEAT: i64 = 48;
/// A measure of the note data, whatever the time signature.
const BEATS_PER_MEASURE: i64 = 4;
/// The game skips whatever is faster.
const FASTEST_TEMPO: f64 = 9_999_999.0;
