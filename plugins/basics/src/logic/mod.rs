//! The pieces that make one thing lead to another.

mod pause_group;

use beatwright_plugin::PluginBuilder;

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    plugin.component::<pause_group::PauseGroup>()
}
