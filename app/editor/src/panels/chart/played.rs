//! What has been played: a take so far, and how each note was hit in the game.

use beatwright_chart::Take;
use beatwright_time::Micros;
use beatwright_ui::{colors, theme};
use eframe::egui::{Painter, Rect, Ui, pos2};

use super::Scene;
use super::notes::show_ghosts;
use super::shapes::Figure;

/// The stretch that a take has covered so far, and the notes that it would make.
pub fn show_take(ui: &Ui, painter: &Painter, scene: &Scene<'_>) {
    let (scale, chart) = (&scene.scale, scene.chart);
    if let Some((listening, from)) =
        chart.listening.as_ref().and_then(|listening| Some((listening, listening.records_from()?)))
    {
        let covered = scene.x_of(from)..=scale.x(listening.shown.seconds());
        painter.rect_filled(
            Rect::from_x_y_ranges(covered, scene.areas.lanes.y_range()),
            0.0,
            colors::wash(colors::ERROR),
        );
        let held_so_far = listening
            .taps()
            .iter()
            .map(|&tap| beatwright_chart::Tap { up: tap.up.or(Some(listening.shown.max(tap.down))), ..tap });
        let (until, kind) = (listening.shown, chart.picked_kind(scene.layer));
        let take = Take { taps: held_so_far.collect(), from, until, replace: false, kind };
        let notes = take.notes_with_kinds(scene.layer.view.columns(), scene.open.map(), chart.snap);
        show_ghosts(ui, scene, notes, Some(colors::ERROR));
    }
}

/// A tick where the press really fell and, if there is room, how far off that was.
pub fn show_result(painter: &Painter, scene: &Scene<'_>, time: f64, figure: Figure, error: Option<Micros>) {
    let height = figure.height;
    let (x, has_room) = (scene.scale.x(time), scene.scale.seconds(30.0) < 0.4);
    let (text, color) = match error {
        None => ("miss".to_owned(), colors::ERROR),
        Some(error) => (
            format!("{:+}", error.millis().round() as i64),
            if error < Micros::ZERO { colors::EARLY } else { colors::WARNING },
        ),
    };
    let pressed = scene.scale.x(time + error.unwrap_or_default().seconds());
    painter.line_segment([pos2(x, height.max + 2.0), pos2(pressed, height.max + 2.0)], (1.5, color));
    painter.circle_filled(pos2(pressed, height.max + 2.0), 2.0, color);
    if has_room {
        let (label, corner) =
            (painter.layout_no_wrap(text, theme::bold(10.0), color), pos2(x + figure.reach() + 4.0, height.min));
        painter.rect_filled(Rect::from_min_size(corner, label.size()).expand(1.0), 2.0, colors::WINDOW);
        painter.galley(corner, label, color);
    }
}
