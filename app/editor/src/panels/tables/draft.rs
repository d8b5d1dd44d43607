//! What is being typed into a cell, there or in the formula bar.

use beatwright_session::Call;
use beatwright_session::panels::tables::{Grid, Place};
use beatwright_ui::{Finish, inline_editor};
use eframe::egui::{FocusDirection, Key, Modifiers, Rect, Ui};

use super::{Shown, TablesPanel, at};
use crate::sink::Sink;

/// How typing began.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// By typing over the cell. The left and right arrows then leave it.
    Typing,
    InCell,
    InBar,
}

pub struct Draft {
    path: String,
    pub place: Place,
    /// The row's name, to find it again if the file changes meanwhile. The empty last row has none.
    row_name: Option<String>,
    pub text: String,
    pub start: Start,
    /// The pass in which its field was last drawn, and where.
    shown: Option<(u64, Rect)>,
    /// Whether the pointer is picking a cell for its formula, and so has taken the focus for a moment.
    pub is_pointing: bool,
}

impl Draft {
    fn commit(&self) -> Call {
        at("Tables.SetCell", self.place).with("value", self.text.as_str())
    }

    /// Whether it is a formula that has stopped where a value has to come.
    fn wants_reference(&self) -> bool {
        self.text.starts_with('=') && self.text.trim_end().ends_with(|last| "=+-*/%^&<>(,;".contains(last))
    }

    /// Adds the name of a cell to its formula.
    pub fn refer_to(&mut self, grid: &Grid<'_>, (position, column): Place) {
        if let Some(row) = grid.row_at(position) {
            self.text += &grid.table().reference((position != self.place.0).then_some(row), column.checked_sub(1));
        }
    }
}

fn name_at(grid: &Grid<'_>, position: usize) -> Option<String> {
    grid.row_at(position).map(|row| grid.table().row_name(row).into())
}

impl TablesPanel {
    /// Starts typing into a cell, over what it has if `typed` is given.
    pub(super) fn edit(&mut self, grid: &Grid<'_>, place: Place, start: Start, typed: Option<String>) {
        let text = typed.or_else(|| Some(grid.cell(place.0, place.1)?.source)).unwrap_or_default();
        let (path, row_name) = (grid.path.into(), name_at(grid, place.0));
        self.draft = Some(Draft { path, place, row_name, text, start, shown: None, is_pointing: false });
        (self.keys.wanted, self.revealed, self.drag) = (false, None, None);
    }

    /// Keeps a draft on its row when another program adds or removes rows above it.
    pub(super) fn follow_draft(&mut self, grid: &Grid<'_>) {
        let (rows, columns) = grid.size();
        self.draft = self.draft.take().filter(|draft| draft.path == grid.path && draft.place.1 < columns).and_then(
            |mut draft| {
                if name_at(grid, draft.place.0) != draft.row_name || draft.place.0 > rows {
                    draft.place.0 = (0..=rows).find(|position| name_at(grid, *position) == draft.row_name)?;
                }
                Some(draft)
            },
        );
    }

    /// Takes the keys that end typing before the field can, since each goes on to another cell.
    pub(super) fn finish_draft_by_keys(&mut self, ui: &Ui, Shown { sink, .. }: Shown<'_>) {
        let Some(draft) = &mut self.draft else { return };
        let (is_pressed, is_over) = ui.input(|input| {
            let pointer = &input.pointer;
            let is_elsewhere = pointer.interact_pos().zip(draft.shown).is_some_and(|(at, (_, own))| !own.contains(at));
            (pointer.primary_pressed() && is_elsewhere, !pointer.any_down() && !pointer.any_released())
        });
        if draft.is_pointing && is_over {
            (draft.is_pointing, draft.shown) = (false, None);
        }
        draft.is_pointing |=
            is_pressed && draft.wants_reference() && ui.rect_contains_pointer(ui.available_rect_before_wrap());
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let leaves_sideways = draft.start == Start::Typing && !draft.text.starts_with('=');
        let ways = [
            (Modifiers::SHIFT, Key::Enter, "back enter", true),
            (Modifiers::SHIFT, Key::Tab, "back tab", true),
            (Modifiers::NONE, Key::Enter, "enter", true),
            (Modifiers::NONE, Key::Tab, "tab", true),
            (Modifiers::NONE, Key::ArrowUp, "up", draft.start == Start::Typing),
            (Modifiers::NONE, Key::ArrowDown, "down", draft.start == Start::Typing),
            (Modifiers::NONE, Key::ArrowLeft, "left", leaves_sideways),
            (Modifiers::NONE, Key::ArrowRight, "right", leaves_sideways),
        ];
        if pressed(Modifiers::COMMAND, Key::Enter) {
            let is_new = draft.row_name.is_none();
            sink.send(if is_new { draft.commit() } else { Call::to("Tables.Fill").with("value", draft.text.as_str()) });
        } else if let Some((.., way, _)) =
            ways.into_iter().find(|&(modifiers, key, _, ends)| ends && pressed(modifiers, key))
        {
            sink.send(draft.commit().with("then", way));
        } else {
            return;
        }
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        (self.draft, self.keys.wanted) = (None, true);
    }

    /// The field, over a cell or the formula bar.
    pub(super) fn draft_field(&mut self, ui: &mut Ui, sink: &Sink<'_>, rect: Rect) {
        let Some(draft) = self.draft.as_mut().filter(|draft| !draft.is_pointing) else { return };
        draft.shown = Some((ui.ctx().cumulative_pass_nr(), rect));
        match inline_editor(ui, rect, "Cell", &mut draft.text, false) {
            None => return,
            Some(Finish::Commit) => sink.send(draft.commit()),
            Some(Finish::Cancel) => self.keys.wanted = true,
        }
        self.draft = None;
    }

    /// Keeps what has been typed, as when the user turns to something else.
    pub(super) fn commit_draft(&mut self, sink: &Sink<'_>) {
        self.draft.take().into_iter().for_each(|draft| sink.send(draft.commit()));
    }

    /// A field that is scrolled out of sight is gone, and can no longer say that it has lost the focus.
    pub(super) fn keep_unseen_draft(&mut self, ui: &Ui, sink: &Sink<'_>) {
        let pass = ui.ctx().cumulative_pass_nr();
        match &self.draft {
            Some(Draft { is_pointing: true, .. }) => ui.request_repaint(),
            Some(Draft { shown: Some((shown, _)), .. }) if *shown < pass => {
                self.commit_draft(sink);
                self.keys.wanted = true;
            }
            _ => {}
        }
    }
}
