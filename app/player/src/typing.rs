//! Text from a window's keyboard, input method and clipboard.

use beatwright_runtime::PlayerInput;
use eframe::egui::output::IMEOutput;
use eframe::egui::{Context, Event, IMEPurpose, Id, ImeEvent, Key, Rect, Vec2};

const BACKSPACE: &str = "\u{8}";

/// Takes what was typed or pasted in this frame from the window, for a game whose text field has the keyboard.
///
/// What an input method is still composing is typed at once, and deleted again as it changes. So the player sees it, and
/// it stays when Enter ends the typing, which the game hears of before the input method does.
pub fn add_typing(context: &Context, input: &mut PlayerInput) {
    let (id, frame) = (Id::unique("composing"), context.cumulative_frame_nr());
    let kept: Option<(u64, usize)> = context.data(|data| data.get_temp(id));
    let mut composed = kept.filter(|(then, _)| then + 1 >= frame).map_or(0, |(_, letters)| letters);
    let mut in_its_place = |text: &str, letters| BACKSPACE.repeat(std::mem::replace(&mut composed, letters)) + text;
    let text_of = |event: &Event| match event {
        Event::Text(text) => Some(text.clone()),
        Event::Ime(ImeEvent::Preedit { text, .. }) => Some(in_its_place(text, text.chars().count())),
        Event::Ime(ImeEvent::Commit(text)) => Some(in_its_place(text, 0)),
        // A line break that was copied with a code is not the Enter key.
        Event::Paste(text) => Some(text.replace(char::is_control, " ").trim().into()),
        Event::Key { key: Key::Backspace, pressed: true, .. } => Some(BACKSPACE.into()),
        _ => None,
    };
    let typed: String = context.input(|input| input.events.iter().filter_map(text_of).collect());
    context.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Paste(_))));
    context.data_mut(|data| data.insert_temp(id, (frame, composed)));
    input.add_typed(typed);
    allow_input_method(context);
}

/// For this frame. The window does not know where the field is, so the candidates are listed in its middle.
fn allow_input_method(context: &Context) {
    let rect = Rect::from_center_size(context.content_rect().center(), Vec2::ONE);
    let wish = IMEOutput { purpose: IMEPurpose::Normal, rect, cursor_rect: rect, should_interrupt_composition: false };
    context.output_mut(|output| output.ime = Some(wish));
}
