//! What stands to the left of each lane: its name, its colour and its keys.

use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Color32, Rangef, Rect, Ui, pos2, vec2};

use super::Scene;
use super::shapes::opaque;

pub fn show(ui: &Ui, scene: &Scene<'_>) {
    let keys = if scene.layer.added.is_none() { scene.workspace.lane_keys() } else { Vec::new() };
    if scene.is_edited() && scene.chart.layers().count() > 1 {
        let heads = Rect::from_x_y_ranges(scene.areas.heads.x_range(), scene.areas.lanes.y_range());
        ui.painter().rect_filled(heads, 0.0, colors::HOVER);
    }
    for (index, lane) in scene.layer.lanes.iter().enumerate() {
        let keys = keys.get(index).map_or("", String::as_str);
        show_one(ui, scene, scene.areas.lane(index as i64 + 1), &lane.name, opaque(lane.color), keys);
    }
}

pub fn show_one(ui: &Ui, scene: &Scene<'_>, across: Rangef, name: &str, color: Color32, keys: &str) {
    let heads = scene.areas.heads;
    let painter = ui.painter_at(heads.union(scene.areas.lanes));
    painter.hline(painter.clip_rect().x_range(), across.min.round(), (1.0, colors::DIVIDER));
    painter.rect_filled(Rect::from_x_y_ranges(heads.right() - 3.0..=heads.right(), across.shrink(1.0)), 0.0, color);
    let room = painter.with_clip_rect(heads.shrink2(vec2(4.0, 0.0)));
    let font = theme::bold(12_f32.min(across.span().max(7.0).round()));
    let name = room.text(pos2(heads.left() + 8.0, across.center()), Align2::LEFT_CENTER, name, font, color);
    let beside = pos2((heads.left() + 26.0).max(name.right() + 6.0), across.center());
    room.text(beside, Align2::LEFT_CENTER, keys, theme::SMALL, colors::TEXT_FAINT);
}
