//! The whole song at a glance: how dense its notes are, and which part is in view. Dragging in it scrolls.

use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Rect, Sense, StrokeKind, Ui, UiBuilder, Vec2, pos2};
use egui_plot::{Line, Plot};

use super::Scene;

/// Gives the time to bring to the middle of the view, while the pointer holds one.
pub fn show(ui: &mut Ui, scene: &Scene<'_>) -> Option<f64> {
    let (area, strips) = (scene.areas.overview, &scene.open.strips);
    let length = strips.end.max(scene.chart.song.end().seconds()).max(1.0);
    let (width, peak) =
        (strips.end.max(1.0) / strips.density.len().max(1) as f64, strips.density.iter().copied().fold(0.0, f64::max));
    let steps = strips
        .density
        .iter()
        .zip(0..)
        .flat_map(|(&density, bin)| [0.0, 1.0].map(|edge| [(f64::from(bin) + edge) * width, density]));
    let plot =
        Plot::new("density").width(area.width()).height(area.height()).min_size(Vec2::ZERO).sense(Sense::hover());
    let plot =
        plot.show_axes(false).show_grid(false).show_background(false).show_x(false).show_y(false).show_crosshair(false);
    let plot = plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.show(&mut ui.new_child(UiBuilder::new().max_rect(area)), |plot| {
        plot.set_plot_bounds_x(0.0..=length);
        plot.set_plot_bounds_y(0.0..=peak.max(1.0) * 1.2);
        plot.line(
            Line::new("Notes a second", steps.collect::<Vec<_>>())
                .color(colors::ACCENT)
                .fill(0.0)
                .fill_alpha(0.5)
                .allow_hover(false),
        );
    });
    let (painter, x_of) = (ui.painter_at(area), |time: f64| area.left() + (time / length) as f32 * area.width());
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
    let response =
        ui.interact(area, ui.make_persistent_id("overview"), Sense::CLICK | Sense::DRAG).accessible_name("Overview");
    let response = response.on_hover_text_at_pointer(format!("Notes a second, {peak:.1} at most. Drag to scroll."));
    response.interact_pointer_pos().map(|pointer| f64::from((pointer.x - area.left()) / area.width()) * length)
}
