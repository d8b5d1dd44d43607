//! Keys that come faster than frames.

use std::collections::VecDeque;

use egui::{Context, Event, Key, Plugin, RawInput};

/// A field needs one frame to let go of the focus, and its successor one to take it.
const FRAMES_TO_MOVE_THE_FOCUS: u8 = 2;
/// The palette, the find bar and a dialog are laid out unseen before their fields take the focus.
const FRAMES_TO_OPEN_A_FIELD: u8 = 4;

/// egui gives all of a frame's keys to whatever had the focus when it began, so after a slow frame `4`, Enter, `5` would
/// be 45 in one cell. This plugin gives each key that moves or commands a frame of its own.
#[derive(Default)]
pub struct Typeahead {
    waiting: VecDeque<Event>,
    resting: u8,
}

/// For an event that must be alone among a frame's keys: how many frames without any follow it.
fn rest_after(event: &Event) -> Option<u8> {
    let Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    match key {
        Key::Enter | Key::Tab | Key::Escape | Key::F2 => Some(FRAMES_TO_MOVE_THE_FOCUS),
        Key::K | Key::P | Key::F | Key::N if modifiers.command => Some(FRAMES_TO_OPEN_A_FIELD),
        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight => Some(0),
        _ => modifiers.command.then_some(0),
    }
}

fn is_typing(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::Text(_) | Event::Paste(_))
}

impl Plugin for Typeahead {
    fn debug_name(&self) -> &'static str {
        "typeahead"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        // A held key would otherwise go on repeating after it is let go.
        let is_behind = self.waiting.iter().any(|event| rest_after(event).is_some());
        let is_surplus = |event: &Event| {
            is_behind && matches!(event, Event::Key { repeat: true, .. }) && rest_after(event).is_some()
        };
        self.waiting.extend(input.events.drain(..).filter(|event| !is_surplus(event)));

        let (mut is_closed, mut has_typed) = (self.resting > 0, false);
        self.resting = self.resting.saturating_sub(1);
        while let Some(event) = self
            .waiting
            .pop_front_if(|event| !(is_closed && is_typing(event) || has_typed && rest_after(event).is_some()))
        {
            if let Some(rest) = rest_after(&event) {
                (is_closed, self.resting) = (true, rest);
            }
            has_typed |= is_typing(&event);
            input.events.push(event);
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.waiting.is_empty() {
            ui.request_repaint();
        }
    }
}
