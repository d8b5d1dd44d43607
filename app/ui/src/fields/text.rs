//! Typing one line of text.

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Color32, Frame, Id, Key, Modifiers, Rect, Response, Sense, TextEdit, Ui, UiBuilder, vec2};

use crate::paint::{self, Line};
use crate::{Button, colors, icons, sizes, theme};

/// How typing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// By Enter, or by the focus going elsewhere.
    Commit,
    /// By Escape.
    Cancel,
}

/// A field that keeps what is being typed to itself, until Enter or until it loses the focus. Escape drops it.
#[must_use]
pub struct TextField<'a> {
    label: &'a str,
    value: &'a str,
    hint: &'a str,
    autofocus: bool,
    selects_on_click: bool,
}

impl<'a> TextField<'a> {
    /// A field that shows `value`.
    pub fn new(label: &'a str, value: &'a str) -> Self {
        Self { label, value, hint: "", autofocus: false, selects_on_click: false }
    }

    /// With faint text while it is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Takes the focus when it appears, with its text selected.
    pub fn autofocus(self) -> Self {
        Self { autofocus: true, ..self }
    }

    /// The click that gives it the focus selects its text, for a value that is more often replaced than mended.
    pub fn selects_on_click(self) -> Self {
        Self { selects_on_click: true, ..self }
    }

    /// Returns the text when the user commits a change.
    pub fn show(self, ui: &mut Ui) -> Option<String> {
        let (rect, _) = paint::allocate_row(ui, sizes::ROW, Sense::hover());
        self.show_in(ui, rect, 0.0, 0.0)
    }

    /// `left` and `right` are room inside `rect` for the caller's own controls.
    pub(super) fn show_in(self, ui: &mut Ui, rect: Rect, left: f32, right: f32) -> Option<String> {
        let id = ui.make_persistent_id(self.label);
        let editor = LineEditor { id, label: self.label, hint: self.hint, rect, left, right };
        let appears = editor.appears(ui);
        let draft = ui.data_mut(|data| data.remove_temp::<String>(id)).filter(|_| !appears);
        let had_draft = draft.is_some();
        let mut text = draft.unwrap_or_else(|| self.value.into());
        let (response, finish) = editor.show(ui, &mut text);
        if self.autofocus && appears || self.selects_on_click && is_first_click(ui, &response) {
            focus(ui, id, &text, true);
        }
        // Until a key changes it there is no draft, so a value that changes elsewhere shows, and is not overwritten.
        if finish.is_none() && (had_draft || response.changed()) {
            ui.data_mut(|data| data.insert_temp(id, text));
            return None;
        }
        (finish == Some(Finish::Commit) && text != self.value).then_some(text)
    }
}

/// Whether the click that focused a field has just ended. While the button is down, the pointer places the cursor.
fn is_first_click(ui: &Ui, field: &Response) -> bool {
    let id = field.id.with("first press");
    let is_first = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(false) || field.gained_focus();
    if is_first && field.is_pointer_button_down_on() {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
    is_first && field.clicked()
}

/// A field that returns its text at each key, for narrowing a list. Escape and the cross at its end empty it. With
/// `holds_focus` it takes the keys when it appears, and keeps them.
pub fn search_field(ui: &mut Ui, label: &str, value: &str, holds_focus: bool) -> Option<String> {
    let (rect, _) = paint::allocate_row(ui, sizes::ROW, Sense::hover());
    let (id, mut text) = (ui.make_persistent_id(label), value.to_owned());
    if holds_focus
        && ui.is_enabled()
        && ui.memory(|memory| !memory.has_focus(id))
        && !ui.input(|input| input.key_pressed(Key::Escape))
    {
        focus(ui, id, &text, false);
    }
    let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
    let editor = LineEditor { id, label, hint: label, rect, left: sizes::ICON + 2.0, right: sizes::ICON };
    let finish = editor.show(ui, &mut text).1;
    paint::icon(ui, rect.left_center() + vec2(sizes::PADDING + 1.0, 0.0), icons::SEARCH, 13.0, colors::TEXT_FAINT);
    let cross = rect.with_min_x(rect.right() - sizes::ROW);
    let is_cleared = !value.is_empty()
        && !holds_focus
        && paint::trailing(ui, cross).add(Button::icon_only(icons::CLOSE, "Clear the search")).clicked();
    if is_cleared || is_escaped && finish.is_some() {
        text.clear();
    }
    (text != value).then_some(text)
}

/// Edits `text` over `rect`, such as a cell or a row's label. It takes the focus when it appears, with the text
/// selected if `select_all` and the cursor at its end if not. Show it every frame until it returns how it ended.
pub fn inline_editor(ui: &mut Ui, rect: Rect, label: &str, text: &mut String, select_all: bool) -> Option<Finish> {
    let editor = LineEditor::new(ui.make_persistent_id(("inline", label)), label, rect);
    let appears = editor.appears(ui);
    let (_, finish) = editor.show(ui, text);
    if appears {
        focus(ui, editor.id, text, select_all);
        return None;
    }
    finish
}

pub(super) fn focus(ui: &Ui, id: Id, text: &str, select_all: bool) {
    let end = CCursor::new(text.chars().count());
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(if select_all { CCursor::new(0) } else { end }, end)));
    state.store(ui, id);
    ui.memory_mut(|memory| memory.request_focus(id));
    ui.request_repaint();
}

/// egui's text editor in the look of a field.
pub(super) struct LineEditor<'a> {
    id: Id,
    label: &'a str,
    hint: &'a str,
    rect: Rect,
    left: f32,
    right: f32,
}

impl<'a> LineEditor<'a> {
    pub fn new(id: Id, label: &'a str, rect: Rect) -> Self {
        Self { id, label, hint: "", rect, left: 0.0, right: 0.0 }
    }

    /// A dialog or pop-up first lays itself out unseen and disabled, which does not count.
    fn appears(&self, ui: &Ui) -> bool {
        ui.read_response(self.id).is_none_or(|response| !response.enabled())
    }

    pub fn show(&self, ui: &mut Ui, text: &mut String) -> (Response, Option<Finish>) {
        let background = ui.painter().add(egui::Shape::Noop);
        let inside = Rect::from_min_max(self.rect.min + vec2(self.left, 0.0), self.rect.max - vec2(self.right, 0.0));
        // egui would cut a long text through a letter, with no sign that there is more.
        let is_cut = !ui.memory(|memory| memory.has_focus(self.id))
            && paint::text_width(ui, text, theme::BODY) > inside.width() - 2.0 * sizes::INSET + 1.0;
        let editor = TextEdit::singleline(text)
            .text_color_opt(is_cut.then_some(Color32::TRANSPARENT))
            .id(self.id)
            .hint_text(self.hint.to_owned())
            .frame(Frame::new().inner_margin(vec2(sizes::INSET, 0.0)))
            .align(Align2::LEFT_CENTER)
            .min_size(inside.size())
            .desired_width(inside.width());
        let response = ui.new_child(UiBuilder::new().max_rect(inside)).add(editor).accessible_name(self.label);

        let typing = ui.memory(|memory| memory.has_focus(self.id));
        let resting = if response.hovered() { colors::RAISED.blend(colors::HOVER) } else { colors::RAISED };
        let fill = if typing { colors::WINDOW } else { resting };
        ui.painter().set(background, egui::Shape::rect_filled(self.rect, sizes::RADIUS, fill));
        if typing {
            paint::outline(ui, self.rect, sizes::RADIUS, colors::ACCENT_TEXT);
        } else if is_cut {
            let mut line = Line::new(ui, inside, sizes::INSET);
            line.free.max.x += self.right.min(sizes::INSET);
            line.text(text, theme::BODY, colors::TEXT);
            if line.cut {
                response.clone().on_hover_text(text.as_str());
            }
        }
        let finish = response.lost_focus().then(|| {
            // Escape is used up here, so that it does not also close a dialog or stop a game.
            let escaped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            if escaped { Finish::Cancel } else { Finish::Commit }
        });
        (response, finish)
    }
}
