//! Menus. A panel and its controls know each other only by outputs and actions, so any plugin can add a control.

mod button;
mod control;
mod navigation;
mod panel;
mod slider;

pub use button::Button;
pub use panel::Panel;
pub use slider::Slider;

use beatwright_plugin::{EntityId, Scope, Value};

/// The input actions that menus go by, with the controls that press them until a project rebinds them.
pub const INPUT_ACTIONS: [(&str, &[&str]); 8] = [
    ("Jump", &["Space", "Pad A"]),
    ("Interact", &["Enter", "E", "Pad Y"]),
    ("Back", &["Escape", "Backspace", "Pad B"]),
    ("Pause", &["Escape", "P", "Pad Start"]),
    ("Up", &["ArrowUp", "W", "Pad Up", "Pad StickUp"]),
    ("Down", &["ArrowDown", "S", "Pad Down", "Pad StickDown"]),
    ("Left", &["ArrowLeft", "Pad Left", "Pad StickLeft"]),
    ("Right", &["ArrowRight", "Pad Right", "Pad StickRight"]),
];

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
