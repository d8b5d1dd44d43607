//! Level events: small changes, aimed at objects by their IDs, that add up to a show.
//!
//! A job reads the table into a `Show`, which has a list for each object. A frame then only follows the lists whose
//! events are running: `looks` for the picture, `effects` for the game, and `messages`.

mod agenda;
mod editing;
mod effects;
mod event;
mod id;
mod level_events;
mod looks;
mod messages;
mod reading;
mod show;
mod vocabulary;

use beatwright_plugin::{PluginBuilder, export_plugin};

use vocabulary::{BEAT, EASE, EVENT, ID, Id, LENGTH, TARGET, Target, VALUE, folded};
pub use vocabulary::{Ease, EventKind};

export_plugin!(editing::add_to(
    PluginBuilder::new("level_events", "Level Events", env!("CARGO_PKG_VERSION"))
        .component::<id::Id>()
        .component::<level_events::LevelEvents>()
));
