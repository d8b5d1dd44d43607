//! The pieces that are only seen.

mod anchor;
mod camera;
mod particles;
mod shape;
mod stopwatch;

use beatwright_plugin::PluginBuilder;

pub use stopwatch::Stopwatch;

use crate::{bar, beat_pulse, counter, sprite, text};

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .component::<anchor::Anchor>()
        .component::<bar::Bar>()
        .component::<beat_pulse::BeatPulse>()
        .component::<camera::Camera>()
        .component::<counter::Counter>()
        .component::<particles::Particles>()
        .component::<shape::Shape>()
        .component::<sprite::Sprite>()
        .component::<text::Text>()
        .template("Display/Create Text", include_str!("../../templates/text.scene"))
        .template("Display/Create Sprite", include_str!("../../templates/sprite.scene"))
        .template("Display/Create Shape", include_str!("../../templates/shape.scene"))
        .template("Display/Create Background", include_str!("../../templates/background.scene"))
        .template("Display/Create Particles", include_str!("../../templates/particles.scene"))
        .template("Display/Create Bar", include_str!("../../templates/bar.scene"))
        .template("Display/Create Counter", include_str!("../../templates/counter.scene"))
        .template("Display/Create Camera", include_str!("../../templates/camera.scene"))
        .template("Display/Create HUD", include_str!("../../templates/hud.scene"))
}
