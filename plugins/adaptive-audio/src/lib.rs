//! Adaptive music and dynamic sound, on the same beat clock as the gameplay.

pub mod music;
pub mod text;

use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(music::add_to(PluginBuilder::new("adaptive_audio", "Adaptive Audio", env!("CARGO_PKG_VERSION"))));
