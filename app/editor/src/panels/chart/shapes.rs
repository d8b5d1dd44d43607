//! The shapes of notes, as triangles, so that a screenful is one mesh.

use std::f32::consts::TAU;

use beatwright_plugin::{Color, NoteKind, NoteShape};
use beatwright_ui::colors;
use eframe::egui::{Color32, Mesh, Pos2, Rangef, Rect, Vec2, pos2};

/// Half the width of a bar.
pub const HEAD: f32 = 4.0;
/// A round note is at most this far across at full size, so that eighths stay apart at the first zoom.
const WIDEST: f32 = 30.0;

pub fn opaque(Color([red, green, blue, _]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// How a note is drawn in its strip.
#[derive(Clone, Copy)]
pub struct Figure {
    shape: NoteShape,
    /// The top and bottom of its head.
    pub height: Rangef,
}

impl Figure {
    pub fn new(kind: Option<&NoteKind>, strip: Rangef) -> Self {
        let (shape, size) = kind.map_or((NoteShape::Bar, 0.68), |kind| (kind.shape, kind.size.clamp(0.1, 1.0)));
        let span = match shape {
            NoteShape::Bar => (strip.span() * size).min(48.0 * size / 0.68),
            _ => (strip.span() - 2.0).min(WIDEST) * size,
        };
        Self { shape, height: Rangef::point(strip.center()).expand(span.max(2.0) / 2.0) }
    }

    /// Half the width of its head.
    pub fn reach(self) -> f32 {
        if self.shape == NoteShape::Bar { HEAD } else { self.height.span() / 2.0 }
    }

    pub fn shrunk(self, points: f32) -> Self {
        Self { height: self.height.shrink(points), ..self }
    }

    /// A note from one place to another. Without a length they are the same.
    pub fn add(self, mesh: &mut Mesh, from: f32, until: f32, color: Color32, outline: Option<Color32>) {
        let height = self.height;
        if until > from {
            let inset = if self.shape == NoteShape::Bar { 0.3 } else { 0.2 };
            let body = Rect::from_x_y_ranges(from..=until, height.shrink(height.span() * inset));
            add_block(mesh, body, color.gamma_multiply(0.6));
            add_block(
                mesh,
                Rect::from_x_y_ranges(until - 1.5..=until + 2.5, height.shrink(height.span() * 0.16)),
                color,
            );
        }
        // Round notes overlap in a fast run, and a dark rim tells them apart.
        let rim = (self.shape != NoteShape::Bar).then_some((1.0, colors::WINDOW));
        for (grown, color) in outline.map(|outline| (2.0, outline)).or(rim).into_iter().chain([(0.0, color)]) {
            let centre = pos2(from + 0.5, height.center());
            match self.shape {
                NoteShape::Bar => add_block(
                    mesh,
                    Rect::from_x_y_ranges(Rangef::point(centre.x).expand(HEAD), height).expand(grown),
                    color,
                ),
                NoteShape::Circle => add_polygon(mesh, centre, self.reach() + grown, 24, color),
                NoteShape::Diamond => add_polygon(mesh, centre, self.reach() + grown * 1.4, 4, color),
            }
        }
    }
}

/// A regular polygon whose edge fades over a point, since a mesh is not smoothed.
fn add_polygon(mesh: &mut Mesh, centre: Pos2, radius: f32, corners: u32, color: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in 0..corners {
        let (way, inner, next) = (
            Vec2::angled(TAU * corner as f32 / corners as f32),
            first + corner * 2,
            first + (corner + 1) % corners * 2,
        );
        mesh.colored_vertex(centre + way * (radius - 0.5), color);
        mesh.colored_vertex(centre + way * (radius + 0.5), Color32::TRANSPARENT);
        mesh.add_triangle(first, inner, next);
        mesh.add_triangle(inner, inner + 1, next);
        mesh.add_triangle(inner + 1, next + 1, next);
    }
}

/// A rectangle on whole points, with its corners cut.
pub fn add_block(mesh: &mut Mesh, rect: Rect, color: Color32) {
    let (rect, first) = (Rect::from_min_max(rect.min.round(), rect.max.round()), mesh.vertices.len() as u32);
    let (Rangef { min: left, max: right }, Rangef { min: top, max: bottom }) = (rect.x_range(), rect.y_range());
    let cut = 1.5;
    let corners = [(left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)];
    for (x, y) in corners.into_iter().chain(corners.map(|(x, y)| (left + right - x, top + bottom - y))) {
        mesh.colored_vertex(pos2(x, y), color);
    }
    (1..7).for_each(|corner| mesh.add_triangle(first, first + corner, first + corner + 1));
}
