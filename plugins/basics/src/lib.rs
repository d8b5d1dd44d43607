//! The pieces that every game is made of.

mod bar;
mod beat_pulse;
mod counter;
mod format;
mod logic;
mod look;
mod menus;
mod sprite;
mod switching;
mod text;

use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(
    [look::add, menus::add, logic::add]
        .iter()
        .fold(PluginBuilder::new("basics", "Basics", env!("CARGO_PKG_VERSION")), |plugin, add| add(plugin))
);
