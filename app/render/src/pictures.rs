//! Images and drawings as textures of about the size at which they are shown.

use std::collections::HashMap;
use std::sync::Arc;

use epaint::{ColorImage, TextureId};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use crate::Asset;

/// A drawing that is shown larger is enlarged from this many pixels.
const LARGEST_DRAWING: u32 = 4096;
/// A drawing's texture stands in for sizes between these shares of its own, so that a pulse or a zoom redraws it seldom.
const STANDS_IN: [f32; 2] = [0.7, 1.15];
/// It is redrawn exactly once a size has lasted this many frames, unless it has been drawn in many sizes already.
const FRAMES_TO_SETTLE: u32 = 10;
const MOST_EXACT_SIZES: usize = 16;
/// A texture that has not been shown for this many frames is dropped.
const FRAMES_KEPT: u64 = 3600;
/// One of several for the same file is dropped sooner: it is probably left over from a window that was being resized.
const FRAMES_KEPT_OF_MANY: u64 = 240;

/// An image that meshes are painted with.
pub struct Texture {
    /// What meshes call it.
    pub id: TextureId,
    /// Its pixels.
    pub image: Arc<ColorImage>,
    /// Whether it is sampled without blending.
    pub pixelated: bool,
    last_shown: u64,
}

impl Texture {
    fn size(&self) -> UVec2 {
        self.image.size.map(|side| side as u32).into()
    }
}

struct Picture {
    asset: Asset,
    textures: Vec<Texture>,
    /// For each size that another stands in for: the last frame that showed it, and how many in a row have.
    streaks: HashMap<UVec2, (u64, u32)>,
}

#[derive(Default)]
pub struct Pictures {
    by_path: HashMap<String, Picture>,
    frame: u64,
    textures_made: u64,
    largest_side: u32,
    /// Whether there is only one frame, in which every drawing is made at its exact size at once.
    pub is_still: bool,
}

impl Pictures {
    pub fn new(largest_texture: usize) -> Self {
        Self { largest_side: largest_texture as u32, ..Self::default() }
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.by_path.retain(|_, Picture { textures, streaks, .. }| {
            let kept = if textures.len() > 3 { FRAMES_KEPT_OF_MANY } else { FRAMES_KEPT };
            textures.retain(|texture| texture.last_shown + kept > self.frame);
            streaks.retain(|_, (last, _)| *last + 1 == self.frame);
            !textures.is_empty()
        });
    }

    pub fn is_settled(&self) -> bool {
        self.by_path.values().all(|picture| picture.streaks.is_empty())
    }

    pub fn by_id(&self, id: TextureId) -> Option<&Texture> {
        self.by_path.values().flat_map(|picture| &picture.textures).find(|texture| texture.id == id)
    }

    /// The texture for an asset all of which would cover `shown` pixels.
    pub fn texture(&mut self, path: &str, asset: &Asset, shown: Vec2, pixelated: bool) -> Option<&Texture> {
        let is_current = |picture: &Picture| match (&picture.asset, asset) {
            (Asset::Pixels(kept), Asset::Pixels(new)) => Arc::ptr_eq(kept, new),
            (Asset::Drawing(kept), Asset::Drawing(new)) => Arc::ptr_eq(kept, new),
            _ => false,
        };
        if !self.by_path.get(path).is_some_and(is_current) {
            self.by_path
                .insert(path.into(), Picture { asset: asset.clone(), textures: Vec::new(), streaks: HashMap::new() });
        }
        let picture = self.by_path.get_mut(path)?;
        let largest = UVec2::splat(self.largest_side);
        let (size, pixelated) = match asset {
            Asset::Pixels(image) if pixelated => (largest.min(image.dimensions().into()), true),
            Asset::Pixels(image) => (largest.min(reduced(image.dimensions().into(), shown)), false),
            Asset::Drawing(_) => (picture.size_to_draw(shown.min(largest.as_vec2()), self.frame, self.is_still), false),
            Asset::Font(_) => return None,
        };
        let known =
            picture.textures.iter().position(|texture| (texture.size(), texture.pixelated) == (size, pixelated));
        let texture = match known {
            Some(index) => &mut picture.textures[index],
            None => {
                let image = match asset {
                    Asset::Pixels(image) => resized(image, size),
                    Asset::Drawing(tree) => drawn(tree, size),
                    Asset::Font(_) => None,
                };
                self.textures_made += 1;
                let id = TextureId::User(self.textures_made);
                picture.textures.push_mut(Texture { id, image: Arc::new(image?), pixelated, last_shown: 0 })
            }
        };
        texture.last_shown = self.frame;
        Some(texture)
    }
}

impl Picture {
    fn size_to_draw(&mut self, shown: Vec2, frame: u64, is_still: bool) -> UVec2 {
        let exact = shown.round().max(Vec2::ONE).min(Vec2::splat(LARGEST_DRAWING as f32)).as_uvec2();
        let stands_in = |size: &UVec2| {
            let share = exact.as_vec2() / size.as_vec2();
            share.min_element() >= STANDS_IN[0] && share.max_element() <= STANDS_IN[1]
        };
        let sizes = self.textures.iter().map(Texture::size);
        let Some(nearest) = sizes.filter(stands_in).min_by_key(|size| size.manhattan_distance(exact)) else {
            return exact;
        };
        if nearest == exact || self.textures.len() >= MOST_EXACT_SIZES {
            return nearest;
        }
        let (last, streak) = self.streaks.entry(exact).or_default();
        *streak += u32::from(std::mem::replace(last, frame) != frame);
        if is_still || *streak >= FRAMES_TO_SETTLE { exact } else { nearest }
    }
}

/// Halved for as long as it stays larger than it is shown, since blending four pixels of many more would shimmer.
fn reduced(mut size: UVec2, shown: Vec2) -> UVec2 {
    for axis in 0..2 {
        while (size[axis] / 2) as f32 >= shown[axis].max(1.0) {
            size[axis] /= 2;
        }
    }
    size
}

fn resized(image: &RgbaImage, size: UVec2) -> Option<ColorImage> {
    let (width, height) = Some(image.dimensions()).filter(|_| !image.is_empty())?;
    // Premultiplied first, or the colour of clear pixels would seep into the edges.
    let whole = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], image);
    if size == UVec2::new(width, height) {
        return Some(whole);
    }
    let premultiplied =
        RgbaImage::from_raw(width, height, whole.pixels.iter().flat_map(|pixel| pixel.to_array()).collect())?;
    let small = image::imageops::thumbnail(&premultiplied, size.x, size.y);
    Some(ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], &small))
}

fn drawn(tree: &Tree, size: UVec2) -> Option<ColorImage> {
    let mut pixmap = Pixmap::new(size.x, size.y)?;
    let scale = size.as_vec2() / Vec2::new(tree.size().width(), tree.size().height());
    resvg::render(tree, Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
    Some(ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], pixmap.data()))
}
