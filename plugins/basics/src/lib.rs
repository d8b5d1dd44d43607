//! The pieces that every game is made of.

mod bar;
mod counter;
mod format;
mod sprite;
mod text;

use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(
    PluginBuilder::new("basics", "Basics", env!("CARGO_PKG_VERSION"))
        .component::<bar::Bar>()
        .component::<counter::Counter>()
        .component::<sprite::Sprite>()
        .component::<text::Text>()
);
