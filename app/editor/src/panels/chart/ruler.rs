//! The grid, and the ruler with its bars, bookmarks, range and playhead.

use beatwright_session::Call;
use beatwright_session::panels::chart::Switch;
use beatwright_time::Fraction;
use beatwright_ui::{TextField, colors, search_field, sizes, theme};
use eframe::egui::{
    Align2, Color32, Mesh, Painter, PointerButton, Popup, PopupCloseBehavior, Rect, Sense, Shape, Stroke, Ui,
    UiBuilder, pos2, vec2,
};

use super::scrubbing::{beat_at, drag_playhead, scrub};
use super::{Scene, set};

/// Bar numbers are at least this many points apart.
const NUMBER_GAP: f32 = 34.0;

pub fn show_grid(ui: &Ui, scene: &Scene<'_>) {
    let (areas, mut mesh) = (&scene.areas, Mesh::default());
    for line in scene.lines {
        let alpha = match line.bar {
            Some(_) => 80,
            None if line.beat.to_integer().is_some() => 38,
            None => 14,
        };
        let (x, top) = (
            scene.scale.x(line.time).round(),
            if line.bar.is_some() { areas.ruler.top() + 6.0 } else { areas.lanes.top() },
        );
        mesh.add_colored_rect(
            Rect::from_x_y_ranges(x..=x + 1.0, top..=areas.lanes.bottom()),
            Color32::from_white_alpha(alpha),
        );
    }
    ui.painter_at(areas.ruler.union(areas.lanes)).add(mesh);
}

/// The corner beside the ruler names its rows or, where labelled rows are added, holds the search for those.
pub fn show_corner(ui: &mut Ui, scene: &Scene<'_>) {
    let areas = &scene.areas;
    if scene.chart.layers().any(|layer| layer.added.is_some_and(|added| !added.label_columns.is_empty())) {
        let corner = Rect::from_x_y_ranges(areas.heads.x_range(), areas.ruler.top()..=areas.tempo.bottom());
        let room = Rect::from_center_size(corner.center(), vec2(corner.width() - sizes::INSET, sizes::ROW));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
        let typed = search_field(&mut ui, "Find", &scene.chart.search, false);
        return typed.into_iter().for_each(|search| scene.sink.send(set("Search", search)));
    }
    for (row, name) in [(areas.ruler, "Bar"), (areas.tempo, "Tempo")] {
        let place = pos2(areas.heads.left() + 8.0, row.center().y);
        ui.painter_at(areas.heads).text(place, Align2::LEFT_CENTER, name, theme::SMALL, colors::TEXT_FAINT);
    }
}

pub fn show(ui: &mut Ui, scene: &Scene<'_>, range_drag: &mut Option<Fraction>) {
    let (ruler, chart) = (scene.areas.ruler, scene.chart);
    let painter = ui.painter_at(ruler.union(scene.areas.lanes));
    let dragged = read_pointer(ui, scene, range_drag);
    if let Some((from, until)) = dragged.or(chart.range.as_ref().map(|range| (range.start, range.end))) {
        let across = scene.x_of(from.min(until))..=scene.x_of(from.max(until));
        let strength = if chart.is_on(Switch::Loop) { colors::ACCENT } else { colors::SELECTION };
        painter.rect_filled(Rect::from_x_y_ranges(across.clone(), ruler.y_range()), 0.0, strength.gamma_multiply(0.7));
        painter.rect_filled(
            Rect::from_x_y_ranges(across, scene.areas.lanes.y_range()),
            0.0,
            colors::wash(colors::ACCENT),
        );
    }
    let bars: Vec<_> = scene.lines.iter().filter_map(|line| Some((line.bar?, scene.scale.x(line.time)))).collect();
    let apart = bars
        .windows(2)
        .map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0).max(1) as f32)
        .fold(f32::MAX, f32::min);
    let stride = ((NUMBER_GAP / apart.max(1e-3)).ceil() as u64).max(1).next_power_of_two() as i64;
    for (bar, x) in bars.into_iter().filter(|(bar, _)| bar % stride == 0) {
        painter.text(pos2(x + 5.0, ruler.center().y), Align2::LEFT_CENTER, bar + 1, theme::SMALL, colors::TEXT_WEAK);
    }
    if apart >= NUMBER_GAP * 12.0 {
        number_beats(&painter, scene);
    }
    bookmarks(ui, scene);
    drag_playhead(ui, scene);
    let head = |x: f32, color: Color32| {
        painter.vline(x.round() + 0.5, ruler.top()..=scene.areas.lanes.bottom(), (1.5, color));
        let corners =
            [vec2(-6.0, 0.0), vec2(7.0, 0.0), vec2(0.5, 10.0)].map(|corner| pos2(x.round(), ruler.top()) + corner);
        painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
    };
    let moving = scene.workspace.chart_position().map(|position| scene.scale.x(position.seconds()));
    head(scene.x_of(chart.playhead), if moving.is_some() { colors::TEXT_FAINT } else { colors::TEXT_STRONG });
    if let Some(x) = moving {
        head(x, if chart.is_recording() { colors::ERROR } else { colors::TEXT_STRONG });
    }
}

/// Close up, a bar's number may be far out of view, so its beats are numbered too: 5.3 is the third of bar 5.
fn number_beats(painter: &Painter, scene: &Scene<'_>) {
    let mut room_from = f32::MIN;
    for line in scene.lines {
        let (place, x) = (scene.open.map().bar_at(line.beat.to_f64() + 1e-9), scene.scale.x(line.time));
        if place.beats_in.fract() < 1e-6 && x >= room_from {
            room_from = x + NUMBER_GAP;
            if line.bar.is_none() {
                let (at, text) = (
                    pos2(x + 3.0, scene.areas.ruler.center().y),
                    format!("{}.{:.0}", place.bar + 1, place.beats_in + 1.0),
                );
                painter.text(at, Align2::LEFT_CENTER, text, theme::SMALL, colors::TEXT_FAINT.gamma_multiply(0.7));
            }
        }
    }
}

/// Gives the range that is being dragged out, if one is.
fn read_pointer(ui: &Ui, scene: &Scene<'_>, range_drag: &mut Option<Fraction>) -> Option<(Fraction, Fraction)> {
    let response = super::part(ui, scene.areas.ruler, "Ruler", Sense::CLICK | Sense::DRAG).on_hover_text_at_pointer(
        "Click to put the playhead here, double-click to play, or drag out a range. Drag the playhead's tip to scrub.",
    );
    let beat_at = |x| beat_at(scene, x, ui.input(|input| input.modifiers.shift));
    scrub(ui, scene, &response, PointerButton::Secondary);
    let Some(beat) = response.interact_pointer_pos().map(|pointer| beat_at(pointer.x)) else {
        *range_drag = None;
        return None;
    };
    if response.double_clicked() {
        scene.sink.send(Call::to("Chart.PlayFrom").with("beat", beat));
    } else if response.clicked() {
        scene.sink.send(set("Playhead", beat));
    } else if response.drag_started_by(PointerButton::Primary) {
        *range_drag = ui.input(|input| input.pointer.press_origin()).map(|origin| beat_at(origin.x));
    } else if let Some(from) = range_drag.take_if(|_| response.drag_stopped()) {
        scene.sink.send(Call::to("Chart.SelectRange").with("from", from).with("until", beat));
    }
    range_drag.map(|from| (from, beat))
}

fn bookmarks(ui: &Ui, scene: &Scene<'_>) {
    let (ruler, painter) = (scene.areas.ruler, ui.painter_at(scene.areas.ruler.union(scene.areas.lanes)));
    for (beat, name) in scene.workspace.bookmarks() {
        let x = scene.x_of(beat).round();
        if !ruler.x_range().expand(200.0).contains(x) {
            continue;
        }
        let label = painter.layout_no_wrap(name.into(), theme::SMALL, colors::WINDOW);
        let flag = Rect::from_min_size(pos2(x, ruler.top() + 3.0), vec2(label.size().x + 10.0, ruler.height() - 5.0));
        painter.vline(x + 0.5, flag.top()..=scene.areas.lanes.bottom(), (1.0, colors::WARNING.gamma_multiply(0.5)));
        painter.rect_filled(flag, 3.0, colors::WARNING);
        painter.galley(flag.center() - label.size() / 2.0, label, colors::WINDOW);
        let response = super::part(ui, flag.intersect(ruler), &format!("Bookmark {name}"), Sense::CLICK);
        let response = response.on_hover_text("Click to go here. Right-click to rename or remove.");
        if response.clicked() {
            scene.sink.send(set("Playhead", beat));
        }
        Popup::context_menu(&response)
            .frame(super::form_frame(ui))
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                ui.set_width(180.0);
                let call = Call::to("Chart.Bookmark").with("beat", beat);
                let renamed = TextField::new("Bookmark name", name)
                    .autofocus()
                    .show(ui)
                    .map(|name| call.clone().with("name", name));
                if let Some(call) = renamed.or(ui.add(beatwright_ui::MenuItem::new("Remove")).clicked().then_some(call))
                {
                    scene.sink.send(call);
                    ui.close();
                }
            });
    }
}
