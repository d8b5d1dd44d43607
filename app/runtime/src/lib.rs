//! The running game and the plugin host.
//!
//! It is handed its time, its files and its sound output, so the editor, a window and a headless run all run the same
//! game. A [`Game`] steps on its own timeline; a [`Playback`] ties that to an output's clock.

mod beat_clock;
pub mod catalog;
mod charting;
mod check;
mod connection;
pub mod extensions;
mod facts;
mod flags;
mod formulas;
mod game;
mod input;
mod jobs;
mod log;
mod mixing;
mod network;
mod playback;
mod registry;
mod replay;
mod script;
mod settings;
mod sound;
mod styles;
mod table_data;
mod upgrades;
mod world;

pub use beatwright_net::Link;
pub use charting::OtherChart;
pub use check::check;
pub use facts::{Outside, Setup};
pub use formulas::{formula_of, has_formula};
pub use game::{ComponentState, Game, Influence, StepInput, time_of_step};
pub use input::{Deed, INTERRUPTED};
pub use log::{Log, NoteMark, Press, Printed, Timing};
pub use playback::{Ending, Playback, PlayerInput, Progress};
pub use registry::{Bindings, Kind, Plugin, Registry};
pub use replay::Replay;
pub use script::{Script, ScriptedPress};
pub use settings::{ENTITY_INFO, Override, accept, default_of, setting_of};
pub use world::Remark;
