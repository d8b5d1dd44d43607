//! The game and the command line, without a window.

mod chart_checks;
mod commands;
mod faults;
mod judging;
mod layers;
mod live_edits;
mod model;
mod note_lanes;
mod pauses;
mod pieces;
mod play;
mod rewinds;
pub mod shell;
pub mod stage;
