//! A number between two ends.

use std::ops::RangeInclusive;

use egui::PointerButton::Primary;
use egui::emath::{inverse_lerp, lerp};
use egui::{EventFilter, Key, Modifiers, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::Edit;
use super::number::nearest_step;
use crate::{colors, paint, sizes};

const KNOB_RADIUS: f32 = 6.0;

/// Moves in multiples of `step`, by pointer or by the left and right keys. It never returns [`Edit::Typed`].
pub fn slider(ui: &mut Ui, label: &str, value: f64, range: RangeInclusive<f64>, step: f64) -> Option<Edit<f64>> {
    let (rect, response) = paint::allocate_row(ui, sizes::ROW, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(response.enabled(), value, label));

    let rail = Rect::from_center_size(rect.center(), vec2(rect.width(), 4.0));
    let travel = rail.shrink2(vec2(KNOB_RADIUS, 0.0));
    let filled = inverse_lerp(range.clone(), value).unwrap_or(0.0).clamp(0.0, 1.0) as f32;
    let knob = pos2(lerp(travel.x_range(), filled), rail.center().y);
    ui.painter().rect_filled(rail, 2.0, colors::BORDER);
    ui.painter().rect_filled(rail.with_max_x(knob.x), 2.0, colors::ACCENT);
    let lit = response.hovered() || response.dragged() || response.has_focus();
    let halo = if lit { Stroke::new(3.0, colors::SELECTION) } else { Stroke::NONE };
    ui.painter().circle(knob, KNOB_RADIUS, colors::TEXT_STRONG, halo);

    let settled = |value| nearest_step(value, step).max(*range.start()).min(*range.end());
    if let Some((place, finished)) = held_place(ui, &response, travel) {
        return Edit::from_drag(settled(lerp(range.clone(), f64::from(place.x))), &value, finished);
    }
    let steps = key_steps(ui, &response);
    (steps != 0.0).then(|| Edit::Finished(settled(value + steps * step)))
}

/// Where within `area` the pointer holds a control, from 0 to 1 on each axis, and whether it has just let go.
pub(super) fn held_place(ui: &Ui, response: &Response, area: Rect) -> Option<(Vec2, bool)> {
    let escaped = response.drag_stopped() && ui.input(|input| input.key_pressed(Key::Escape));
    let finished = response.drag_stopped_by(Primary) || response.clicked_by(Primary) || escaped;
    if !finished && !response.dragged_by(Primary) {
        return None;
    }
    let pointer = ui.input(|input| input.pointer.interact_pos().or(input.pointer.latest_pos()))?;
    Some((((pointer - area.min) / area.size()).clamp(Vec2::ZERO, Vec2::ONE), finished))
}

fn key_steps(ui: &Ui, response: &Response) -> f64 {
    if !response.has_focus() {
        return 0.0;
    }
    let filter = EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f64;
    presses(Key::ArrowRight) - presses(Key::ArrowLeft)
}
