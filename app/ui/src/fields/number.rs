//! A number that can be dragged or typed.

use std::ops::RangeInclusive;

use egui::emath::round_to_decimals;
use egui::{CursorIcon, Id, Key, Rect, Response, Role, Sense, Ui};

use super::Edit;
use super::text::{Finish, LineEditor, focus};
use crate::paint::{self, Line};
use crate::{colors, sizes, theme};

/// How far the pointer moves to change the value by one step.
const POINTS_PER_STEP: f64 = 4.0;
/// Enough for any setting, and few enough to hide the noise of a value that was once an `f32`.
const SHOWN_DECIMALS: usize = 5;
const LEAST_MARGIN: f32 = 3.0;

/// Dragging sideways steps the number, and Escape takes the drag back. A click or Tab starts typing.
#[must_use]
pub struct NumberField<'a> {
    label: &'a str,
    value: f64,
    text: Option<&'a str>,
    prefix: &'a str,
    unit: &'a str,
    step: f64,
    range: RangeInclusive<f64>,
}

#[derive(Clone, Default)]
struct Typing {
    before: String,
    text: String,
}

#[derive(Clone, Copy, Default)]
struct Drag {
    start: f64,
    unrounded: f64,
}

impl<'a> NumberField<'a> {
    /// A field that shows `value`, and drags it by whole numbers.
    pub fn new(label: &'a str, value: f64) -> Self {
        Self { label, value, text: None, prefix: "", unit: "", step: 1.0, range: f64::MIN..=f64::MAX }
    }

    /// Shows the value as the caller writes it, such as "1/3".
    pub fn text(self, text: &'a str) -> Self {
        Self { text: Some(text), ..self }
    }

    /// With faint text before the number, such as "X".
    pub fn prefix(self, prefix: &'a str) -> Self {
        Self { prefix, ..self }
    }

    /// With a unit at its right end.
    pub fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    /// Drags to multiples of `step`, which is above 0.
    pub fn step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    /// Keeps drags within `range`. Typed text is not checked.
    pub fn range(self, range: RangeInclusive<f64>) -> Self {
        Self { range, ..self }
    }

    /// Returns the user's change.
    pub fn show(self, ui: &mut Ui) -> Option<Edit<f64>> {
        let id = ui.make_persistent_id(self.label);
        let (rect, _) = paint::allocate_row(ui, sizes::ROW, Sense::hover());
        let typing = ui.data_mut(|data| data.remove_temp::<Typing>(id));
        match typing.filter(|_| ui.read_response(id).is_some()) {
            Some(typing) => self.show_typing(ui, id, rect, typing),
            None => self.show_resting(ui, id, rect),
        }
    }

    fn show_typing(&self, ui: &mut Ui, id: Id, rect: Rect, mut typing: Typing) -> Option<Edit<f64>> {
        match LineEditor::new(id, self.label, rect).show(ui, &mut typing.text).1 {
            Some(finish) => {
                (finish == Finish::Commit && typing.text != typing.before).then_some(Edit::Typed(typing.text))
            }
            None => {
                ui.data_mut(|data| data.insert_temp(id, typing));
                None
            }
        }
    }

    fn show_resting(&self, ui: &Ui, id: Id, rect: Rect) -> Option<Edit<f64>> {
        let text =
            self.text.map_or_else(|| (round_to_decimals(self.value, SHOWN_DECIMALS) + 0.0).to_string(), Into::into);
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        paint::name_with_value(&response, Role::SpinButton, self.label, &text);
        paint::surface(ui, &response, rect, sizes::RADIUS, colors::RAISED);
        self.paint(ui, &response, &text);

        if response.clicked() || response.has_focus() {
            focus(ui, id, &text, true);
            ui.data_mut(|data| data.insert_temp(id, Typing { before: text.clone(), text }));
        }
        self.drag(ui, &response)
    }

    /// Where room is short, the margins give way first, then the unit, then the digits' size.
    fn paint(&self, ui: &Ui, response: &Response, text: &str) {
        let [prefix, unit] = [self.prefix, self.unit].map(|text| paint::text_width(ui, text, theme::SMALL));
        let (room, digits) = (response.rect.width() - prefix, paint::text_width(ui, text, theme::BODY));
        let gaps = 2.0 + f32::from(prefix > 0.0);
        let margin =
            ((room - digits - unit) / (gaps + f32::from(unit > 0.0))).floor().clamp(LEAST_MARGIN, sizes::INSET);
        let mut line = Line::new(ui, response.rect, margin);
        line.gap = margin;
        line.text(self.prefix, theme::SMALL, colors::TEXT_FAINT);
        line.text(text, if digits > line.free.width() { theme::SMALL } else { theme::BODY }, colors::TEXT);
        if line.cut || unit > line.free.width() + 1.0 {
            response.clone().on_hover_text(format!("{text} {}", self.unit));
        } else {
            line.text_at_right(self.unit, theme::SMALL, colors::TEXT_FAINT);
        }
    }

    fn drag(&self, ui: &Ui, response: &Response) -> Option<Edit<f64>> {
        let earlier = ui.data_mut(|data| data.remove_temp::<Drag>(response.id));
        if !response.dragged() && !response.drag_stopped() {
            return None;
        }
        let begins = response.drag_started_by(egui::PointerButton::Primary);
        let mut drag = if begins { Drag { start: self.value, unrounded: self.value } } else { earlier? };
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            return Some(Edit::Finished(drag.start));
        }
        let within_range = |value: f64| value.max(*self.range.start()).min(*self.range.end());
        drag.unrounded =
            within_range(drag.unrounded + f64::from(response.drag_delta().x) / POINTS_PER_STEP * self.step);
        if response.dragged() {
            ui.data_mut(|data| data.insert_temp(response.id, drag));
        }
        Edit::from_drag(within_range(nearest_step(drag.unrounded, self.step)), &self.value, !response.dragged())
    }
}

/// Without the noise that makes three steps of 0.1 into 0.30000000000000004, and without a negative zero.
pub(super) fn nearest_step(value: f64, step: f64) -> f64 {
    round_to_decimals((value / step).round() * step, 12) + 0.0
}
