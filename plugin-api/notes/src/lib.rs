//! Notes from a chart table, their checks, and hit windows: what any genre that judges notes has in common.

mod chart;
mod checks;
mod difficulties;
mod windows;

pub use chart::{Chart, ChartColumns, Fault, Note};
pub use checks::{Check, Failures, Findings, MOST_ROWS_LISTED, Rules};
pub use windows::{Judgment, Windows};
