//! Adaptive music and dynamic sound, on the same beat clock as the gameplay.

pub mod clusters;
mod liquid;
mod music;
mod panel;
mod sound;

use beatwright_plugin::{PluginBuilder, export_plugin};

/// The format of the files that this version reads and writes.
const FORMAT: i64 = 1;

export_plugin!(
    [music::add_to, sound::add_to, clusters::add_to, liquid::add_to, panel::add_to]
        .into_iter()
        .fold(PluginBuilder::new("adaptive_audio", "Adaptive Audio", env!("CARGO_PKG_VERSION")), |plugin, add| add(
            plugin
        ))
);
