//! Rhai scripts as components.
//!
//! A `program` is a script's text, compiled once for all the entities that run it. The `script` component keeps each
//! one's `memory` and calls its functions, which reach the game through `api` for the length of a `turn`.

mod api;
mod autoplay;

mod declaring;
mod editing;
mod fault;
mod lint;
mod memory;
mod program;
mod sandbox;
mod script;
mod turn;
mod values;

use beatwright_plugin::editor::{Icon, Place};
use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(
    PluginBuilder::new("scripting", "Scripting", env!("CARGO_PKG_VERSION"))
        .component::<script::Script>()
        .asset_kind(editing::asset_kind())
        .panel::<editing::ScriptPanel>(editing::PANEL, Icon::CODE, Place::Bottom)
);
