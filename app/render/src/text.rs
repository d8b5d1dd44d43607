//! Text under any transform.
//!
//! The atlas holds each letter once for every size, so letters are made in a fixed set of sizes and stretched.

use std::sync::Arc;

use beatwright_plugin::DrawItem;
use epaint::{Mesh, Rect, Vertex};
use glam::{Affine2, Mat2, Vec2};

use crate::figure::paint;
use crate::glyphs::{Glyphs, Treatment};
use crate::placement::Placement;

/// Up to here every whole number of pixels is a size, because stretching blurs small letters.
const LARGEST_EXACT_PIXELS: f32 = 32.0;
const SMALLEST_EXACT_PIXELS: f32 = 6.0;
/// The sizes above that. Larger text is enlarged from the last.
const STRETCHED_PIXELS: [f32; 7] = [40.0, 50.0, 64.0, 84.0, 112.0, 152.0, 208.0];
/// How much of the atlas one text may ask for, which makes very long, very large text a little softer.
const ATLAS_SHARE_PIXELS: f32 = 1e6;
/// The sizes that are tried for text that must fit, as shares of its own.
const SHRUNK_SHARES: [f32; 9] = [1.0, 0.9, 0.8, 0.7, 0.6, 0.52, 0.45, 0.38, 0.3];
/// Text is cut after this many bytes.
const LONGEST_TEXT: usize = 16_384;
/// The most that letters are fattened and softened, in ems.
const MOST_FATTENING: f32 = 0.5;
const MOST_SOFTNESS: f32 = 3.0;
/// What makes a font without a bold weight look bold, in ems.
const BOLD_FATTENING: f32 = 0.02;

/// A text that is on the screen.
pub struct Lettering<'a> {
    item: &'a DrawItem,
    text: &'a str,
    placement: Placement,
    em: f32,
}

impl<'a> Lettering<'a> {
    /// `None` if it is off the screen or has no proper size.
    pub fn new(item: &'a DrawItem, text: &'a str, placement: Placement) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
        if !item.size.y.is_finite() || item.size.y <= 0.0 || !item.align.is_finite() || text.is_empty() {
            return None;
        }
        let em = placement.limited(Vec2::splat(item.size.y)).min_element();
        let lines = if item.size.x > 0.0 { text.len() } else { text.lines().count() };
        // No letter is wider than this, nor any line higher, so text far from the screen is never laid out.
        let reach =
            (Vec2::new(text.len() as f32, lines as f32) * 1.5 + f32::from(item.softness > 0.0) * MOST_SOFTNESS) * em;
        (em > 0.0 && placement.shows(reach)).then_some(Self { item, text, placement, em })
    }

    /// Its texture coordinates are in texels.
    pub fn add_to(&self, mesh: &mut Mesh, font: Option<(&str, Arc<Vec<u8>>)>, glyphs: &mut Glyphs) {
        let Self { item, text, placement, em } = *self;
        let em = em * share_that_fits(item, text, font.clone(), glyphs);
        let ((face, atlas), bold) = (glyphs.face(font), item.bold);
        let em_pixels = em * placement.pixels_per_unit.max_element();
        let made = letter_pixels(em_pixels, text);
        let width = wrap_pixels(item, made / em);
        let galley = face.lay_out(text, made, bold, width);

        let quarters = |ems: f32, most: f32| (ems.max(0.0).min(most) * made * 4.0).round() as u16;
        let emboldening = if bold && !face.has_bold() { BOLD_FATTENING } else { 0.0 };
        let treatment = Treatment {
            fatten: quarters(item.outline.max(0.0) / em + emboldening, MOST_FATTENING),
            // An edge that is blurred by one standard deviation fades over about four.
            blur: quarters(item.softness / em, MOST_SOFTNESS) / 4,
        };

        let mut screen_from_galley = placement.screen_from_item * Affine2::from_scale(Vec2::new(em, -em) / made);
        let axes = screen_from_galley.matrix2;
        let exact = (SMALLEST_EXACT_PIXELS..=LARGEST_EXACT_PIXELS).contains(&em_pixels)
            && (axes * axes.x_axis.length_recip()).abs_diff_eq(Mat2::IDENTITY, 1e-3);
        if exact {
            screen_from_galley.matrix2 = Mat2::IDENTITY / placement.pixels_per_point;
        }
        let (color, middle) = (paint(item, item.color), galley.rect.center().y);
        for line in &galley.rows {
            let last_letter = line.glyphs.iter().rfind(|glyph| width.is_infinite() || !glyph.chr.is_whitespace());
            let length = last_letter.map_or(0.0, |glyph| glyph.pos.x + glyph.advance_width);
            let start = Vec2::new(-item.align.clamp(0.0, 1.0) * length, line.pos.y - middle);
            let mut start = screen_from_galley.transform_point2(start);
            if exact {
                start = (start * placement.pixels_per_point).round() / placement.pixels_per_point;
            }
            for glyph in line.glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
                let stamp = face.stamp(glyph, treatment, atlas);
                let area = stamp.area.translate((glyph.pos + glyph.uv_rect.offset).round().to_vec2());
                let first = mesh.vertices.len() as u32;
                mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
                for corner in [Rect::left_top, Rect::right_top, Rect::left_bottom, Rect::right_bottom] {
                    let point = start + screen_from_galley.matrix2 * Vec2::new(corner(&area).x, corner(&area).y);
                    mesh.vertices.push(Vertex { pos: point.to_array().into(), uv: corner(&stamp.texels), color });
                }
            }
        }
    }
}

/// The width and height of a text's lines, in its item's units.
pub fn size(item: &DrawItem, text: &str, font: Option<(&str, Arc<Vec<u8>>)>, glyphs: &mut Glyphs) -> Vec2 {
    let (text, pixels_per_unit) = (&text[..text.floor_char_boundary(LONGEST_TEXT)], LARGEST_EXACT_PIXELS / item.size.y);
    if !pixels_per_unit.is_normal() || pixels_per_unit < 0.0 {
        return Vec2::ZERO;
    }
    let pixels_per_unit = pixels_per_unit / share_that_fits(item, text, font.clone(), glyphs);
    let (bold, width) = (item.bold, wrap_pixels(item, pixels_per_unit));
    let size = glyphs.face(font).0.lay_out(text, LARGEST_EXACT_PIXELS, bold, width).size();
    Vec2::new(size.x, size.y) / pixels_per_unit
}

/// How much of their size the letters keep, so that the text takes no more lines than its item allows.
fn share_that_fits(item: &DrawItem, text: &str, font: Option<(&str, Arc<Vec<u8>>)>, glyphs: &mut Glyphs) -> f32 {
    if item.most_lines == 0 || item.size.x <= 0.0 {
        return 1.0;
    }
    let face = glyphs.face(font).0;
    let fits = |share: &f32| {
        // Letters are made at whole pixels, so those that are drawn may be a little wider than these.
        let width = wrap_pixels(item, 0.94 * LARGEST_EXACT_PIXELS / (item.size.y * share));
        face.lay_out(text, LARGEST_EXACT_PIXELS, item.bold, width).rows.len() <= usize::from(item.most_lines)
    };
    SHRUNK_SHARES.into_iter().find(fits).unwrap_or(SHRUNK_SHARES[SHRUNK_SHARES.len() - 1])
}

fn wrap_pixels(item: &DrawItem, pixels_per_unit: f32) -> f32 {
    if item.size.x > 0.0 { (item.size.x * pixels_per_unit).round() } else { f32::INFINITY }
}

/// The size at which to make the letters of text that is shown `em_pixels` high.
fn letter_pixels(em_pixels: f32, text: &str) -> f32 {
    if em_pixels <= LARGEST_EXACT_PIXELS {
        return em_pixels.round().max(SMALLEST_EXACT_PIXELS);
    }
    let wanted = em_pixels.min((ATLAS_SHARE_PIXELS / text.chars().count() as f32).sqrt());
    let [.., largest] = STRETCHED_PIXELS;
    STRETCHED_PIXELS.into_iter().find(|&size| size >= wanted).unwrap_or(largest)
}
