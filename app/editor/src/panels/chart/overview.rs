//! The whole song at a glance: how dense the layer being edited is, and which part is in view. Dragging in it scrolls.

use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2};
use egui_plot::{Bar, BarChart, Plot};

use super::Scene;

/// Gives the time to bring to the middle of the view, while the pointer holds one.
pub fn show(ui: &mut Ui, scene: &Scene<'_>) -> Option<f64> {
    let layer = scene.chart.edited().unwrap_or(scene.layer);
    let (area, strips) = (scene.areas.overview, layer.strips);
    if !area.is_positive() {
        return None;
    }
    let length = scene
        .open
        .strips
        .end
        .max(scene.chart.added.end())
        .max(scene.chart.song.end().seconds())
        .max(scene.scale.seconds(area.width()));
    let (width, peak) =
        (strips.end.max(1.0) / strips.density.len().max(1) as f64, strips.density.iter().copied().fold(0.0, f64::max));
    let bar = |(&density, bin): (&f64, u32)| {
        Bar::new((f64::from(bin) + 0.5) * width, density).width(width).fill(colors::ACCENT).stroke(Stroke::NONE)
    };
    let bars = strips.density.iter().zip(0..).filter(|(density, _)| **density > 0.0).map(bar).collect();
    let plot =
        Plot::new("density").width(area.width()).height(area.height()).min_size(Vec2::ZERO).sense(Sense::hover());
    let plot =
        plot.show_axes(false).show_grid(false).show_background(false).show_x(false).show_y(false).show_crosshair(false);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.show(&mut ui.new_child(UiBuilder::new().max_rect(area)), |plot| {
        plot.set_plot_bounds_x(0.0..=length);
        plot.set_plot_bounds_y(0.0..=peak.max(1.0) * 1.2);
        plot.bar_chart(BarChart::new("Notes a second", bars).allow_hover(false));
    });
    let (painter, x_of) = (ui.painter_at(area), |time: f64| area.left() + (time / length) as f32 * area.width());
    if let Some(range) = &scene.chart.range {
        let [from, until] = [range.start, range.end].map(|beat| x_of(scene.open.map().time_of(beat).seconds()));
        painter.rect_filled(Rect::from_x_y_ranges(from..=until, area.y_range()), 0.0, colors::SELECTION);
    }
    let times = scene.scale.times();
    let view = Rect::from_x_y_ranges(x_of(times.start)..=x_of(times.end).max(x_of(times.start) + 3.0), area.y_range())
        .intersect(area);
    painter.rect(view, 3.0, colors::HOVER, (1.0, colors::TEXT_FAINT), StrokeKind::Inside);
    let playhead = scene.workspace.chart_position().unwrap_or_else(|| scene.open.map().time_of(scene.chart.playhead));
    painter.vline(x_of(playhead.seconds()), area.y_range(), (1.0, colors::TEXT_STRONG));
    for (beat, _) in scene.workspace.bookmarks() {
        painter.circle_filled(
            pos2(x_of(scene.open.map().time_of(beat).seconds()), area.top() + 4.0),
            2.0,
            colors::WARNING,
        );
    }
    let head = pos2(scene.areas.heads.left() + 8.0, area.center().y);
    ui.painter().text(head, Align2::LEFT_CENTER, format!("{peak:.0}/s"), theme::SMALL, colors::TEXT_FAINT);
    let response = super::part(ui, area, "Overview", Sense::CLICK | Sense::DRAG);
    let response =
        response.on_hover_text_at_pointer(format!("{peak:.1} {}s a second at most. Drag to scroll.", layer.noun()));
    response.interact_pointer_pos().map(|pointer| f64::from((pointer.x - area.left()) / area.width()) * length)
}
