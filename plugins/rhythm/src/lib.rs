//! Rhythm games: note lanes.

mod lanes;

use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(
    PluginBuilder::new("rhythm", "Rhythm", env!("CARGO_PKG_VERSION"))
        .component::<lanes::NoteLanes>()
        .input_action("Lane1", &["D", "ArrowLeft", "Pad X", "Pad Left"])
        .input_action("Lane2", &["F", "ArrowDown", "Pad A", "Pad Down"])
        .input_action("Lane3", &["J", "ArrowUp", "Pad Y", "Pad Up"])
        .input_action("Lane4", &["K", "ArrowRight", "Pad B", "Pad Right"])
);
