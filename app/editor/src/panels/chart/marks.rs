//! A lane of marks that a component describes, which cannot be edited.

use beatwright_session::panels::chart::Marks;
use beatwright_time::SongTime;
use beatwright_ui::colors;
use eframe::egui::{Color32, Mesh, Rect, Sense, Ui};

use super::notes::apart;
use super::rows::show_label;
use super::shapes::{HEAD, opaque};
use super::{Scene, heads};

/// Marks closer than this many points are drawn as one.
const GAP: f32 = 2.0;

pub fn show(ui: &Ui, scene: &Scene<'_>, Marks { described, strip }: &Marks, part: usize) {
    let (area, in_view) = (scene.areas.parts[part], scene.areas.in_view(part));
    heads::show_one(ui, scene, in_view, area.y_range(), &described.name, opaque(described.color), "");
    let (scale, painter, height) = (&scene.scale, ui.painter_at(in_view), area.y_range().shrink(area.height() * 0.16));
    let (mut mesh, mut labels) = (Mesh::default(), Vec::new());
    let mut runs = strip.runs(scale.times(), scale.seconds(GAP)).peekable();
    while let Some(run) = runs.next() {
        let next = runs.peek().map_or(area.right(), |next| scale.x(next[0].time));
        // A few that start together are each drawn, so that a moment shows on top of its span.
        for together in apart(run) {
            let (mark, last) = (&described.marks[together[0].note], &together[together.len() - 1]);
            let (from, until) = (scale.x(together[0].time).round(), scale.x(last.end).round());
            let color = opaque(mark.color.unwrap_or(described.color));
            mesh.add_colored_rect(Rect::from_x_y_ranges(from..=until, height), color.gamma_multiply(0.35));
            mesh.add_colored_rect(Rect::from_x_y_ranges(from - 0.5..=from + 1.5, height), color);
            if run.len() == 1 && !mark.label.is_empty() {
                labels.push((Rect::from_x_y_ranges(from + HEAD..=next, height), until, &mark.label));
            }
        }
    }
    painter.add(mesh);
    for (room, until, label) in labels {
        show_label(&painter, room, until, Color32::TRANSPARENT, || label.clone());
    }
    painter.hline(area.x_range(), area.bottom(), (1.0, colors::DIVIDER));
    let response = super::part(ui, in_view, &format!("{} lane", described.name), Sense::hover());
    if let Some(mark) = response.hover_pos().and_then(|point| strip.pick(scale.time(point.x), scale.seconds(HEAD))) {
        let beat = |time| (scene.open.map().beats_at(SongTime::from_seconds(time)) * 1000.0).round() / 1000.0;
        let place = match mark.end > mark.time {
            true => format!("Beat {} to {}, {:.3} s to {:.3} s", beat(mark.time), beat(mark.end), mark.time, mark.end),
            false => format!("Beat {}, at {:.3} s", beat(mark.time), mark.time),
        };
        response.on_hover_text_at_pointer(format!("{}\n{place}", described.marks[mark.note].label).trim());
    }
}
