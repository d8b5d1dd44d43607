//! To be measured.

pub fn run(_: usize) {}
