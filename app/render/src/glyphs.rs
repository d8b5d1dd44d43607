//! Letters of every font, plain, fattened or blurred, in one atlas.

use std::collections::HashMap;
use std::sync::Arc;

use epaint::text::{FontData, Glyph};
use epaint::{Color32, ColorImage, FontFamily, FontId, Fonts, Galley, Rect, TextOptions, TextureAtlas, pos2, vec2};
use image::imageops::{FilterType, fast_blur, resize};
use image::{GrayImage, Luma};

const WIDEST_ATLAS: usize = 4096;
/// No letter, with its glow, is larger than this.
const NARROWEST_ATLAS: usize = 2048;
/// An atlas that is fuller is started afresh. It is a little below where epaint would do that unasked.
const FULL: f32 = 0.75;
/// A blur is worked out on a smaller picture, on which it is about this many pixels wide.
const BLUR_PIXELS: f32 = 3.0;

/// How a letter's shape is changed, in quarters of its pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Treatment {
    pub fatten: u16,
    pub blur: u16,
}

/// A letter in the atlas.
#[derive(Clone, Copy)]
pub struct Stamp {
    /// What it covers, in the letter's pixels, from the top left corner of the untreated letter.
    pub area: Rect,
    /// Where it is in the atlas, in texels.
    pub texels: Rect,
}

/// One font with its fallbacks, and the letters that have been taken from it.
pub struct Face {
    file: Option<Arc<Vec<u8>>>,
    fonts: Fonts,
    stamps: HashMap<([u16; 2], Treatment), Stamp>,
}

pub struct Glyphs {
    pub atlas: TextureAtlas,
    /// By path. That of the built-in font is empty.
    faces: HashMap<String, Face>,
}

fn options() -> TextOptions {
    TextOptions { max_texture_side: WIDEST_ATLAS, ..TextOptions::default() }
}

impl Glyphs {
    pub fn new(largest_texture: usize) -> Self {
        let width = largest_texture.clamp(NARROWEST_ATLAS, WIDEST_ATLAS);
        Self { atlas: TextureAtlas::new([width, 32], options()), faces: HashMap::new() }
    }

    pub fn begin_frame(&mut self) {
        if self.atlas.fill_ratio() > FULL || self.faces.values().any(|face| face.fonts.font_atlas_fill_ratio() > FULL) {
            *self = Self::new(self.atlas.size()[0]);
        }
        for face in self.faces.values_mut() {
            face.fonts.begin_pass(options(), Default::default());
        }
    }

    /// A font of the project by its path and bytes, or else the built-in one, with the atlas that its letters go in.
    pub fn face(&mut self, font: Option<(&str, Arc<Vec<u8>>)>) -> (&mut Face, &mut TextureAtlas) {
        let (path, file) = font.unzip();
        let is_current = |face: &Face| face.file.as_ref().map(Arc::as_ptr) == file.as_ref().map(Arc::as_ptr);
        let face = self.faces.entry(path.unwrap_or_default().into()).or_insert_with(|| Face::new(file.clone()));
        if !is_current(face) {
            *face = Face::new(file);
        }
        (face, &mut self.atlas)
    }
}

impl Face {
    fn new(file: Option<Arc<Vec<u8>>>) -> Self {
        let mut definitions = beatwright_fonts::definitions();
        if let Some(file) = &file {
            definitions.font_data.insert("own".into(), Arc::new(FontData::from_blob(file.clone(), 0)));
            definitions.families.values_mut().for_each(|family| family.insert(0, "own".into()));
        }
        Self { file, fonts: Fonts::new(options(), definitions), stamps: HashMap::new() }
    }

    /// Whether it has a bold weight, which a font file does not.
    pub fn has_bold(&self) -> bool {
        self.file.is_none()
    }

    /// Lays text out in pixels.
    pub fn lay_out(&mut self, text: &str, em: f32, bold: bool, width: f32) -> Arc<Galley> {
        let family = if bold && self.has_bold() { beatwright_fonts::bold() } else { FontFamily::Proportional };
        self.fonts.with_pixels_per_point(1.0).layout_delayed_color(text.into(), FontId::new(em, family), width)
    }

    /// Finds a letter that has been laid out in the atlas, or puts it there.
    pub fn stamp(&mut self, glyph: &Glyph, treatment: Treatment, atlas: &mut TextureAtlas) -> Stamp {
        let (min, max) = (glyph.uv_rect.min, glyph.uv_rect.max);
        *self.stamps.entry((min, treatment)).or_insert_with(|| {
            let (picture, area) = treated(self.fonts.texture_atlas().image(), min, max, treatment);
            let (width, height) = (picture.width() as usize, picture.height() as usize);
            let ((left, top), image) = atlas.allocate((width, height));
            for (x, y, Luma([coverage])) in picture.enumerate_pixels() {
                image[(left + x as usize, top + y as usize)] = Color32::from_white_alpha(*coverage);
            }
            Stamp {
                area,
                texels: Rect::from_min_size(pos2(left as f32, top as f32), vec2(width as f32, height as f32)),
            }
        })
    }
}

/// A letter's coverage with clear pixels all round it, and what that picture covers.
fn treated(source: &ColorImage, min: [u16; 2], max: [u16; 2], treatment: Treatment) -> (GrayImage, Rect) {
    const MOST_SIDE: u32 = 768;
    let [fatten, blur] = [treatment.fatten, treatment.blur].map(|quarters| f32::from(quarters) / 4.0);
    let shrink = (blur / BLUR_PIXELS).floor().max(1.0);
    let margin = (fatten + 3.0 * blur + shrink).ceil() as u32;
    // A font may have letters of any size, whatever its em.
    let [width, height] = [0, 1].map(|axis| u32::from(max[axis] - min[axis]).min(MOST_SIDE));
    let mut picture = GrayImage::from_fn(width + 2 * margin, height + 2 * margin, |x, y| {
        let (x, y) = (x.wrapping_sub(margin), y.wrapping_sub(margin));
        let texel = || source[(usize::from(min[0]) + x as usize, usize::from(min[1]) + y as usize)].a();
        Luma([if x < width && y < height { texel() } else { 0 }])
    });
    let size = vec2(picture.width() as f32, picture.height() as f32);
    if shrink > 1.0 {
        let small = (size / shrink).ceil();
        picture = resize(&picture, small.x as u32, small.y as u32, FilterType::Triangle);
    }
    if fatten > 0.0 {
        picture = fattened(&picture, fatten / shrink);
    }
    if blur > 0.0 {
        picture = fast_blur(&picture, blur / shrink);
    }
    (picture, Rect::from_min_size(pos2(-(margin as f32), -(margin as f32)), size))
}

/// Stamps a disc on every pixel of a shape's edge. How much of that pixel is covered says where in it the edge runs.
fn fattened(shape: &GrayImage, radius: f32) -> GrayImage {
    let (mut fat, reach) = (shape.clone(), radius.ceil() as i32 + 1);
    let offsets = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y, (x as f32).hypot(y as f32))));
    let disc: Vec<_> = offsets.filter(|&(.., distance)| distance < radius + 1.0).collect();
    for (x, y, &Luma([coverage])) in shape.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0) {
        let moved = |right: i32, down: i32| (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        let is_solid = |(x, y)| shape.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] == 255);
        if [moved(0, 0), moved(1, 0), moved(-1, 0), moved(0, 1), moved(0, -1)].into_iter().all(is_solid) {
            continue;
        }
        for &(right, down, distance) in &disc {
            let (x, y) = moved(right, down);
            if let Some(Luma([old])) = fat.get_pixel_mut_checked(x, y) {
                *old = (*old).max(((radius - distance) * 255.0 + f32::from(coverage)) as u8);
            }
        }
    }
    fat
}
