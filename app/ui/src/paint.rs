//! The strokes that widgets have in common.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Galley, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo,
    pos2, vec2,
};

use crate::{Icon, colors, sizes, theme};

/// The width that an icon takes in front of text.
pub const ICON_SLOT: f32 = sizes::ICON + 6.0;

/// Takes the width that is left.
pub fn allocate_row(ui: &mut Ui, height: f32, sense: Sense) -> (Rect, Response) {
    ui.allocate_exact_size(vec2(ui.available_width().max(sizes::ROW), height), sense)
}

/// A place for widgets within a rectangle that is already allocated, filled from the right.
pub fn trailing(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(egui::Layout::right_to_left(egui::Align::Center)))
}

/// Gives a control its accessible name.
pub fn name(response: &Response, role: Role, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), label));
}

/// Gives a control that is on or off its accessible name.
pub fn name_with_state(response: &Response, role: Role, label: &str, on: bool) {
    response.widget_info(|| WidgetInfo::selected(role, response.enabled(), on, label));
}

/// Gives a control that shows a value its accessible name.
pub fn name_with_value(response: &Response, role: Role, label: &str, value: &str) {
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(value.into()),
        ..WidgetInfo::labeled(role, response.enabled(), label)
    });
}

/// Fills a control, lighter under the pointer, with a ring if it has the keyboard.
pub fn surface(ui: &Ui, response: &Response, rect: Rect, radius: f32, fill: Color32) {
    let overlay = match (response.is_pointer_button_down_on(), response.hovered()) {
        (true, _) => colors::PRESS,
        (false, true) => colors::HOVER,
        (false, false) => Color32::TRANSPARENT,
    };
    ui.painter().rect_filled(rect, radius, fill.blend(overlay));
    if response.has_focus() {
        outline(ui, rect, radius, colors::ACCENT_TEXT);
    }
}

pub fn outline(ui: &Ui, rect: Rect, radius: f32, color: Color32) {
    ui.painter().rect_stroke(rect, radius, Stroke::new(1.0, color), StrokeKind::Inside);
}

/// A line along the inside of a rectangle's bottom edge.
pub fn underline(ui: &Ui, rect: Rect, width: f32, color: Color32) {
    ui.painter().rect_filled(rect.with_min_y(rect.bottom() - width), 0.0, color);
}

pub fn icon(ui: &Ui, center: Pos2, icon: Icon, size: f32, color: Color32) {
    ui.painter().text(center, Align2::CENTER_CENTER, icon.0, theme::icon_font(size), color);
}

/// The small arrow of something that unfolds.
pub fn caret(ui: &Ui, center: Pos2, open: bool) {
    icon(ui, center, if open { crate::icons::EXPANDED } else { crate::icons::COLLAPSED }, 12.0, colors::TEXT_WEAK);
}

pub fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    one_line(ui, text, font, f32::INFINITY).size().x.ceil()
}

fn one_line(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

/// The part of a row that is still free. Pieces are painted from either end, and text that does not fit is cut short.
pub struct Line<'a> {
    ui: &'a Ui,
    pub free: Rect,
    /// Whether any text was cut short.
    pub cut: bool,
    /// What is left after each text.
    pub gap: f32,
}

impl<'a> Line<'a> {
    pub fn new(ui: &'a Ui, rect: Rect, margin: f32) -> Self {
        Self { ui, free: rect.shrink2(vec2(margin, 0.0)), cut: false, gap: sizes::INSET }
    }

    /// Passes over `width` at the left, and returns it.
    pub fn take_left(&mut self, width: f32) -> Rect {
        self.free.min.x += width;
        Rect::from_x_y_ranges(self.free.left() - width..=self.free.left(), self.free.y_range())
    }

    /// Passes over `width` at the right, and returns it.
    pub fn take_right(&mut self, width: f32) -> Rect {
        self.free.max.x -= width;
        Rect::from_x_y_ranges(self.free.right()..=self.free.right() + width, self.free.y_range())
    }

    pub fn icon(&mut self, symbol: Icon, color: Color32) {
        let slot = self.take_left(ICON_SLOT);
        icon(self.ui, slot.left_center() + vec2(sizes::ICON / 2.0, 0.0), symbol, sizes::ICON, color);
    }

    pub fn text(&mut self, text: &str, font: FontId, color: Color32) {
        self.text_with(Self::take_left, text, font, color);
    }

    pub fn text_at_right(&mut self, text: &str, font: FontId, color: Color32) {
        self.text_with(Self::take_right, text, font, color);
    }

    fn text_with(&mut self, take: fn(&mut Self, f32) -> Rect, text: &str, font: FontId, color: Color32) {
        if text.is_empty() || self.free.width() <= 0.0 || !self.ui.is_rect_visible(self.free) {
            return;
        }
        let galley = one_line(self.ui, text, font, self.free.width() + 0.5);
        self.cut |= galley.elided;
        let slot = take(self, galley.size().x);
        take(self, self.gap);
        self.ui.painter().galley(pos2(slot.left(), slot.center().y - galley.size().y / 2.0), galley, color);
    }
}
