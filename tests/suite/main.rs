//! End-to-end tests, in one binary so that they link once.

mod editing;
mod engine;
mod exchange;
#[cfg(target_os = "linux")]
mod live;
mod menus;
mod music;
mod neon_pulse;
mod pieces;
mod teams;
