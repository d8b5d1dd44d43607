//! Text from a window's keyboard and clipboard.

use beatwright_runtime::PlayerInput;
use eframe::egui::{Context, Event, ImeEvent, Key};

/// Takes what was typed or pasted in this frame from the window, for a game whose text field has the keyboard.
pub fn add_typing(context: &Context, input: &mut PlayerInput) {
    let text_of = |event: &Event| match event {
        Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) => Some(text.clone()),
        // A line break that was copied with a code is not the Enter key.
        Event::Paste(text) => Some(text.replace(char::is_control, " ").trim().into()),
        Event::Key { key: Key::Backspace, pressed: true, .. } => Some('\u{8}'.into()),
        _ => None,
    };
    let typed: String = context.input(|input| input.events.iter().filter_map(text_of).collect());
    context.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Paste(_))));
    input.add_typed(typed);
}
