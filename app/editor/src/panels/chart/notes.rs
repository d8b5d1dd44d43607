//! The notes, with their problems and how they were last played.

use std::collections::HashMap;

use beatwright_chart::ChartNote;
use beatwright_plugin::Severity;
use beatwright_project::Problem;
use beatwright_session::panels::chart::{Mark, Switch};
use beatwright_time::{Fraction, SongTime};
use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rangef, Rect, Ui, pos2};

use super::played::{Played, show_take};
use super::rows::show_label;
use super::shapes::{Figure, HEAD, add_block, opaque};
use super::{LINE_OF_TEXT, Scene};
use crate::panels::look_of;

/// A run of more than this many, which would hide each other, is drawn as one block.
const MOST_DRAWN_APART: usize = 4;

/// A short run's marks one by one, or a long run whole.
pub fn apart<T>(run: &[T]) -> impl Iterator<Item = &[T]> {
    run.chunks(if run.len() > MOST_DRAWN_APART { run.len() } else { 1 })
}

/// The colours that dance games have taught charters: beats red, halves blue, thirds purple, quarters yellow.
fn subdivision_color(beat: Fraction) -> Color32 {
    let [_, red, green, blue] = match beat.denominator() {
        1 => 0xff5a5a_u32,
        2 => 0x5a8cff,
        3 => 0xb86bff,
        4 => 0xffd94a,
        6 => 0xff7ad9,
        8 => 0xff9a3d,
        12 => 0x4ae3e3,
        16 => 0x5ee37a,
        _ => 0xa8adb8,
    }
    .to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// How a note of a kind is drawn in one of the layer's strips.
pub fn figure(scene: &Scene<'_>, kind: Option<usize>, strip: usize) -> Figure {
    Figure::new(kind.and_then(|kind| scene.layer.kinds().get(kind)), scene.areas.strip(strip))
}

/// The top and bottom of a lane's plain notes.
pub fn height(scene: &Scene<'_>, lane: i64) -> Rangef {
    figure(scene, None, scene.areas.strip_of(lane)).height
}

/// The layer's problems, by line.
pub fn problems<'a>(scene: &Scene<'a>) -> HashMap<usize, &'a Problem> {
    let own = scene.workspace.problems().iter().filter(|problem| problem.file == scene.layer.path);
    own.rev().map(|problem| (problem.line, problem)).collect()
}

pub fn show(ui: &Ui, scene: &Scene<'_>) {
    let (scale, chart, layer, problems) = (&scene.scale, scene.chart, scene.layer, problems(scene));
    let (painter, mut mesh) = (ui.painter_at(scene.areas.lanes), Mesh::default());
    let (mut played, mut faulty, mut labelled) = (Vec::new(), Vec::new(), Vec::new());
    let margin = scale.seconds(HEAD * 4.0);
    let times = scale.times().start - margin..scale.times().end + margin;
    // Notes closer than this would hide each other, so a run of them is drawn as one block.
    let gap = scale.seconds(HEAD * 1.5);
    let block = |run: &[Mark], height| {
        Rect::from_x_y_ranges(scale.x(run[0].time) - HEAD..=scale.x(run[run.len() - 1].end) + HEAD, height)
    };
    let color_of = |note: &ChartNote| opaque(layer.color_of(Some(note.row), note.kind, note.placed.lane));
    for strip in &layer.strips.others {
        for run in strip.runs(times.clone(), gap) {
            for together in apart(run) {
                let figure = figure(scene, together[0].note.kind, scene.areas.strip_of(strip.lane)).shrunk(2.0);
                let faint = colors::WINDOW.lerp_to_gamma(color_of(&together[0].note), 0.3);
                match together {
                    [mark] => figure.add(&mut mesh, scale.x(mark.time), scale.x(mark.end), faint, None),
                    _ => add_block(&mut mesh, block(together, figure.height), faint),
                }
            }
        }
    }
    for (index, strip) in layer.strips.own.iter().enumerate() {
        let mut runs = strip.runs(times.clone(), gap).peekable();
        while let Some(run) = runs.next() {
            let problem_of = |mark: &Mark| problems.get(&layer.line_of(mark.note.row));
            let outline_of = |mark: &Mark| match scene.is_selected(&mark.note) {
                true => Some(colors::TEXT_STRONG),
                false => problem_of(mark).map(|problem| look_of(problem.severity).mark().1),
            };
            if run.len() > MOST_DRAWN_APART {
                let block = block(run, figure(scene, run[0].note.kind, index).height);
                if let Some(outline) = outline_of(&run[0]).or(outline_of(&run[run.len() - 1])) {
                    add_block(&mut mesh, block.expand(2.0), outline);
                }
                add_block(&mut mesh, block, color_of(&run[0].note));
                continue;
            }
            for mark in run.iter().filter(|mark| mark.end >= times.start) {
                let color = match chart.is_on(Switch::SubdivisionColors) {
                    true => subdivision_color(mark.note.placed.beat),
                    false => color_of(&mark.note),
                };
                let (figure, from, until) =
                    (figure(scene, mark.note.kind, index), scale.x(mark.time), scale.x(mark.end));
                let corner = pos2(from - figure.reach() - 3.0, figure.height.min + 4.0);
                faulty.extend(problem_of(mark).map(|problem| (corner, problem)));
                figure.add(&mut mesh, from, until, color, outline_of(mark));
                let result = chart.results.get(&(SongTime::from_seconds(mark.time), strip.lane));
                let result = result.map(|&error| Played::new(&painter, scene, mark.time, figure, error));
                if run.len() == 1 && !layer.fields.is_empty() && scene.areas.strip(index).span() >= LINE_OF_TEXT {
                    let taken = result.as_ref().and_then(Played::right).unwrap_or(from + figure.reach());
                    let next = runs.peek().map_or(painter.clip_rect().right(), |next| scale.x(next[0].time) - HEAD);
                    let room = Rect::from_x_y_ranges(taken + 3.0..=next, scene.areas.strip(index));
                    labelled.push((mark.note.row, room));
                }
                played.extend(result);
            }
        }
    }
    painter.add(mesh);
    for (row, room) in labelled {
        // A hold runs on under its label.
        show_label(&painter, room, f32::MIN, colors::WINDOW.gamma_multiply(0.85), || layer.label_of(row));
    }
    for (centre, problem) in faulty {
        show_fault(&painter, centre, problem.severity);
    }
    played.into_iter().for_each(|played| played.show(&painter));
    show_take(ui, &painter, scene);
}

/// An outline alone is lost on a red or a yellow note.
pub fn show_fault(painter: &Painter, centre: Pos2, severity: Severity) {
    painter.circle(centre, 6.0, look_of(severity).mark().1, (1.5, colors::WINDOW));
    painter.text(centre, Align2::CENTER_CENTER, "!", theme::bold(10.0), colors::WINDOW);
}
