//! What differs from a git revision: a dot by each note that is new or changed, and an outline where one was.

use beatwright_session::panels::changes::NoteChange;
use beatwright_ui::colors;
use eframe::egui::{Rangef, Rect, StrokeKind, Ui, pos2};

use super::Scene;
use super::notes::height;
use super::shapes::HEAD;
use crate::panels::changes::color_of;

pub fn show(ui: &Ui, scene: &Scene<'_>) {
    let (marks, painter) = (scene.workspace.note_marks(), ui.painter_at(scene.areas.lanes));
    let across = scene.areas.lanes.x_range().expand(HEAD);
    let mut rest = &marks[marks.partition_point(|mark| scene.x_of(mark.placed.beat) < across.min)..];
    // Marks within a point of each other would be drawn over each other, so only a few of those are looked at.
    while let Some(x) = rest.first().map(|mark| scene.x_of(mark.placed.beat)).filter(|x| *x <= across.max) {
        let (together, later) =
            rest.split_at(rest.partition_point(|mark| scene.x_of(mark.placed.beat) <= x + 1.0).max(1));
        let drawn = together.iter().filter(|mark| (1..=scene.open.lane_count()).contains(&mark.placed.lane));
        for mark in drawn.take(scene.open.timeline.lanes.len() * 2) {
            let height = height(scene, mark.placed.lane);
            let sign = match mark.change {
                NoteChange::Added => '+',
                NoteChange::Edited => '~',
                NoteChange::Gone => {
                    let (head, stroke) = (Rangef::point(x.round() + 0.5).expand(HEAD), (1.5, color_of('-')));
                    painter.rect_stroke(Rect::from_x_y_ranges(head, height), 2.0, stroke, StrokeKind::Inside);
                    painter.hline(head.max..=scene.x_of(mark.placed.end()).max(head.max), height.center(), stroke);
                    continue;
                }
            };
            painter.circle(pos2(x + HEAD + 2.0, height.max - 2.0), 4.5, color_of(sign), (1.5, colors::WINDOW));
        }
        rest = later;
    }
}
