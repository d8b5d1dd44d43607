//! Time and peak memory of loading a chart, beside the `toml` crate.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use beatwright_table::{Sheet, Table};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const COLUMNS: &str = r#"columns = [
  { name = "Beat", type = "number" },
  { name = "Lane", type = "integer" },
  { name = "Hold", type = "number" },
  { name = "Difficulty", type = "choices", options = ["Easy", "Normal", "Hard"] },
]"#;

fn chart(notes: usize) -> String {
    let row = |note: usize| {
        let (beat, lane, hold) = (note as f64 / 4.0, note % 4 + 1, if note % 8 == 7 { ", Hold = 1.5" } else { "" });
        format!("  {{ _name = \"Hard {note}\", Beat = {beat}, Lane = {lane}{hold}, Difficulty = \"Hard\" }},\n")
    };
    format!("format = 1\n\n{COLUMNS}\n\nrows = [\n{}]\n", (0..notes).map(row).collect::<String>())
}

fn measure<T>(name: &str, runs: usize, work: impl Fn() -> T) {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let run = |_| {
        let start = Instant::now();
        let _result = black_box(work());
        start.elapsed()
    };
    let best = (0..runs).map(run).min().unwrap_or(Duration::ZERO);
    println!("  {name:<20}{best:>10.1?}{:>8.1} MB", (ALLOCATOR.peak_usage() - before) as f64 / 1e6);
}

fn main() {
    for (notes, runs) in [(5_000, 100), (100_000, 7)] {
        let text = chart(notes);
        let parse = || Table::parse(&text).expect("a valid chart");
        println!("{notes} rows, best of {runs}");
        measure("toml crate", runs, || text.parse::<toml::Table>().expect("valid TOML"));
        measure("parse", runs, parse);
        measure("parse and evaluate", runs, || Sheet::evaluate(Arc::new(parse()), &mut |_| None));
    }
}
