//! The pieces that every game is made of.

mod audio;
mod bar;
mod beat_pulse;
mod combat;
mod counter;
mod effect;
mod format;
mod lettering;
mod logic;
mod look;
mod menus;
mod motion;
mod pace;
mod reading;
mod sprite;
mod text;

use beatwright_plugin::editor::{AssetKind, Icon};
use beatwright_plugin::{PluginBuilder, SHADER_EXTENSION, export_plugin};

fn shaders() -> AssetKind {
    let kind = AssetKind::new("Shader", SHADER_EXTENSION).icon(Icon::CODE).folder("Shaders");
    kind.starting_with(include_str!("../starter.frag"))
}

export_plugin!(
    [look::add, menus::add, audio::add, logic::add, motion::add, combat::add]
        .iter()
        .fold(PluginBuilder::new("basics", "Basics", env!("CARGO_PKG_VERSION")), |plugin, add| add(plugin))
        .asset_kind(shaders())
);
