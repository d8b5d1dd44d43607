//! The rows of an added table: blocks with their labels and curves or, where they are too many for that, their density.

use beatwright_session::panels::chart::Mark;
use beatwright_ui::{colors, theme};
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rangef, Rect, Shape, Ui, pos2, vec2};

use super::Scene;
use super::notes::{figure, problems, show_fault};
use super::shapes::{HEAD, add_block, opaque};
use crate::panels::look_of;

/// Rows that start within a column this many points wide are drawn as one, if they do not all start together.
const COLUMN: f32 = 5.0;
/// So many rows in a column fill its height.
const FULL_COLUMN: f32 = 256.0;
/// A curve needs this many points of length to be made out.
const SHORTEST_CURVE: f32 = 12.0;

/// The room that the mark of a problem takes at the start of its row.
const FAULT: f32 = 12.0;

/// What is drawn over a block.
struct Overlay {
    row: usize,
    /// How many more lie under it.
    more: usize,
    /// The room for its label.
    room: Rect,
    /// Where the row ends.
    until: f32,
    curve: Vec<Pos2>,
    color: Color32,
}

pub fn show(ui: &Ui, scene: &Scene<'_>) {
    let (scale, layer, problems) = (&scene.scale, scene.layer, problems(scene));
    let (painter, mut mesh, mut overlays) = (ui.painter_at(scene.areas.lanes), Mesh::default(), Vec::new());
    let (width, selected) = (scale.seconds(COLUMN), scene.is_edited().then(|| scene.chart.selected()));
    let times = scale.times().start - width * 4.0..scale.times().end + width * 4.0;
    let strips = layer.strips.own.iter().enumerate();
    let mut faults = Vec::new();
    for (index, strip) in strips.filter(|(index, _)| scene.areas.strip(*index).intersects(scene.areas.lanes.y_range()))
    {
        let (height, mut columns) = (height_in(scene, index), strip.columns(times.clone(), width).peekable());
        while let Some(column) = columns.next() {
            let (first, top) = (&column[0], &column[column.len() - 1]);
            let is_selected = |mark: &Mark| selected.is_some_and(|selected| selected.contains(&mark.note.slot()));
            let problem = problems.get(&layer.line_of(top.note.row)).filter(|_| !problems.is_empty());
            let color = readable(opaque(layer.color_of(Some(top.note.row), top.note.kind, strip.lane)));
            let (from, until) = (scale.x(top.time), scale.x(top.shown_end()));
            let next = columns.peek().map_or(f32::MAX, |next| scale.x(next[0].time));
            if first.time < top.time && next - from < COLUMN * 2.0 {
                let color = if is_selected(first) || is_selected(top) { colors::TEXT_STRONG } else { color };
                add_density(&mut mesh, scale.x((top.time / width).floor() * width), height, column.len(), color);
                continue;
            }
            let outline = (is_selected(first) || is_selected(top)).then_some(colors::TEXT_STRONG);
            let outline = outline.or(problem.map(|problem| look_of(problem.severity).mark().1));
            let (body, mut curve) = (body_between(scene, index, from, until), Vec::new());
            if top.end == top.time && top.note.kind.is_some() {
                figure(scene, top.note.kind, index).add(&mut mesh, from, from, color, outline);
            } else {
                add_body(&mut mesh, body, color, outline);
                curve = add_curve(&mut mesh, scene, top, body, color);
                add_start(&mut mesh, body, color);
            }
            // The mark stays nearer its own row's start than the next one's.
            let fault = pos2(from + (HEAD + FAULT / 2.0).min((next - from) / 3.0), height.center());
            faults.extend(problem.map(|problem| (fault, problem.severity)));
            let left = from + HEAD + 3.0 + if problem.is_some() { FAULT } else { 0.0 };
            let room = Rect::from_x_y_ranges(left..=next.min(painter.clip_rect().right()) - 2.0, height);
            overlays.push(Overlay { row: top.note.row, more: column.len() - 1, room, until, curve, color });
        }
    }
    painter.add(mesh);
    for Overlay { row, more, room, until, mut curve, color } in overlays {
        let label = || if more == 0 { layer.label_of(row) } else { format!("+{more} · {}", layer.label_of(row)) };
        // A line would strike the words through. The shading under it still shows the curve there.
        if let Some(words) = show_label(&painter, room, until, Color32::TRANSPARENT, label) {
            curve.retain(|point| point.x > words.right() + 2.0);
        }
        if curve.len() > 1 {
            painter.add(Shape::line(curve, (1.0, color.gamma_multiply(0.7))));
        }
    }
    faults.into_iter().for_each(|(centre, severity)| show_fault(&painter, centre, severity));
}

fn height_in(scene: &Scene<'_>, strip: usize) -> Rangef {
    scene.areas.strip(strip).shrink(1.5)
}

/// The block of a row in one of the layer's strips.
pub fn body_between(scene: &Scene<'_>, strip: usize, from: f32, until: f32) -> Rect {
    Rect::from_x_y_ranges(from..=until.max(from + HEAD), height_in(scene, strip))
}

pub fn add_body(mesh: &mut Mesh, body: Rect, color: Color32, outline: Option<Color32>) {
    outline.into_iter().for_each(|outline| add_block(mesh, body.expand(1.5), outline));
    add_block(mesh, body, colors::WINDOW.lerp_to_gamma(color, 0.24));
}

pub fn add_start(mesh: &mut Mesh, body: Rect, color: Color32) {
    let left = body.left().round();
    mesh.add_colored_rect(Rect::from_x_y_ranges(left..=left + 3.0, body.y_range()), color);
}

/// A row's own colour may be as dark as the lane behind it.
pub fn readable(color: Color32) -> Color32 {
    let brightest = color.r().max(color.g()).max(color.b());
    if brightest < 110 { color.lerp_to_gamma(colors::TEXT_WEAK, 0.45) } else { color }
}

fn add_density(mesh: &mut Mesh, left: f32, height: Rangef, count: usize, color: Color32) {
    let share = 0.25 + 0.75 * ((count as f32).ln() / FULL_COLUMN.ln()).min(1.0);
    let (across, up) = (left.round()..=left.round() + COLUMN - 1.0, height.max - height.span() * share..=height.max);
    mesh.add_colored_rect(Rect::from_x_y_ranges(across, up), color.gamma_multiply(0.8));
}

/// A curve's points across a rectangle, which also holds what overshoots.
pub fn curve_within(heights: &[f32], area: Rect) -> impl Iterator<Item = Pos2> {
    let (low, high) = heights.iter().fold((0_f32, 1_f32), |(low, high), &height| (low.min(height), high.max(height)));
    let step = area.width() / (heights.len().max(2) - 1) as f32;
    let point = move |(height, at): (&f32, u32)| {
        pos2(area.left() + step * at as f32, area.bottom() - (height - low) / (high - low) * area.height())
    };
    heights.iter().zip(0..).map(point)
}

/// Shades what is under a row's curve, and gives the curve's points.
fn add_curve(mesh: &mut Mesh, scene: &Scene<'_>, mark: &Mark, body: Rect, color: Color32) -> Vec<Pos2> {
    let Some(heights) = (body.width() >= SHORTEST_CURVE).then(|| scene.layer.curve_of(mark.note.row)).flatten() else {
        return Vec::new();
    };
    let whole = body.with_max_x(scene.scale.x(mark.end)).shrink2(vec2(0.0, 1.0));
    let points: Vec<_> = curve_within(heights, whole).take_while(|point| point.x <= body.right() + 0.5).collect();
    let (first, fill) = (mesh.vertices.len() as u32, colors::WINDOW.lerp_to_gamma(color, 0.42));
    for (point, at) in points.iter().zip((first..).step_by(2)) {
        mesh.colored_vertex(*point, fill);
        mesh.colored_vertex(pos2(point.x, body.bottom()), fill);
        if at > first {
            mesh.add_triangle(at - 2, at - 1, at);
            mesh.add_triangle(at - 1, at, at + 1);
        }
    }
    points
}

/// Writes on an item that ends at `until`, if there is room, and gives the words' place. They stay in view while
/// any of a long one is.
pub fn show_label(
    painter: &Painter,
    room: Rect,
    until: f32,
    plate: Color32,
    text: impl FnOnce() -> String,
) -> Option<Rect> {
    let left = painter.clip_rect().left() + 4.0;
    let room = if until > left { room.with_min_x(room.left().max(left)) } else { room };
    (room.width() > 24.0 && room.height() > 7.0).then(|| {
        // Cut off without a sign, Verse 10 would read as Verse 1.
        let mut job = LayoutJob::simple_singleline(text(), theme::SMALL, colors::TEXT_STRONG);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        let galley = painter.layout_job(job);
        let words = Align2::LEFT_CENTER.anchor_size(room.left_center(), galley.size());
        let painter = painter.with_clip_rect(room.expand2(vec2(0.0, 3.0)));
        painter.rect_filled(words.shrink2(vec2(0.0, 1.0)), 2.0, plate);
        painter.galley(words.min, galley, colors::TEXT_STRONG);
        words
    })
}
