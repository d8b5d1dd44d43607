//! The keys of the Hierarchy, and those that it shares with the Scene view.

use beatwright_session::Call;
use beatwright_ui::sizes;
use eframe::egui::{Event, Key, Modifiers, Popup, Ui};

use super::{Tree, about};
use crate::sink::Sink;

/// The keys that work on the selected entities.
pub fn read_entity_keys(ui: &Ui, sink: &Sink<'_>) {
    // Escape is then for closing the menu, which may have been drawn and closed already, or may be still to come.
    if ui.ctx().any_popup_open() || Popup::is_any_open(ui.ctx()) {
        return;
    }
    crate::menus::read_panel_shortcuts(ui, sink, "Hierarchy.");
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy => sink.send_if_enabled(Call::to("Hierarchy.Copy")),
            Event::Cut => sink.send_if_enabled(Call::to("Hierarchy.Cut")),
            Event::Paste(text) => sink.send_if_enabled(Call::to("Hierarchy.Paste").with("text", text)),
            _ => {}
        }
    }
}

pub(super) fn travel(ui: &Ui, Tree { sink, workspace, rows, .. }: &Tree<'_>) {
    let Some(last) = rows.len().checked_sub(1) else { return };
    let lead = workspace.selected_position().and_then(|lead| rows.binary_search_by_key(&lead, |row| row.position).ok());
    let page = (ui.available_height() / sizes::ROW) as isize;
    let steps = [
        (Key::ArrowUp, -1),
        (Key::ArrowDown, 1),
        (Key::PageUp, -page),
        (Key::PageDown, page),
        (Key::Home, isize::MIN),
        (Key::End, isize::MAX),
    ];
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    for (key, by) in steps {
        for (modifiers, mode) in [(Modifiers::SHIFT, "range"), (Modifiers::NONE, "")] {
            if pressed(modifiers, key) {
                let index = lead
                    .map_or(if key == Key::End { last } else { 0 }, |lead| lead.saturating_add_signed(by).min(last));
                sink.send(about("Hierarchy.Select", &rows[index]).with("mode", mode));
            }
        }
    }
    let Some(lead) = lead else { return };
    let row = &rows[lead];
    if pressed(Modifiers::NONE, Key::ArrowLeft) {
        match rows[..lead].iter().rfind(|above| above.depth < row.depth).filter(|_| row.expanded != Some(true)) {
            Some(parent) => sink.send(about("Hierarchy.Select", parent)),
            None => sink.send(about("Hierarchy.Expand", row).with("open", false)),
        }
    }
    if pressed(Modifiers::NONE, Key::ArrowRight) {
        match rows.get(lead + 1).filter(|below| below.depth > row.depth) {
            Some(child) => sink.send(about("Hierarchy.Select", child)),
            None => sink.send(about("Hierarchy.Expand", row).with("open", true)),
        }
    }
    if pressed(Modifiers::NONE, Key::F) {
        sink.send(Call::to("Scene.FrameSelection"));
    }
}
