//! What has been played: a take so far, and how each note was hit in the game.

use std::sync::Arc;

use beatwright_chart::Take;
use beatwright_time::Micros;
use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Color32, Galley, Painter, Pos2, Rect, Ui, pos2};

use super::Scene;
use super::ghosts::{self, Ghost};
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
        ghosts::show(ui, scene, notes.into_iter().map(Ghost::new), Some(colors::ERROR));
    }
}

/// A tick where the press really fell and, if there is room, how far off that was.
pub struct Played {
    tick: [Pos2; 2],
    color: Color32,
    label: Option<(Rect, Arc<Galley>)>,
}

impl Played {
    pub fn new(painter: &Painter, scene: &Scene<'_>, time: f64, figure: Figure, error: Option<Micros>) -> Self {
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
        let label = has_room.then(|| painter.layout_no_wrap(text, theme::bold(10.0), color));
        let start = pos2(x + figure.reach() + 4.0, height.center());
        let label = label.map(|label| (Align2::LEFT_CENTER.anchor_size(start, label.size()), label));
        Self { tick: [x, pressed].map(|x| pos2(x, height.max + 2.0)), color, label }
    }

    /// Where its words end, so that the note's own label can follow them.
    pub fn right(&self) -> Option<f32> {
        self.label.as_ref().map(|(place, _)| place.right() + 1.0)
    }

    pub fn show(self, painter: &Painter) {
        painter.line_segment(self.tick, (1.5, self.color));
        painter.circle_filled(self.tick[1], 2.0, self.color);
        if let Some((place, label)) = self.label {
            painter.rect_filled(place.expand(1.0), 2.0, colors::WINDOW);
            painter.galley(place.min, label, self.color);
        }
    }
}
