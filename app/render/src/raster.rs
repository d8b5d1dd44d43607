//! Fills triangles as egui's painter does: premultiplied colours, blended in sRGB, with bilinear or nearest texels.

use std::ops::Range;

use epaint::{Color32, ColorImage, Mesh, Pos2, Vertex, WHITE_UV};
use glam::{DMat2, DVec2, Vec2, Vec4};
use image::RgbaImage;

pub struct Canvas {
    width: u32,
    height: u32,
    pixels: Vec<Color32>,
}

impl Canvas {
    pub fn new([width, height]: [u32; 2], background: Color32) -> Self {
        Self { width, height, pixels: vec![background; width as usize * height as usize] }
    }

    /// Draws a mesh whose points are pixels.
    pub fn draw(&mut self, mesh: &Mesh, texture: &ColorImage, pixelated: bool) {
        for triangle in mesh.triangles() {
            self.fill(triangle.map(|index| mesh.vertices[index as usize]), texture, pixelated);
        }
    }

    pub fn into_image(self) -> RgbaImage {
        RgbaImage::from_fn(self.width, self.height, |x, y| self.pixels[self.index(x, y)].to_srgba_unmultiplied().into())
    }

    fn index(&self, x: u32, y: u32) -> usize {
        y as usize * self.width as usize + x as usize
    }

    fn fill(&mut self, mut corners: [Vertex; 3], texture: &ColorImage, pixelated: bool) {
        // Edges are always followed downwards, so two triangles that share one agree on who has each pixel.
        corners.sort_by(|first, second| first.pos.y.total_cmp(&second.pos.y));
        let [top, middle, bottom] = corners.map(|corner| vector(corner.pos).as_dvec2());
        let weights_from_offset = DMat2::from_cols(middle - top, bottom - top).inverse();
        if !weights_from_offset.is_finite() {
            return;
        }
        let colors = corners.map(|corner| channels(corner.color));
        let uvs = corners.map(|corner| vector(corner.uv));
        let plain_texel = corners.iter().all(|corner| corner.uv == WHITE_UV).then(|| sample(texture, Vec2::ZERO, true));

        for y in pixels_between(top.y, bottom.y, self.height) {
            let center_y = f64::from(y) + 0.5;
            let crossing = |from: DVec2, to: DVec2| from.x + (to.x - from.x) * (center_y - from.y) / (to.y - from.y);
            let long = crossing(top, bottom);
            let short = if center_y < middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
            for x in pixels_between(long.min(short), long.max(short), self.width) {
                let weights = (weights_from_offset * (DVec2::new(f64::from(x) + 0.5, center_y) - top)).as_vec2();
                let first = 1.0 - weights.element_sum();
                let texel = plain_texel.unwrap_or_else(|| {
                    sample(texture, uvs[0] * first + uvs[1] * weights.x + uvs[2] * weights.y, pixelated)
                });
                let color = (colors[0] * first + colors[1] * weights.x + colors[2] * weights.y) * texel / 255.0;
                let index = self.index(x, y);
                let blended = color + channels(self.pixels[index]) * (1.0 - color.w / 255.0) + 0.5;
                let [red, green, blue, alpha] = blended.to_array().map(|channel| channel as u8);
                self.pixels[index] = Color32::from_rgba_premultiplied(red, green, blue, alpha);
            }
        }
    }
}

/// The pixels, of `count`, whose centres lie from `start` up to but not at `end`.
fn pixels_between(start: f64, end: f64, count: u32) -> Range<u32> {
    (start - 0.5).ceil() as u32..((end - 0.5).ceil() as u32).min(count)
}

fn sample(texture: &ColorImage, uv: Vec2, pixelated: bool) -> Vec4 {
    let [width, height] = texture.size;
    let point = uv * Vec2::new(width as f32, height as f32) - 0.5;
    let (corner, within) = (point.floor(), point - point.floor());
    let texel = |x: f32, y: f32| channels(texture[((x as usize).min(width - 1), (y as usize).min(height - 1))]);
    if pixelated {
        return texel(point.x + 0.5, point.y + 0.5);
    }
    let row = |y| texel(corner.x, y).lerp(texel(corner.x + 1.0, y), within.x);
    row(corner.y).lerp(row(corner.y + 1.0), within.y)
}

fn channels(color: Color32) -> Vec4 {
    Vec4::from_array(color.to_array().map(f32::from))
}

fn vector(point: Pos2) -> Vec2 {
    Vec2::new(point.x, point.y)
}
