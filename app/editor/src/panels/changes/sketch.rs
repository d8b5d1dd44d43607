//! The notes around one side of a conflict, on a small timeline.

use beatwright_session::Workspace;
use beatwright_session::panels::changes::Dispute;
use beatwright_table::merge::Side;
use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Rangef, Rect, Sense, Ui, pos2, remap, vec2};

const LANE_HEIGHT: f32 = 11.0;
const RULER_HEIGHT: f32 = 13.0;
const LANES: std::ops::RangeInclusive<i64> = 4..=12;
/// More would only hide each other.
const MOST_NOTES: usize = 2000;

pub fn show(ui: &mut Ui, workspace: &Workspace, dispute: &Dispute, side: Side, is_tried: bool) {
    let highest =
        dispute.sides.iter().flat_map(|side| side.notes.iter().take(MOST_NOTES)).map(|(note, _)| note.lane).max();
    let Some((beats, lanes)) = dispute.beats.as_ref().zip(highest) else { return };
    let (first, last) = (beats.start.to_f64() as f32, beats.end.to_f64() as f32);
    let height = RULER_HEIGHT + lanes.clamp(*LANES.start(), *LANES.end()) as f32 * LANE_HEIGHT;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (painter, across) = (ui.painter_at(rect), rect.x_range().shrink(4.0));
    let x = |beat: f64| remap(beat as f32, first..=last.max(first + 1.0), across);
    let step = ((last - first) * 24.0 / across.span()).ceil().max(1.0) as usize;
    for beat in (beats.start.floor()..beats.end.floor()).step_by(step) {
        painter.vline(x(beat as f64), rect.y_range(), (1.0, colors::DIVIDER));
        painter.text(
            pos2(x(beat as f64) + 3.0, rect.top()),
            Align2::LEFT_TOP,
            beat,
            theme::bold(9.0),
            colors::TEXT_FAINT,
        );
    }
    for (note, is_disputed) in dispute.sides[side as usize].notes.iter().take(MOST_NOTES) {
        let middle = rect.top() + RULER_HEIGHT + (note.lane as f32 - 0.5) * LANE_HEIGHT;
        let (from, until) = (x(note.beat.to_f64()), x(note.end().to_f64()));
        let color = if *is_disputed { colors::WARNING } else { colors::TEXT_FAINT.gamma_multiply(0.6) };
        painter.rect_filled(Rect::from_x_y_ranges(from..=until, Rangef::point(middle).expand(2.0)), 0.0, color);
        painter.rect_filled(Rect::from_center_size(pos2(from, middle), vec2(6.0, LANE_HEIGHT - 2.0)), 1.5, color);
    }
    let heard = workspace.chart_position().filter(|_| is_tried && workspace.changes().is_heard());
    if let Some((time, open)) = heard.zip(workspace.chart().open.as_ref()) {
        painter.vline(x(open.map().beats_at(time)), rect.y_range(), (1.5, colors::TEXT_STRONG));
    }
}
