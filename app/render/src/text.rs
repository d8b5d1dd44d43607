//! Text under any transform.
//!
//! The font atlas holds each letter once for every size, so letters are made in a fixed set of sizes and stretched.

use std::sync::Arc;

use beatwright_plugin::{DrawItem, Shape};
use epaint::{FontFamily, FontId, FontsView, Galley, Pos2, Rect, TextShape, vec2};
use glam::{Affine2, Mat2, Vec2};

use crate::figure::premultiplied;
use crate::placement::Placement;

/// Up to here every whole number of pixels is a size, because stretching blurs small letters.
const LARGEST_EXACT_PIXELS: f32 = 32.0;
const SMALLEST_EXACT_PIXELS: f32 = 6.0;
/// The sizes above that. Larger text is enlarged from the last.
const STRETCHED_PIXELS: [f32; 7] = [40.0, 50.0, 64.0, 84.0, 112.0, 152.0, 208.0];
/// How much of the atlas one text may ask for, which makes very long, very large text a little softer.
const ATLAS_SHARE_PIXELS: f32 = 1e6;
/// Text is cut after this many bytes.
const LONGEST_TEXT: usize = 16_384;
/// The order in which epaint lists the corners of a letter.
const LETTER_CORNERS: [epaint::Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

/// `None` if it is off the screen or has no proper size.
pub fn text_shape(item: &DrawItem, text: &str, placement: Placement, fonts: &mut FontsView<'_>) -> Option<TextShape> {
    let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
    if !item.size.y.is_finite() || item.size.y <= 0.0 || !item.align.is_finite() {
        return None;
    }
    let em = placement.limited(Vec2::splat(item.size.y)).min_element();
    // No letter is wider than this, nor any line higher, so text far from the screen is never laid out.
    let reach = Vec2::new(text.len() as f32, text.lines().count() as f32) * em * 1.5;
    if text.is_empty() || !placement.shows(reach) {
        return None;
    }

    let em_pixels = em * placement.pixels_per_unit.max_element();
    let font_size = letter_pixels(em_pixels, text) / placement.pixels_per_point;
    let family = if item.shape == Shape::BOLD_TEXT { beatwright_fonts::bold() } else { FontFamily::Proportional };
    // The colour comes last, so that fading text keeps its cached layout.
    let galley = fonts.layout_delayed_color(text.into(), FontId::new(font_size, family), f32::INFINITY);

    let mut screen_from_galley = placement.screen_from_item * Affine2::from_scale(Vec2::new(em, -em) / font_size);
    let axes = screen_from_galley.matrix2;
    let exact = (SMALLEST_EXACT_PIXELS..=LARGEST_EXACT_PIXELS).contains(&em_pixels)
        && (axes * axes.x_axis.length_recip()).abs_diff_eq(Mat2::IDENTITY, 1e-3);
    if exact {
        screen_from_galley.matrix2 = Mat2::IDENTITY;
    }
    let galley = placed(Arc::unwrap_or_clone(galley), item.align.clamp(0.0, 1.0), screen_from_galley, exact);
    Some(TextShape::new(Pos2::ZERO, Arc::new(galley), premultiplied(item.color)))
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

/// Moves the galley's own vertices. A plain mesh would not do: its texture coordinates go stale if the atlas grows
/// later in the frame.
fn placed(mut galley: Galley, align: f32, screen_from_galley: Affine2, on_whole_pixels: bool) -> Galley {
    let (middle, pixels_per_point) = (galley.rect.center().y, galley.pixels_per_point);
    galley.mesh_bounds = Rect::NOTHING;
    for line in &mut galley.rows {
        let mut start = screen_from_galley.transform_point2(Vec2::new(-align * line.size.x, line.pos.y - middle));
        if on_whole_pixels {
            start = (start * pixels_per_point).round() / pixels_per_point;
        }
        line.pos = Pos2::ZERO;
        let visuals = &mut Arc::make_mut(&mut line.row).visuals;
        for (vertex, outwards) in visuals.mesh.vertices.iter_mut().zip(LETTER_CORNERS.into_iter().cycle()) {
            if !on_whole_pixels {
                // Takes in half of the clear gap around the letter in the atlas, or its outermost edges would be jagged.
                vertex.uv += outwards / 2.0;
                vertex.pos += outwards / 2.0 / pixels_per_point;
            }
            vertex.pos = (start + screen_from_galley.matrix2 * Vec2::new(vertex.pos.x, vertex.pos.y)).to_array().into();
        }
        visuals.mesh_bounds = visuals.mesh.calc_bounds();
        galley.mesh_bounds |= visuals.mesh_bounds;
    }
    galley
}
