//! End-to-end tests, in one binary so that they link once.

mod editing;
mod engine;
#[cfg(target_os = "linux")]
mod live;
mod menus;
