//! The pieces that show things.

use beatwright_plugin::PluginBuilder;

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .component::<crate::bar::Bar>()
        .component::<crate::beat_pulse::BeatPulse>()
        .component::<crate::counter::Counter>()
        .component::<crate::sprite::Sprite>()
        .component::<crate::text::Text>()
        .template("Display/Create Text", include_str!("../../templates/text.scene"))
        .template("Display/Create Sprite", include_str!("../../templates/sprite.scene"))
        .template("Display/Create Bar", include_str!("../../templates/bar.scene"))
        .template("Display/Create Counter", include_str!("../../templates/counter.scene"))
}
