//! The game and the command line, without a window.

mod chart_checks;
mod commands;
mod director;
mod faults;
mod formulas;
mod judging;
mod layers;
mod live_edits;
mod looks;
mod loops;
mod model;
mod note_lanes;
mod pauses;
mod pieces;
mod play;
mod rewinds;
mod scene_changes;
pub mod shell;
mod spawning;
pub mod stage;
mod views;
mod voices;
