//! The keys of the grid, while nothing is being typed.

use beatwright_session::Call;
use beatwright_table::ColumnKind;
use eframe::egui::{Event, FocusDirection, Key, Modifiers, Ui};

use super::draft::Start;
use super::{Shown, TablesPanel};

/// The move that a key makes.
fn travel(key: Key, held: Modifiers, page: usize) -> Option<Call> {
    let going = |way: &str| Call::to("Tables.Move").with("way", way).with("extend", held.shift);
    let arrow = |way| if held.command { going(way).with("by", "edge") } else { going(way) };
    Some(match key {
        _ if held.alt => return None,
        Key::ArrowUp => arrow("up"),
        Key::ArrowDown => arrow("down"),
        Key::ArrowLeft => arrow("left"),
        Key::ArrowRight => arrow("right"),
        Key::PageUp => going("up").with("by", page as i64),
        Key::PageDown => going("down").with("by", page as i64),
        Key::Home => going(if held.command { "start" } else { "row start" }),
        Key::End => going(if held.command { "end" } else { "row end" }),
        Key::Tab => going(if held.shift { "back tab" } else { "tab" }),
        Key::Enter => going(if held.shift { "back enter" } else { "enter" }),
        _ => return None,
    })
}

impl TablesPanel {
    pub(super) fn read_keys(&mut self, ui: &Ui, shown: Shown<'_>) {
        let Shown { sink, grid, .. } = shown;
        let (active, held) = (grid.selection().active, ui.input(|input| input.modifiers));
        let (mut typed, mut has_moved) = (std::mem::take(&mut self.typed_ahead), false);
        if self.draft.is_none() {
            crate::menus::read_panel_shortcuts(ui, sink, "Tables.");
        }
        // What is used here is taken out of the input, or the field that opens would get the same letters again.
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            match event {
                Event::Text(text) if text == " " && typed.is_empty() && self.draft.is_none() => {
                    if held.is_none() && grid.kind(active.1) == ColumnKind::Bool {
                        sink.send(Call::to("Tables.Toggle"));
                    }
                }
                Event::Text(text) => typed += text,
                _ if self.draft.is_some() => return true,
                Event::Copy => sink.send(Call::to("Tables.Copy")),
                Event::Cut => sink.send(Call::to("Tables.Cut")),
                Event::Paste(text) => {
                    sink.send(Call::to("Tables.Paste").with("text", text.as_str()).with("values", held.shift))
                }
                &Event::Key { key, pressed: true, modifiers, .. } => {
                    match (key, travel(key, modifiers, self.page.max(1))) {
                        (_, Some(call)) => {
                            sink.send(call);
                            has_moved = true;
                        }
                        (Key::F2, _) => self.edit(&grid, active, Start::InCell, None),
                        (Key::ArrowDown, _) => self.open_picker(&grid),
                        (Key::F3, _) => sink.send(
                            Call::to("Tables.Find").with("go", if modifiers.shift { "previous" } else { "next" }),
                        ),
                        _ => return true,
                    }
                }
                _ => return true,
            }
            false
        });
        ui.input_mut(|input| input.events = events);
        if has_moved {
            // The grid may have had the focus too briefly for egui to leave the arrows and Tab to it.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            self.typed_ahead = typed;
        } else if let Some(draft) = &mut self.draft {
            draft.text += &typed;
        } else if !typed.is_empty() {
            self.edit(&grid, active, Start::Typing, Some(typed));
        }
    }
}
