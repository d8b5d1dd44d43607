//! The pieces that bring entities into the game and move them.

mod glide;
mod mover;
mod route;
mod spawner;

pub use glide::Glide;

use beatwright_plugin::PluginBuilder;

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .component::<mover::Mover>()
        .component::<spawner::Spawner>()
        .template("Logic/Create Mover", include_str!("../../templates/mover.scene"))
        .template("Logic/Create Spawner", include_str!("../../templates/spawner.scene"))
}
