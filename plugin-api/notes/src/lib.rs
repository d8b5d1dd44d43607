//! What every genre that plays a chart has in common.
//!
//! A component holds a [`Play`] as a `#[part]`, describes itself with a [`Genre`], and draws. The `Play` loads and checks
//! the chart, starts the song, judges, scores, keeps bests and plans autoplay. A [`Referee`] changes how presses are
//! judged. [`Chart`] alone reads and checks a table's notes.

/// The manual's example must build.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/genres.md")]
struct Manual;

mod bests;
mod chart;
mod checks;
mod difficulties;
mod genre;
mod judge;
mod play;
mod track;
mod windows;

pub use bests::{BestKeys, title_of};
pub use chart::{Chart, ChartColumns, Fault, Note};
pub use checks::{Check, Failures, Findings, MOST_ROWS_LISTED, Rules};
pub use genre::Genre;
pub use judge::{Press, Referee, Verdict};
pub use play::{CountIn, NoteState, Play, PlayAction, Scroll, Sighting, rating};
pub use track::TimedNote;
pub use windows::{Judgment, WindowSettings, Windows};
