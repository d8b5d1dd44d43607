//! Rhai scripts as components.

use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(PluginBuilder::new("scripting", "Scripting", env!("CARGO_PKG_VERSION")));
