//! Menus. A panel and its controls know each other only by outputs and actions, so any plugin can add a control.

mod button;
mod choice;
mod control;
mod keypad;
mod look;
mod navigation;
mod panel;
mod slider;
mod text_field;

use beatwright_plugin::PluginBuilder;

/// The input actions that menus go by, with the controls that press them until a project rebinds them.
const INPUT_ACTIONS: [(&str, &[&str]); 9] = [
    ("Jump", &["Space", "Pad A"]),
    ("Interact", &["Enter", "E", "Pad Y"]),
    ("Back", &["Escape", "Backspace", "Pad B"]),
    ("Pause", &["Escape", "P", "Pad Start"]),
    ("Up", &["ArrowUp", "W", "Pad Up", "Pad StickUp"]),
    ("Down", &["ArrowDown", "S", "Pad Down", "Pad StickDown"]),
    ("Left", &["ArrowLeft", "Pad Left", "Pad StickLeft"]),
    ("Right", &["ArrowRight", "Pad Right", "Pad StickRight"]),
    (keypad::ACTION, &["Pad A"]),
];

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    INPUT_ACTIONS
        .iter()
        .fold(plugin, |plugin, (name, controls)| plugin.input_action(name, controls))
        .component::<button::Button>()
        .component::<choice::Choice>()
        .component::<panel::Panel>()
        .component::<slider::Slider>()
        .component::<text_field::TextField>()
        .template("Menus/Create Panel", include_str!("../../templates/panel.scene"))
        .template("Menus/Create Button", include_str!("../../templates/button.scene"))
        .template("Menus/Create Slider", include_str!("../../templates/slider.scene"))
        .template("Menus/Create Choice", include_str!("../../templates/choice.scene"))
        .template("Menus/Create Text Field", include_str!("../../templates/text_field.scene"))
        .template("Menus/Create Title Menu", include_str!("../../templates/title_menu.scene"))
        .template("Menus/Create Settings Panel", include_str!("../../templates/settings_panel.scene"))
        .template("Menus/Create Pause Menu", include_str!("../../templates/pause_menu.scene"))
}
