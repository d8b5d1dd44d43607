//! Generated charts and projects.

use std::path::Path;

/// The chart of a project from the `lanes` template.
pub const CHART: &str = "Tables/Groove.table";

/// A chart of sixteenth notes, with a short hold in every eighth place.
pub fn chart(notes: usize) -> String {
    let row = |note: usize| {
        let (beat, lane, hold) = (note as f64 / 4.0, note % 4 + 1, if note % 8 == 7 { ", Hold = 0.5" } else { "" });
        format!("Beat = {beat}, Lane = {lane}{hold}")
    };
    let rows: Vec<_> = (0..notes).map(row).collect();
    beatwright_tests::simulation::chart(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn write(path: &Path, text: &str) {
    std::fs::write(path, text).unwrap_or_else(|error| panic!("{} cannot be written: {error}", path.display()));
}
