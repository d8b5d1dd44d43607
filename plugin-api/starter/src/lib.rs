//! My Plugin, for Beatwright.

mod clapper;
mod panel;

use beatwright_plugin::editor::{Icon, Place};
use beatwright_plugin::{PluginBuilder, export_plugin};

/// What the Entity menu adds to a scene.
const CLAPPER_SCENE: &str = r#"
format = 1

[entities.clapper]
name = "Clapper"

[entities.clapper.components."core.beat_clock"]
metronome = true

[entities.clapper.components."my_plugin.clapper"]
"#;

/// Scenes store components under this, so it must never change.
const ID: &str = "my_plugin";
const NAME: &str = "My Plugin";

export_plugin!(
    PluginBuilder::new(ID, NAME, env!("CARGO_PKG_VERSION"))
        .component::<clapper::Clapper>()
        .input_action("Clap", &["Space", "Pad A"])
        .template(&format!("{NAME}/Create Clapper"), CLAPPER_SCENE)
        .panel::<panel::Clappers>(NAME, Icon::PLUGIN, Place::Side)
);
