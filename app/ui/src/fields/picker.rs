//! Picking from a list that may be very long.

use egui::{Color32, Key, Modifiers, Popup, PopupCloseBehavior, Role, ScrollArea, Sense, Ui, vec2};

use super::{TextField, search_field};
use crate::paint::{self, Line};
use crate::{Row, colors, icons, sizes, theme};

const MOST_ROWS: usize = 12;
const NARROWEST_LIST: f32 = 260.0;

/// A line of a list to pick from.
#[derive(Clone, Copy, Default)]
pub struct Entry<'a> {
    /// What it is called.
    pub label: &'a str,
    /// Faint text after that.
    pub detail: &'a str,
    /// A word at its right end.
    pub badge: &'a str,
    /// Whether it is the present choice.
    pub is_current: bool,
    /// Whether it is only listed, and cannot be picked.
    pub is_disabled: bool,
}

/// A search field over the `entries` that it is for. The arrows move a light along them, and Enter picks the lit one.
/// Only the rows in view are laid out. Returns the index of the one that is picked.
pub fn pick_list(ui: &mut Ui, label: &str, search: &mut String, entries: &[Entry<'_>]) -> Option<usize> {
    let (id, last) = (ui.make_persistent_id(("lit", label)), entries.len().saturating_sub(1));
    let before =
        ui.data(|data| data.get_temp::<usize>(id)).filter(|_| ui.read_response(id).is_some_and(|seen| seen.enabled()));
    let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
    let first = before.or_else(|| entries.iter().position(|entry| entry.is_current)).unwrap_or(0);
    let lit = (first + presses(Key::ArrowDown)).saturating_sub(presses(Key::ArrowUp)).min(last);
    let mut picked = (presses(Key::Enter) > 0 && before.is_some()).then_some(lit);
    let typed = search_field(ui, label, search, true);
    ui.data_mut(|data| data.insert_temp(id, if typed.is_some() { 0 } else { lit }));
    ui.add_space(sizes::GAP);
    let height = entries.len().clamp(1, MOST_ROWS) as f32 * sizes::ROW;
    let area = ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
    let area = if typed.is_some() { area.vertical_scroll_offset(0.0) } else { area };
    let shown = area.show_rows(ui, sizes::ROW, entries.len(), |ui, visible| {
        if before != Some(lit) {
            let top = ui.cursor().top() + (lit as f32 - visible.start as f32) * sizes::ROW;
            ui.scroll_to_rect(ui.cursor().with_min_y(top).with_max_y(top + sizes::ROW), None);
        }
        if entries.is_empty() {
            ui.add_enabled_ui(false, |ui| Row::new("Nothing found").show(ui));
        }
        for (index, entry) in entries.iter().enumerate().take(visible.end).skip(visible.start) {
            let row = Row::new(entry.label).detail(entry.detail).selected(index == lit).dimmed(entry.is_disabled);
            let row = if entry.is_current { row.icon(icons::CHECK) } else { row };
            let row = if entry.badge.is_empty() { row } else { row.badge(entry.badge, colors::TEXT_WEAK) };
            picked = picked.or(row.show(ui).response.clicked().then_some(index));
        }
    });
    ui.interact(shown.inner_rect, id, Sense::hover());
    if let Some(typed) = typed {
        *search = typed;
        ui.request_repaint();
    }
    picked.filter(|&index| entries.get(index).is_some_and(|entry| !entry.is_disabled))
}

/// What the user did with a [`Picker`].
pub enum Picked<T> {
    /// Picked this from the list.
    Listed(T),
    /// Typed this.
    Typed(String),
}

/// A field that opens a list with a search. The list is made only while it is open.
#[must_use]
pub struct Picker<'a> {
    label: &'a str,
    text: &'a str,
    hint: &'a str,
    takes_typing: bool,
}

impl<'a> Picker<'a> {
    /// One that shows `text`.
    pub fn new(label: &'a str, text: &'a str) -> Self {
        Self { label, text, hint: "", takes_typing: false }
    }

    /// With faint text while it is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Makes it a text field, with the list behind an arrow that is named "Choose", followed by the label.
    pub fn typeable(self) -> Self {
        Self { takes_typing: true, ..self }
    }

    /// Returns the user's choice.
    pub fn show<T>(
        self,
        ui: &mut Ui,
        options: impl FnOnce() -> Vec<T>,
        entry: impl Fn(&T) -> Entry<'_>,
    ) -> Option<Picked<T>> {
        let (rect, field) =
            paint::allocate_row(ui, sizes::ROW, if self.takes_typing { Sense::hover() } else { Sense::click() });
        let (text_rect, arrow_rect) = rect.split_left_right_at_x(rect.right() - sizes::ROW);
        let (mut typed, mut opener) = (None, field);
        if self.takes_typing {
            typed = TextField::new(self.label, self.text).hint(self.hint).selects_on_click().show_in(
                ui,
                rect,
                0.0,
                sizes::ROW,
            );
            opener = ui.interact(arrow_rect, opener.id.with("arrow"), Sense::click());
            paint::name(&opener, Role::Button, &format!("Choose {}", self.label));
            paint::surface(ui, &opener, arrow_rect, sizes::RADIUS, Color32::TRANSPARENT);
        } else {
            paint::name_with_value(&opener, Role::ComboBox, self.label, self.text);
            paint::surface(ui, &opener, rect, sizes::RADIUS, colors::RAISED);
            let (text, color) =
                if self.text.is_empty() { (self.hint, colors::TEXT_FAINT) } else { (self.text, colors::TEXT) };
            let mut line = Line::new(ui, text_rect.with_max_x(text_rect.right() + sizes::INSET), sizes::INSET);
            line.text(text, theme::BODY, color);
            if line.cut {
                opener = opener.on_hover_text(text);
            }
        }
        paint::caret(ui, arrow_rect.center(), true);
        let id = opener.id.with("search");
        let mut search: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
        let popup =
            Popup::menu(&opener).anchor(rect).gap(sizes::GAP).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let listed = popup.show(|ui| {
            let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
            ui.set_width(rect.width().max(NARROWEST_LIST));
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            let (mut options, wanted) = (options(), search.trim().to_lowercase());
            options.retain(|option| {
                wanted.is_empty()
                    || [entry(option).label, entry(option).detail]
                        .iter()
                        .any(|text| text.to_lowercase().contains(&wanted))
            });
            let picked = pick_list(ui, "Search", &mut search, &Vec::from_iter(options.iter().map(&entry)));
            ui.data_mut(|data| data.insert_temp(id, search));
            if picked.is_some() || is_escaped {
                ui.close();
            }
            picked.map(|index| options.swap_remove(index))
        });
        listed.and_then(|popup| popup.inner).map(Picked::Listed).or(typed.map(Picked::Typed))
    }
}
