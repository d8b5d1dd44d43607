//! The pieces that make one thing lead to another.

mod condition;
mod pause_group;
mod switch;
mod trigger;

use beatwright_plugin::PluginBuilder;

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .component::<pause_group::PauseGroup>()
        .component::<switch::Switch>()
        .component::<trigger::Trigger>()
        .template("Logic/Create Trigger", include_str!("../../templates/trigger.scene"))
        .template("Logic/Create Switch", include_str!("../../templates/switch.scene"))
}
