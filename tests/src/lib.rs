//! What the end-to-end tests and the benchmarks share.

pub mod agent;
#[cfg(target_os = "linux")]
pub mod browser;
#[cfg(target_os = "linux")]
pub mod desk;
pub mod events;
pub mod fixtures;
pub mod jobs;
pub mod network;
pub mod outside;
pub mod program;
pub mod simulation;
pub mod studio;
