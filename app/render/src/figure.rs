//! Rectangles, ellipses and images as triangles.
//!
//! Each is a nest of rounded rectangles, or rings, whose opacity is blended from one to the next. That one form gives
//! smooth edges, outlines and glows under any transform, which epaint's own shapes cannot take.

use std::f32::consts::FRAC_PI_2;

use beatwright_plugin::{Color, DrawItem, Shape};
use epaint::{Color32, Mesh, Vertex, WHITE_UV, pos2};
use glam::Vec2;

use crate::placement::Placement;

/// How many bands a glow has. With one, its start and end would show as lines.
const GLOW_BANDS: usize = 8;

/// Anything thinner would not change a pixel.
const THINNEST_PIXELS: f32 = 1e-3;

/// How far a curve's straight pieces may stray from it.
const CURVE_ERROR_PIXELS: f32 = 0.1;
const MOST_CORNER_PIECES: f32 = 64.0;

#[derive(Clone, Copy)]
struct Ring {
    half_size: Vec2,
    radius: Vec2,
    opacity: f32,
}

pub struct Figure<'a> {
    item: &'a DrawItem,
    placement: Placement,
    half_size: Vec2,
    radius: Vec2,
    /// The thickness of its outline, if it is hollow.
    outline: Option<f32>,
    /// The width over which its edge fades: a pixel, or more for a glow.
    edge: Vec2,
}

impl<'a> Figure<'a> {
    /// `None` if it is off the screen or has no proper size.
    pub fn new(item: &'a DrawItem, placement: Placement) -> Option<Self> {
        let size = Vec2::from(item.size);
        let half_size = placement.limited(size / 2.0);
        if !size.is_finite() || (half_size * placement.pixels_per_unit).min_element() < THINNEST_PIXELS {
            return None;
        }
        let styled = |length: f32| if item.shape == Shape::IMAGE { 0.0 } else { length.max(0.0) };
        let softness = if item.outline > 0.0 { 0.0 } else { styled(item.softness) };
        let edge = placement.limited(Vec2::splat(softness)).max(placement.pixel);
        let radius = match item.shape {
            Shape::ELLIPSE => half_size,
            // A glow rounds the corners, as a blur would.
            _ => Vec2::splat(styled(item.radius).max(softness / 2.0).min(half_size.min_element())),
        };
        let outline = Some(styled(item.outline)).filter(|&width| width > 0.0 && width < half_size.min_element());
        placement.shows(half_size + edge).then_some(Self { item, placement, half_size, radius, outline, edge })
    }

    pub fn add_to(&self, mesh: &mut Mesh) {
        if let Some(width) = self.outline {
            self.add_rings(self.outline_rings(width).into_iter(), mesh);
        } else {
            let ring_length = self.add_rings(self.filled_rings(), mesh);
            let end = mesh.vertices.len() as u32;
            let innermost = end - ring_length;
            mesh.indices.extend((innermost + 1..end - 1).flat_map(|index| [innermost, index, index + 1]));
        }
    }

    /// The ring that lies `offset` outside the figure's edge.
    fn ring(&self, offset: Vec2, opacity: f32) -> Ring {
        let half_size = (self.half_size + offset).max(Vec2::ZERO);
        let radius = if self.radius == Vec2::ZERO { Vec2::ZERO } else { (self.radius + offset).max(Vec2::ZERO) };
        Ring { half_size, radius: radius.min(half_size), opacity }
    }

    /// A figure thinner than its edge grows fainter instead of thinner, so that fine lines do not flicker as they move.
    fn filled_rings(&self) -> impl Iterator<Item = Ring> {
        let outside = self.edge / 2.0;
        let inside = (self.half_size - outside).abs() - self.half_size;
        let peak = (self.half_size / outside).min(Vec2::ONE).element_product();
        let bands = if self.edge == self.placement.pixel { 1 } else { GLOW_BANDS };
        (0..=bands).map(move |band| {
            let depth = band as f32 / bands as f32;
            self.ring(outside.lerp(inside, depth), peak * depth * depth * (3.0 - 2.0 * depth))
        })
    }

    fn outline_rings(&self, width: f32) -> [Ring; 4] {
        let middle = Vec2::splat(-width / 2.0);
        let (clear, solid) = ((width + self.edge) / 2.0, (width - self.edge).abs() / 2.0);
        let peak = (width / self.edge.element_product().sqrt()).min(1.0);
        [(clear, 0.0), (solid, peak), (-solid, peak), (-clear, 0.0)]
            .map(|(offset, opacity)| self.ring(middle + offset, opacity))
    }

    /// Joins rings, from the outside in. Returns how many vertices each has.
    fn add_rings(&self, rings: impl Iterator<Item = Ring>, mesh: &mut Mesh) -> u32 {
        let pieces = self.corner_pieces();
        let turn = Vec2::from_angle(FRAC_PI_2 / pieces.max(1) as f32);
        let length = 4 * (pieces + 1);
        let top_color = if self.item.shape == Shape::IMAGE { self.item.color } else { self.item.top_color };
        let (bottom, top) = (premultiplied(self.item.color), premultiplied(top_color));
        for (depth, ring) in rings.enumerate() {
            let first = mesh.vertices.len() as u32;
            for mut direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let corner = (direction + direction.perp()) * (ring.half_size - ring.radius);
                for _ in 0..=pieces {
                    mesh.vertices.push(self.vertex(corner + direction * ring.radius, bottom, top, ring.opacity));
                    direction = turn.rotate(direction);
                }
            }
            if depth > 0 {
                for step in 0..length {
                    let (this, next) = (first + step, first + (step + 1) % length);
                    mesh.indices.extend([this, next, this - length, next, next - length, this - length]);
                }
            }
        }
        length
    }

    fn corner_pieces(&self) -> u32 {
        let radius_pixels = (self.ring(self.edge / 2.0, 0.0).radius * self.placement.pixels_per_unit).max_element();
        // A glow hides the joints between pieces, so it needs fewer.
        let error_pixels = CURVE_ERROR_PIXELS * (self.edge / self.placement.pixel).min_element().sqrt();
        (FRAC_PI_2 * (radius_pixels / (8.0 * error_pixels)).sqrt()).ceil().min(MOST_CORNER_PIECES) as u32
    }

    fn vertex(&self, point: Vec2, bottom: Color32, top: Color32, opacity: f32) -> Vertex {
        let across = point / self.half_size / 2.0 + 0.5;
        let color = if bottom == top { top } else { bottom.lerp_to_gamma(top, across.y.clamp(0.0, 1.0)) };
        Vertex {
            pos: self.placement.on_screen(point),
            uv: if self.item.shape == Shape::IMAGE { pos2(across.x, 1.0 - across.y) } else { WHITE_UV },
            color: color.gamma_multiply(opacity),
        }
    }
}

pub fn premultiplied(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}
