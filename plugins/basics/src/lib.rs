//! The pieces that every game is made of.

mod bar;
mod beat_pulse;
mod counter;
mod format;
mod menus;
mod pause_group;
mod sprite;
mod switching;
mod text;

use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(
    menus::INPUT_ACTIONS
        .iter()
        .fold(PluginBuilder::new("basics", "Basics", env!("CARGO_PKG_VERSION")), |plugin, (name, controls)| {
            plugin.input_action(name, controls)
        })
        .component::<bar::Bar>()
        .component::<beat_pulse::BeatPulse>()
        .component::<counter::Counter>()
        .component::<menus::Button>()
        .component::<menus::Panel>()
        .component::<menus::Slider>()
        .component::<pause_group::PauseGroup>()
        .component::<sprite::Sprite>()
        .component::<text::Text>()
        .template("Display/Create Text", include_str!("../templates/text.scene"))
        .template("Display/Create Sprite", include_str!("../templates/sprite.scene"))
        .template("Display/Create Bar", include_str!("../templates/bar.scene"))
        .template("Display/Create Counter", include_str!("../templates/counter.scene"))
        .template("Menus/Create Panel", include_str!("../templates/panel.scene"))
        .template("Menus/Create Button", include_str!("../templates/button.scene"))
        .template("Menus/Create Slider", include_str!("../templates/slider.scene"))
        .template("Menus/Create Pause Menu", include_str!("../templates/pause_menu.scene"))
);
