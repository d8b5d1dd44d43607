//! The notes, with their problems and how they were last played.

use std::collections::HashMap;

use beatwright_chart::{Placed, Take};
use beatwright_project::Problem;
use beatwright_session::panels::chart::{Mark, Switch};
use beatwright_time::{Fraction, Micros, SongTime};
use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Color32, Mesh, Painter, Rangef, Rect, StrokeKind, Ui, pos2};

use super::Scene;
use crate::panels::look_of;

/// Half the width of a note's head.
pub const HEAD: f32 = 4.0;

pub fn lane_color(scene: &Scene<'_>, lane: i64) -> Color32 {
    let lane = usize::try_from(lane - 1).ok().and_then(|lane| scene.open.timeline.lanes.get(lane));
    lane.map_or(colors::TEXT, |lane| Color32::from_rgb(lane.color.0[0], lane.color.0[1], lane.color.0[2]))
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

/// A rectangle on whole points, with its corners cut.
fn add_block(mesh: &mut Mesh, rect: Rect, color: Color32) {
    let (rect, first) = (Rect::from_min_max(rect.min.round(), rect.max.round()), mesh.vertices.len() as u32);
    let (Rangef { min: left, max: right }, Rangef { min: top, max: bottom }) = (rect.x_range(), rect.y_range());
    let cut = 1.5;
    let corners = [(left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)];
    for (x, y) in corners.into_iter().chain(corners.map(|(x, y)| (left + right - x, top + bottom - y))) {
        mesh.colored_vertex(pos2(x, y), color);
    }
    (1..7).for_each(|corner| mesh.add_triangle(first, first + corner, first + corner + 1));
}

/// The top and bottom of a lane's notes.
pub fn height(scene: &Scene<'_>, lane: i64) -> Rangef {
    let lane = scene.areas.lane(lane);
    Rangef::point(lane.center()).expand((lane.span() * 0.34).min(24.0))
}

fn add_note(mesh: &mut Mesh, from: f32, until: f32, height: Rangef, color: Color32, outline: Option<Color32>) {
    let head = Rect::from_x_y_ranges(from + 0.5 - HEAD..=from + 0.5 + HEAD, height);
    if until > from {
        add_block(
            mesh,
            Rect::from_x_y_ranges(from..=until, height.shrink(height.span() * 0.3)),
            color.gamma_multiply(0.6),
        );
        add_block(mesh, Rect::from_x_y_ranges(until - 1.5..=until + 2.5, height.shrink(height.span() * 0.16)), color);
    }
    if let Some(outline) = outline {
        add_block(mesh, head.expand(2.0), outline);
    }
    add_block(mesh, head, color);
}

/// Notes that are not in the chart yet: those being dragged, or a take so far.
pub fn show_ghosts(ui: &Ui, scene: &Scene<'_>, notes: impl IntoIterator<Item = Placed>, outline: Color32) {
    let mut mesh = Mesh::default();
    for placed in notes {
        let (from, until) = (scene.x_of(placed.beat), scene.x_of(placed.end()));
        if scene.areas.lanes.x_range().intersects(Rangef::new(from - HEAD, until + HEAD)) {
            add_note(&mut mesh, from, until, height(scene, placed.lane), lane_color(scene, placed.lane), Some(outline));
        }
    }
    ui.painter_at(scene.areas.lanes).add(mesh);
}

/// Where a click would put a note.
pub fn show_landing(ui: &Ui, scene: &Scene<'_>, beat: Fraction, lane: i64) {
    let head = Rect::from_x_y_ranges(Rangef::point(scene.x_of(beat).round() + 0.5).expand(HEAD), height(scene, lane));
    ui.painter_at(scene.areas.lanes).rect_stroke(head, 2.0, (1.0, lane_color(scene, lane)), StrokeKind::Inside);
}

/// The chart's problems, by line.
pub fn problems<'a>(scene: &Scene<'a>) -> HashMap<usize, &'a Problem> {
    let own = scene.workspace.problems().iter().filter(|problem| problem.file == scene.chart.path);
    own.rev().map(|problem| (problem.line, problem)).collect()
}

pub fn show(ui: &Ui, scene: &Scene<'_>) {
    let (scale, chart, problems) = (&scene.scale, scene.chart, problems(scene));
    let (painter, mut mesh, mut played) = (ui.painter_at(scene.areas.lanes), Mesh::default(), Vec::new());
    let mut faulty = Vec::new();
    let times = scale.times().start - scale.seconds(HEAD)..scale.times().end + scale.seconds(HEAD);
    // Notes closer than this would hide each other, so a run of them is drawn as one block.
    let gap = scale.seconds(HEAD * 1.5);
    let block = |run: &[Mark], height| {
        Rect::from_x_y_ranges(scale.x(run[0].time) - HEAD..=scale.x(run[run.len() - 1].end) + HEAD, height)
    };
    for (strip, lane) in scene.open.strips.others.iter().zip(1..) {
        let (height, faint) = (height(scene, lane), colors::WINDOW.lerp_to_gamma(lane_color(scene, lane), 0.3));
        for run in strip.runs(times.clone(), gap) {
            match run {
                [mark] => add_note(&mut mesh, scale.x(mark.time), scale.x(mark.end), height.shrink(2.0), faint, None),
                _ => add_block(&mut mesh, block(run, height.shrink(2.0)), faint),
            }
        }
    }
    for (strip, lane) in scene.open.strips.own.iter().zip(1..) {
        let height = height(scene, lane);
        for run in strip.runs(times.clone(), gap) {
            let outline_of = |mark: &Mark| match problems.get(&scene.open.line_of(mark.note.row)) {
                _ if chart.selection.contains(&(mark.note.placed.beat, lane)) => Some(colors::TEXT_STRONG),
                problem => problem.map(|problem| look_of(problem.severity).mark().1),
            };
            if run.len() > 4 {
                if let Some(outline) = outline_of(&run[0]).or(outline_of(&run[run.len() - 1])) {
                    add_block(&mut mesh, block(run, height).expand(2.0), outline);
                }
                add_block(&mut mesh, block(run, height), lane_color(scene, lane));
                continue;
            }
            for mark in run {
                let color = match chart.is_on(Switch::SubdivisionColors) {
                    true => subdivision_color(mark.note.placed.beat),
                    false => lane_color(scene, lane),
                };
                add_note(&mut mesh, scale.x(mark.time), scale.x(mark.end), height, color, outline_of(mark));
                let problem = problems.get(&scene.open.line_of(mark.note.row));
                faulty
                    .extend(problem.map(|problem| (pos2(scale.x(mark.time) - HEAD - 3.0, height.min + 4.0), problem)));
                played.extend(
                    chart
                        .results
                        .get(&(SongTime::from_seconds(mark.time), lane))
                        .map(|&error| (mark.time, height, error)),
                );
            }
        }
    }
    painter.add(mesh);
    // An outline alone is lost on a red or a yellow note.
    for (centre, problem) in faulty {
        painter.circle(centre, 6.0, look_of(problem.severity).mark().1, (1.5, colors::WINDOW));
        painter.text(centre, Align2::CENTER_CENTER, "!", theme::bold(10.0), colors::WINDOW);
    }
    for (time, height, error) in played {
        show_result(&painter, scene, time, height, error);
    }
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
        let take = Take { taps: held_so_far.collect(), from, until: listening.shown, replace: false };
        show_ghosts(ui, scene, take.notes(scene.open.map(), chart.snap, Micros::ZERO), colors::ERROR);
    }
}

/// A tick where the press really fell and, if there is room, how far off that was.
fn show_result(painter: &Painter, scene: &Scene<'_>, time: f64, height: Rangef, error: Option<Micros>) {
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
            (painter.layout_no_wrap(text, theme::bold(10.0), color), pos2(x + HEAD + 4.0, height.min));
        painter.rect_filled(Rect::from_min_size(corner, label.size()).expand(1.0), 2.0, colors::WINDOW);
        painter.galley(corner, label, color);
    }
}
