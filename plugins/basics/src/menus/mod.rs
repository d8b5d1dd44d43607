//! Menus. A panel and its controls know each other only by outputs and actions, so any plugin can add a control.

mod button;
mod control;
mod navigation;
mod panel;
mod slider;

use beatwright_plugin::{EntityId, PluginBuilder, Scope, Value};

/// The input actions that menus go by, with the controls that press them until a project rebinds them.
const INPUT_ACTIONS: [(&str, &[&str]); 8] = [
    ("Jump", &["Space", "Pad A"]),
    ("Interact", &["Enter", "E", "Pad Y"]),
    ("Back", &["Escape", "Backspace", "Pad B"]),
    ("Pause", &["Escape", "P", "Pad Start"]),
    ("Up", &["ArrowUp", "W", "Pad Up", "Pad StickUp"]),
    ("Down", &["ArrowDown", "S", "Pad Down", "Pad StickDown"]),
    ("Left", &["ArrowLeft", "Pad Left", "Pad StickLeft"]),
    ("Right", &["ArrowRight", "Pad Right", "Pad StickRight"]),
];

pub fn add(plugin: PluginBuilder) -> PluginBuilder {
    INPUT_ACTIONS
        .iter()
        .fold(plugin, |plugin, (name, controls)| plugin.input_action(name, controls))
        .component::<button::Button>()
        .component::<panel::Panel>()
        .component::<slider::Slider>()
        .template("Menus/Create Panel", include_str!("../../templates/panel.scene"))
        .template("Menus/Create Button", include_str!("../../templates/button.scene"))
        .template("Menus/Create Slider", include_str!("../../templates/slider.scene"))
        .template("Menus/Create Pause Menu", include_str!("../../templates/pause_menu.scene"))
}

/// A truth that an entity gives as an output, if it has that output.
fn says(scope: &Scope<'_>, entity: EntityId, output: &str) -> Option<bool> {
    if let Value::Bool(on) = scope.output(entity, output) { Some(on) } else { None }
}

/// An entity, then each one above it.
fn lineage<'a>(scope: &Scope<'a>, entity: EntityId) -> impl Iterator<Item = EntityId> + use<'a> {
    let scope = *scope;
    std::iter::successors(Some(entity), move |&below| Some(scope.parent(below)))
        .take_while(|&entity| entity != EntityId::NONE)
}

/// The nearest panel that an entity is on, or none.
fn panel_of(scope: &Scope<'_>, entity: EntityId) -> EntityId {
    lineage(scope, entity).find(|&above| says(scope, above, "Is Open").is_some()).unwrap_or_default()
}
