//! The `beatwright` program.

fn main() {}
