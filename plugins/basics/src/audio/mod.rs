//! The pieces that are heard.

mod background_music;
mod sound;

use beatwright_plugin::PluginBuilder;

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .component::<background_music::BackgroundMusic>()
        .component::<sound::Sound>()
        .template("Audio/Create Background Music", include_str!("../../templates/background_music.scene"))
        .template("Audio/Create Sound", include_str!("../../templates/sound.scene"))
}
