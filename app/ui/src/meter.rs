//! A level.

use egui::{Rect, Response, Role, Sense, Ui, vec2};

use crate::{colors, paint, sizes};

const THICKNESS: f32 = 8.0;

/// A bar that `level`, from 0 to 1, fills.
pub fn meter(ui: &mut Ui, label: &str, level: f32) -> Response {
    let (rect, response) = paint::allocate_row(ui, sizes::ROW, Sense::hover());
    let (bar, level) = (Rect::from_center_size(rect.center(), vec2(rect.width(), THICKNESS)), level.clamp(0.0, 1.0));
    paint::name_with_value(&response, Role::Meter, label, &format!("{:.0}%", level * 100.0));
    ui.painter().rect_filled(bar, 2.0, colors::BORDER);
    ui.painter().rect_filled(bar.with_max_x(bar.left() + bar.width() * level), 2.0, colors::ACCENT_TEXT);
    response
}
