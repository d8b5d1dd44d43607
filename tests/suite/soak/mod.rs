//! Long, random use. Each soak is an ignored test that `./dev soak` runs, beside a short one that always runs.

mod arguments;
mod bounds;
mod commands;
mod episode;
mod hands;
mod kills;
mod rig;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// A number that `./dev soak` passes on.
fn setting(name: &str) -> Option<f64> {
    let name = format!("BEATWRIGHT_SOAK_{name}");
    let text = std::env::var(&name).ok().filter(|text| !text.is_empty())?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} is \"{text}\", which is no number")))
}
