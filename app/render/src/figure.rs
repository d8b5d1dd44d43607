//! Rectangles, ellipses, polygons and images as triangles.
//!
//! Each is a nest of rings, whose opacity is blended from one to the next. That one form gives smooth edges, outlines and
//! glows under any transform, which epaint's own shapes cannot take.

use std::sync::Arc;

use beatwright_plugin::{Color, DrawExtra, DrawItem, Gradient, Shape};
use epaint::{Color32, Mesh, Vertex, WHITE_UV};
use glam::Vec2;

use crate::Shaded;
use crate::outline::Outline;
use crate::placement::Placement;

/// How many bands a glow has. With one, its start and end would show as lines.
const GLOW_BANDS: usize = 8;

/// Anything thinner would not change a pixel.
const THINNEST_PIXELS: f32 = 1e-3;

/// How far a curve's straight pieces may stray from it.
const CURVE_ERROR_PIXELS: f32 = 0.1;

/// The figure's edge, moved outwards.
#[derive(Clone, Copy)]
struct Ring {
    offset: Vec2,
    opacity: f32,
}

pub struct Figure<'a> {
    item: &'a DrawItem,
    placement: Placement,
    half_size: Vec2,
    outline: Outline,
    /// The thickness of its outline, if it is hollow.
    thickness: Option<f32>,
    /// The width over which its edge fades: a pixel, or more for a glow.
    edge: Vec2,
    colors: [Color32; 2],
    /// The points of the texture at an image's top left and bottom right corners.
    region: [Vec2; 2],
    /// How far within those it samples at most.
    inset: Vec2,
}

impl<'a> Figure<'a> {
    /// `None` if it is off the screen or has no proper size.
    pub fn new(item: &'a DrawItem, placement: Placement) -> Option<Self> {
        let (size, is_image) = (Vec2::from(item.size), item.shape == Shape::IMAGE);
        let (half_size, region) = (placement.limited(size / 2.0), item.region.map(Vec2::from));
        let is_proper = size.is_finite() && region.iter().all(|corner| corner.abs().cmple(Vec2::ONE).all());
        if !is_proper || (half_size * placement.pixels_per_unit).min_element() < THINNEST_PIXELS {
            return None;
        }
        let styled = |length: f32| if is_image { 0.0 } else { length.max(0.0) };
        // Tiles of pixel art have to meet without a seam.
        let least_edge = if is_image && item.pixelated { placement.pixel * THINNEST_PIXELS } else { placement.pixel };
        let edge = placement.limited(Vec2::splat(styled(item.softness))).max(least_edge);
        let outline = Outline::of(item, half_size, styled(item.softness));
        let thickness =
            Some(styled(item.outline)).filter(|&width| width > 0.0 && width < outline.depth().min_element());
        let colors = [item.color, if is_image { item.color } else { item.end_color }].map(|color| paint(item, color));
        let figure = Self { item, placement, half_size, outline, thickness, edge, colors, region, inset: Vec2::ZERO };
        placement.shows(outline.reach(edge)).then_some(figure)
    }

    /// How many pixels all of its image would cover.
    pub fn image_pixels(&self) -> Vec2 {
        2.0 * self.half_size * self.placement.pixels_per_unit
            / (self.region[1] - self.region[0]).abs().max(Vec2::splat(1e-4))
    }

    /// With a texture of this size. One frame of a sheet must not take in the edge of the next.
    pub fn showing(self, texture: [usize; 2]) -> Self {
        let span = (self.region[1] - self.region[0]).abs();
        let texels = if self.item.pixelated { 0.01 } else { 0.5 };
        let inset = (texels / Vec2::from(texture.map(|side| side as f32))).min(span / 2.0);
        Self { inset: Vec2::select(span.cmplt(Vec2::ONE), inset, Vec2::ZERO), ..self }
    }

    /// An image with a shader, and with a texture of this size.
    pub fn shaded(&self, path: &str, source: Arc<String>, extra: DrawExtra, texture: [usize; 2]) -> Shaded {
        let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let texels = (self.region[1] - self.region[0]).abs() * Vec2::from(texture.map(|side| side as f32));
        Shaded {
            path: path.into(),
            source,
            corners: corners.map(|corner| self.placement.on_screen(Vec2::from(corner) * self.half_size)),
            region: self.region,
            pixel: texels.max(Vec2::ONE).recip(),
            tint: self.colors[0],
            values: extra.shader_values,
            time: extra.shader_time,
        }
    }

    pub fn add_to(&self, mesh: &mut Mesh) {
        let Some(thickness) = self.thickness else { return self.add_filled(mesh) };
        // A line thinner than its edge grows fainter instead of thinner, so that it does not flicker as it moves.
        let middle = Vec2::splat(-thickness / 2.0);
        let (clear, solid) = ((thickness + self.edge) / 2.0, (thickness - self.edge).abs() / 2.0);
        let peak = (thickness / self.edge.element_product().sqrt()).min(1.0);
        let (outer, inner) =
            (self.fade(middle + clear, middle + solid, peak), self.fade(middle - clear, middle - solid, peak));
        self.add_rings(outer.chain(inner.rev()), mesh);
    }

    fn add_filled(&self, mesh: &mut Mesh) {
        let (depth, outside) = (self.outline.depth(), self.edge / 2.0);
        let peak = (depth / outside).min(Vec2::ONE).element_product();
        let length = self.add_rings(self.fade(outside, (depth - outside).abs() - depth, peak), mesh);
        let end = mesh.vertices.len() as u32;
        let first = end - length;
        if self.item.shape == Shape::POLYGON || self.item.gradient == Gradient::OUTWARDS {
            mesh.vertices.push(self.vertex(Vec2::ZERO, 0.0, peak));
            mesh.indices.extend((0..length).flat_map(|step| [end, first + step, first + (step + 1) % length]));
        } else {
            mesh.indices.extend((first + 1..end - 1).flat_map(|index| [first, index, index + 1]));
        }
    }

    /// The rings from one that is clear to one of `peak` opacity.
    fn fade(&self, clear: Vec2, solid: Vec2, peak: f32) -> impl DoubleEndedIterator<Item = Ring> + use<> {
        let bands = if self.edge.cmple(self.placement.pixel).all() { 1 } else { GLOW_BANDS };
        (0..=bands).map(move |band| {
            let depth = band as f32 / bands as f32;
            Ring { offset: clear.lerp(solid, depth), opacity: peak * depth * depth * (3.0 - 2.0 * depth) }
        })
    }

    /// Joins rings, from the outside in. Returns how many vertices each has.
    fn add_rings(&self, rings: impl Iterator<Item = Ring>, mesh: &mut Mesh) -> u32 {
        // A glow hides the joints between pieces, so it needs fewer.
        let error_pixels = CURVE_ERROR_PIXELS * (self.edge / self.placement.pixel).min_element().sqrt();
        let pieces = self.outline.corner_pieces(self.edge / 2.0, self.placement.pixels_per_unit, error_pixels);
        let mut length = 0;
        for (depth, Ring { offset, opacity }) in rings.enumerate() {
            let first = mesh.vertices.len() as u32;
            let outwards = (self.outline.reach(offset) / self.half_size).min_element();
            self.outline.trace(offset, pieces, |point| mesh.vertices.push(self.vertex(point, outwards, opacity)));
            length = mesh.vertices.len() as u32 - first;
            for step in (0..length).filter(|_| depth > 0) {
                let (this, next) = (first + step, first + (step + 1) % length);
                mesh.indices.extend([this, next, this - length, next, next - length, this - length]);
            }
        }
        length
    }

    /// `outwards` is how much of the way from the middle to the edge the point's ring is.
    fn vertex(&self, point: Vec2, outwards: f32, opacity: f32) -> Vertex {
        let across = (point / self.half_size / 2.0 + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
        let along = match self.item.gradient {
            Gradient::RIGHTWARDS => across.x,
            Gradient::OUTWARDS => outwards.min(1.0),
            _ => across.y,
        };
        let [start, end] = self.colors;
        let color = if start == end { start } else { start.lerp_to_gamma(end, along) };
        let uv = match self.item.shape {
            Shape::IMAGE => {
                let inwards = (self.region[1] - self.region[0]).signum() * self.inset;
                let (first, last) = (self.region[0] + inwards, self.region[1] - inwards);
                (first + (last - first) * across.with_y(1.0 - across.y)).to_array().into()
            }
            _ => WHITE_UV,
        };
        Vertex { pos: self.placement.on_screen(point), uv, color: color.gamma_multiply(opacity) }
    }
}

pub fn premultiplied(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// One of an item's colours, as a vertex has it. With premultiplied colours, light is what has colour but covers nothing.
pub fn paint(item: &DrawItem, color: Color) -> Color32 {
    if item.additive { premultiplied(color).additive() } else { premultiplied(color) }
}
