//! Images and drawings as textures of about the size at which they are shown.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::DrawItem;
use epaint::{Color32, ColorImage, TextureId};
use glam::{UVec2, Vec2};
use image::RgbaImage;

use crate::Asset;
use crate::drawing::{Redrawing, Spawn, drawn};

/// A texture that has not been shown for this many frames is dropped.
const FRAMES_KEPT: u64 = 3600;
/// One of several for the same file is dropped sooner: it is probably left over from a window that was being resized.
const FRAMES_KEPT_OF_MANY: u64 = 240;
/// One counts as on show for so long, as the frames of an animation and the sizes of a pulse take turns.
const FRAMES_ON_SHOW: u64 = 120;
/// Those that are not on show may take this much in all. A zoom leaves several behind, of up to 64 MiB each.
const MOST_SPARE_BYTES: usize = 48 << 20;

/// An image that meshes are painted with.
pub struct Texture {
    /// What meshes call it.
    pub id: TextureId,
    /// Its pixels.
    pub image: Arc<ColorImage>,
    /// Whether it is sampled without blending.
    pub pixelated: bool,
    /// The same in white, once that has been shown.
    silhouette: Option<Box<Texture>>,
    last_shown: u64,
}

impl Texture {
    fn new(made_before: &mut u64, image: ColorImage, pixelated: bool, frame: u64) -> Self {
        *made_before += 1;
        Self {
            id: TextureId::User(*made_before),
            image: Arc::new(image),
            pixelated,
            silhouette: None,
            last_shown: frame,
        }
    }

    fn size(&self) -> UVec2 {
        self.image.size.map(|side| side as u32).into()
    }
}

struct Picture {
    asset: Asset,
    textures: Vec<Texture>,
    redrawing: Redrawing,
}

#[derive(Default)]
pub struct Pictures {
    by_path: HashMap<String, Picture>,
    frame: u64,
    textures_made: u64,
    largest_side: u32,
    spawn: Option<Spawn>,
}

impl Pictures {
    /// Without `spawn`, everything is made within the frame that first shows it.
    pub fn new(largest_texture: usize, spawn: Option<Spawn>) -> Self {
        Self { largest_side: largest_texture as u32, spawn, ..Self::default() }
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        let too_old = self.newest_frame_without_room();
        self.by_path.retain(|_, Picture { textures, redrawing, .. }| {
            let kept = if textures.len() > 3 { FRAMES_KEPT_OF_MANY } else { FRAMES_KEPT };
            textures.retain(|texture| texture.last_shown + kept > self.frame && Some(texture.last_shown) > too_old);
            let finished = redrawing.begin_frame(self.frame);
            textures.extend(finished.map(|image| Texture::new(&mut self.textures_made, image, false, self.frame)));
            !textures.is_empty()
        });
    }

    /// Textures that were last shown in it, or earlier, have to go.
    fn newest_frame_without_room(&self) -> Option<u64> {
        let all = self.by_path.values().flat_map(|picture| &picture.textures);
        let mut spare = Vec::from_iter(all.filter(|texture| texture.last_shown + FRAMES_ON_SHOW < self.frame));
        spare.sort_unstable_by_key(|texture| texture.last_shown);
        let mut bytes = 0;
        let overflows = |texture: &&&Texture| {
            bytes += size_of_val(&texture.image.pixels[..]);
            bytes > MOST_SPARE_BYTES
        };
        spare.iter().rev().find(overflows).map(|texture| texture.last_shown)
    }

    pub fn is_settled(&self) -> bool {
        self.by_path.values().all(|picture| picture.redrawing.is_settled())
    }

    pub fn by_id(&self, id: TextureId) -> Option<&Texture> {
        let plain = self.by_path.values().flat_map(|picture| &picture.textures);
        plain.flat_map(|texture| [Some(texture), texture.silhouette.as_deref()]).flatten().find(|it| it.id == id)
    }

    /// The texture for an asset all of which would cover `shown` pixels.
    pub fn texture(&mut self, path: &str, asset: &Asset, shown: Vec2, item: &DrawItem) -> Option<&Texture> {
        let is_current = |picture: &Picture| match (&picture.asset, asset) {
            (Asset::Pixels(kept), Asset::Pixels(new)) => Arc::ptr_eq(kept, new),
            (Asset::Drawing(kept, _), Asset::Drawing(new, _)) => Arc::ptr_eq(kept, new),
            _ => false,
        };
        if !self.by_path.get(path).is_some_and(is_current) {
            self.by_path.insert(
                path.into(),
                Picture { asset: asset.clone(), textures: Vec::new(), redrawing: Redrawing::default() },
            );
        }
        let picture = self.by_path.get_mut(path)?;
        let largest = UVec2::splat(self.largest_side);
        let (size, pixelated) = match asset {
            Asset::Pixels(image) if item.pixelated => (largest.min(image.dimensions().into()), true),
            Asset::Pixels(image) => (largest.min(reduced(image.dimensions().into(), shown)), false),
            Asset::Drawing(tree, side) => {
                let (shown, made) = (shown.min(largest.as_vec2()), picture.textures.iter().map(Texture::size));
                (picture.redrawing.size_to_show((tree, *side), shown, made, self.frame, self.spawn), false)
            }
            Asset::Font(_) | Asset::Shader(_) => return None,
        };
        let known =
            picture.textures.iter().position(|texture| (texture.size(), texture.pixelated) == (size, pixelated));
        let texture = match known {
            Some(index) => &mut picture.textures[index],
            None => {
                let image = match asset {
                    Asset::Pixels(image) => resized(image, size),
                    Asset::Drawing(tree, _) => drawn(tree, size),
                    Asset::Font(_) | Asset::Shader(_) => None,
                };
                picture.textures.push_mut(Texture::new(&mut self.textures_made, image?, pixelated, self.frame))
            }
        };
        texture.last_shown = self.frame;
        if !item.silhouette {
            return Some(texture);
        }
        Some(texture.silhouette.get_or_insert_with(|| {
            let white = texture.image.pixels.iter().map(|pixel| Color32::from_white_alpha(pixel.a())).collect();
            let image = ColorImage::new(texture.image.size, white);
            Box::new(Texture::new(&mut self.textures_made, image, pixelated, self.frame))
        }))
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
