//! Notes from a chart table, and hit windows: what any genre that judges notes has in common.

mod chart;
mod windows;

pub use chart::{Chart, ChartColumns, Fault, Note};
pub use windows::{Judgment, Windows};
