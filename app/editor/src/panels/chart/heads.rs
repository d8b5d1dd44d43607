//! What stands to the left of each lane: its name, its colour and its keys.

use beatwright_session::Call;
use beatwright_ui::{colors, icons, theme};
use eframe::egui::{Align2, Color32, Rangef, Rect, Sense, Ui, pos2, vec2};

use super::shapes::opaque;
use super::{LINE_OF_TEXT, Scene};

pub fn show(ui: &Ui, scene: &Scene<'_>) {
    let keys = if scene.layer.added.is_none() { scene.workspace.lane_keys() } else { Vec::new() };
    if scene.is_edited() && scene.chart.layers().count() > 1 {
        let heads = Rect::from_x_y_ranges(scene.areas.heads.x_range(), scene.areas.lanes.y_range());
        ui.painter().rect_filled(heads, 0.0, colors::HOVER);
    }
    for (lane, number) in scene.layer.lanes.iter().zip(1..) {
        let (keys, across) = (keys.get(number as usize - 1).map_or("", String::as_str), scene.areas.lane(number));
        show_one(ui, scene, scene.areas.lanes, across, &lane.name, opaque(lane.color), keys);
        show_folding(ui, scene, number, across);
    }
}

/// The head of a lane in which rows hide each other unfolds it.
fn show_folding(ui: &Ui, scene: &Scene<'_>, lane: i64, across: Rangef) {
    let is_unfolded = scene.layer.showing.is_some_and(|showing| showing.unfolded.contains(&lane));
    let head = Rect::from_x_y_ranges(scene.areas.heads.x_range(), across.intersection(scene.areas.lanes.y_range()));
    if !head.is_positive() || !is_unfolded && !scene.layer.strips.crowded.contains(&lane) {
        return;
    }
    let (verb, icon) = if is_unfolded { ("Fold", icons::EXPANDED) } else { ("Unfold", icons::COLLAPSED) };
    let response = super::part(ui, head, &format!("{verb} {}", scene.layer.lane_name(lane)), Sense::CLICK);
    let color = if response.hovered() { colors::TEXT_STRONG } else { colors::TEXT_FAINT };
    let place = head.right_center() - vec2(11.0, 0.0);
    ui.painter_at(head).text(place, Align2::CENTER_CENTER, icon.0, theme::icon_font(11.0), color);
    let hint = if is_unfolded { "Click to fold it" } else { "Some lie over others here. Click to give them room." };
    if response.on_hover_text(hint).clicked() {
        scene.sink.send(Call::to("Chart.Unfold").with("layer", scene.layer.name).with("lane", lane));
    }
}

/// `in_view` is what shows of the lanes that it is one of. Its name stays in that while any of the lane does.
pub fn show_one(ui: &Ui, scene: &Scene<'_>, in_view: Rect, across: Rangef, name: &str, color: Color32, keys: &str) {
    let (heads, shown) = (scene.areas.heads, across.intersection(in_view.y_range()));
    if shown.span() <= 0.0 {
        return;
    }
    let painter = ui.painter_at(in_view.with_min_x(heads.left()).expand2(vec2(0.0, 0.5)));
    painter.hline(painter.clip_rect().x_range(), across.min.round(), (1.0, colors::DIVIDER));
    painter.rect_filled(Rect::from_x_y_ranges(heads.right() - 3.0..=heads.right(), across.shrink(1.0)), 0.0, color);
    let room = painter.with_clip_rect(heads.shrink2(vec2(4.0, 0.0)));
    let font = theme::bold(12_f32.min(across.span().max(7.0).round()));
    let middle = shown.center().max(across.min + 6.0).min(across.max - 6.0);
    let middle = if shown == across { across.center() } else { middle };
    let name = room.text(pos2(heads.left() + 8.0, middle), Align2::LEFT_CENTER, name, font, color);
    if across.span() < LINE_OF_TEXT {
        return;
    }
    let beside = pos2((heads.left() + 26.0).max(name.right() + 6.0), middle);
    let width = room.layout_no_wrap(keys.into(), theme::SMALL, colors::TEXT_FAINT).size().x;
    let fits = beside.x + width <= room.clip_rect().right();
    let keys = if fits { keys.into() } else { Vec::from_iter(keys.split(' ').map(shortened)).join(" ") };
    room.text(beside, Align2::LEFT_CENTER, keys, theme::SMALL, colors::TEXT_FAINT);
}

/// A key's sign, its usual abbreviation or its initials.
fn shortened(key: &str) -> String {
    let initials: String = key.chars().filter(|letter| !letter.is_lowercase()).collect();
    match key {
        "Space" => "Spc".into(),
        "Left" => "←".into(),
        "Right" => "→".into(),
        "Up" => "↑".into(),
        "Down" => "↓".into(),
        _ if initials.len() > 1 => initials,
        _ => key.chars().take(3).collect(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_key_names_have_short_forms() {
        let keys = [";", "Space", "Left", "Numpad4", "Enter", "F"];
        assert_eq!(keys.map(super::shortened), [";", "Spc", "←", "N4", "Ent", "F"]);
    }
}
