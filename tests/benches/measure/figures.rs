//! Summing measurements up, and printing them.

use std::time::Instant;

/// The value that so great a share of `values` does not exceed. NaN if there are none.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (sorted.len() as f64 * share).ceil() as usize;
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or(f64::NAN)
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The median of the slopes between all pairs of points, which a few wild ones do not tilt.
pub fn slope(points: &[(f64, f64)]) -> f64 {
    let pairs = points.iter().enumerate().flat_map(|(index, a)| points[..index].iter().map(move |b| (a, b)));
    median(&pairs.map(|(a, b)| (a.1 - b.1) / (a.0 - b.0)).collect::<Vec<_>>())
}

/// The median seconds that `work` takes, without dropping its result.
pub fn median_seconds<T>(runs: usize, mut work: impl FnMut(usize) -> T) -> f64 {
    let time = |run| {
        let start = Instant::now();
        let _result = std::hint::black_box(work(run));
        start.elapsed().as_secs_f64()
    };
    median(&(0..runs).map(time).collect::<Vec<_>>())
}

/// Seconds as milliseconds.
pub fn millis(seconds: f64) -> String {
    let millis = seconds * 1000.0;
    format!("{millis:.*}", if millis.abs() < 10.0 { 2 } else { 1 })
}

/// Starts a table.
pub fn heading(caption: &str, columns: &[&str]) {
    println!("\n{caption}\n\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
}
