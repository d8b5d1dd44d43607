//! Time and peak memory of loading a chart, beside the `toml` crate.

use std::sync::Arc;

use beatwright_table::{Sheet, Table};
use peak_alloc::PeakAlloc;

use crate::figures::{heading, median_seconds, millis, row};

#[global_allocator]
pub static ALLOCATOR: PeakAlloc = PeakAlloc;

fn measure<T>(name: &str, runs: usize, work: impl Fn() -> T) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let seconds = median_seconds(runs, |_| work());
    row(name, [millis(seconds), format!("{:.1}", (ALLOCATOR.peak_usage() - before) as f64 / 1e6)]);
}

pub fn run(runs: usize) {
    heading("Loading a chart:", &["Work", "Median, ms", "Peak memory, MB"]);
    for rows in [5_000, 100_000] {
        let text = crate::inputs::chart(rows);
        let parse = || Table::parse(&text).expect("a valid chart");
        measure(&format!("{rows} rows: the `toml` crate"), runs, || text.parse::<toml::Table>().expect("valid TOML"));
        measure(&format!("{rows} rows: parse"), runs, parse);
        measure(&format!("{rows} rows: parse and evaluate"), runs, || {
            Sheet::evaluate(Arc::new(parse()), &mut |_| None)
        });
    }
}
