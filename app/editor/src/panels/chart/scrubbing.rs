//! Dragging the playhead along the ruler.

use beatwright_time::{Fraction, SongTime};
use eframe::egui::{CursorIcon, PointerButton, Rect, Response, Sense, Ui};

use super::{Scene, set};

pub fn beat_at(scene: &Scene<'_>, x: f32, is_free: bool) -> Fraction {
    let beats = scene.open.map().beats_at(SongTime::from_seconds(scene.scale.time(x)));
    let free = Fraction::new((beats.max(0.0) * 1000.0).round() as i64, 1000).unwrap_or_default();
    if is_free { free } else { scene.snapped(x) }
}

/// The playhead goes smoothly with a drag, so that the scene does, and settles on the grid when that ends.
pub fn scrub(ui: &Ui, scene: &Scene<'_>, response: &Response, button: PointerButton) {
    let is_dragged = response.dragged_by(button);
    let Some(pointer) = response.interact_pointer_pos().filter(|_| is_dragged || response.drag_stopped_by(button))
    else {
        return;
    };
    let beat = beat_at(scene, pointer.x, is_dragged || ui.input(|input| input.modifiers.shift));
    if beat != scene.chart.playhead {
        scene.sink.send(set("Playhead", beat));
    }
}

/// Only the tip takes a drag, so that a range can still be dragged out from under it.
pub fn drag_playhead(ui: &Ui, scene: &Scene<'_>) {
    let (ruler, x) = (scene.areas.ruler, scene.x_of(scene.chart.playhead));
    let tip = Rect::from_x_y_ranges(x - 8.0..=x + 9.0, ruler.top()..=ruler.top() + 10.0).intersect(ruler);
    let response = super::part(ui, tip, "Playhead", Sense::DRAG).on_hover_cursor(CursorIcon::ResizeHorizontal);
    scrub(ui, scene, &response, PointerButton::Primary);
}
