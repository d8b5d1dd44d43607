//! The rows of an added table: blocks with their labels and curves or, where they are too many for that, their density.

use beatwright_session::panels::chart::Mark;
use beatwright_ui::{colors, theme};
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

/// What is drawn over the blocks.
#[derive(Default)]
struct Overlay {
    curves: Vec<Shape>,
    /// Each one's room, where its row ends, the row, and how many more lie under it.
    labels: Vec<(Rect, f32, usize, usize)>,
}

pub fn show(ui: &Ui, scene: &Scene<'_>) {
    let (scale, layer, problems) = (&scene.scale, scene.layer, problems(scene));
    let (painter, mut mesh, mut overlay) = (ui.painter_at(scene.areas.lanes), Mesh::default(), Overlay::default());
    let (width, selected) = (scale.seconds(COLUMN), scene.is_edited().then(|| scene.chart.selected()));
    let times = scale.times().start - width * 4.0..scale.times().end + width * 4.0;
    let strips = layer.strips.own.iter().enumerate();
    let mut faults = Vec::new();
    for (index, strip) in strips.filter(|(index, _)| scene.areas.strip(*index).intersects(scene.areas.lanes.y_range()))
    {
        let (height, mut columns) =
            (scene.areas.strip(index).shrink(1.5), strip.columns(times.clone(), width).peekable());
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
            let body = Rect::from_x_y_ranges(from..=until.max(from + HEAD), height);
            if top.end == top.time && top.note.kind.is_some() {
                figure(scene, top.note.kind, index).add(&mut mesh, from, from, color, outline);
            } else {
                outline.into_iter().for_each(|outline| add_block(&mut mesh, body.expand(1.5), outline));
                add_block(&mut mesh, body, colors::WINDOW.lerp_to_gamma(color, 0.24));
                add_curve(&mut mesh, &mut overlay, scene, top, body, color);
                mesh.add_colored_rect(Rect::from_x_y_ranges(from.round()..=from.round() + 3.0, height), color);
            }
            faults.extend(problem.map(|problem| (pos2(from - 6.0, height.center()), problem.severity)));
            let room = Rect::from_x_y_ranges(from + HEAD + 3.0..=next.min(painter.clip_rect().right()) - 2.0, height);
            overlay.labels.push((room, until, top.note.row, column.len() - 1));
        }
    }
    painter.add(mesh);
    painter.extend(overlay.curves);
    for (room, until, row, more) in overlay.labels {
        let label = || layer.label_of(row);
        show_label(&painter, room, until, || if more == 0 { label() } else { format!("+{more} · {}", label()) });
    }
    faults.into_iter().for_each(|(centre, severity)| show_fault(&painter, centre, severity));
}

/// A row's own colour may be as dark as the lane behind it.
fn readable(color: Color32) -> Color32 {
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

fn add_curve(mesh: &mut Mesh, overlay: &mut Overlay, scene: &Scene<'_>, mark: &Mark, body: Rect, color: Color32) {
    let Some(heights) = (body.width() >= SHORTEST_CURVE).then(|| scene.layer.curve_of(mark.note.row)).flatten() else {
        return;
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
    overlay.curves.push(Shape::line(points, (1.0, color.gamma_multiply(0.7))));
}

/// Writes on an item that ends at `until`, if there is room. The words stay in view while any of a long one is.
pub fn show_label(painter: &Painter, room: Rect, until: f32, text: impl FnOnce() -> String) {
    let left = painter.clip_rect().left() + 4.0;
    let room = if until > left { room.with_min_x(room.left().max(left)) } else { room };
    if room.width() > 24.0 && room.height() > 7.0 {
        let painter = painter.with_clip_rect(room.expand2(vec2(0.0, 3.0)));
        painter.text(room.left_center(), Align2::LEFT_CENTER, text(), theme::SMALL, colors::TEXT_STRONG);
    }
}
