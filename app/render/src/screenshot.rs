//! A draw list as an image, with no window or GPU.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::{Color, DrawList};
use epaint::{
    ClippedShape, ColorImage, Fonts, Pos2, Primitive, Rect, TessellationOptions, Tessellator, TextOptions, TextureId,
};
use image::RgbaImage;

use crate::figure::premultiplied;
use crate::raster::Canvas;
use crate::{View, font_definitions, shapes};

/// As wide as a desktop GPU's, so that text which fits a window's atlas fits this one.
const ATLAS_SIDE: usize = 8192;

/// What a window of `size` pixels would show. `images` is asked once for each image on the screen, by its path.
pub fn screenshot(
    list: &DrawList,
    size: [u32; 2],
    background: Color,
    images: &mut dyn FnMut(&str) -> Option<Arc<RgbaImage>>,
) -> RgbaImage {
    let screen = Rect::from_min_size(Pos2::ZERO, size.map(|side| side as f32).into());
    let mut fonts = Fonts::new(TextOptions { max_texture_side: ATLAS_SIDE, ..Default::default() }, font_definitions());
    let mut textures = Vec::new();
    let mut ids = HashMap::new();
    let shapes = shapes(list, &View::new(screen), &mut fonts.with_pixels_per_point(1.0), &mut |path| {
        *ids.entry(path.to_owned()).or_insert_with(|| {
            let image = images(path).filter(|image| !image.is_empty())?;
            let size = [image.width() as usize, image.height() as usize];
            textures.push(ColorImage::from_rgba_unmultiplied(size, &image));
            Some(TextureId::User(textures.len() as u64 - 1))
        })
    });

    let atlas = fonts.texture_atlas();
    let mut tessellator = Tessellator::new(1.0, TessellationOptions::default(), atlas.size(), Vec::new());
    let shapes = shapes.into_iter().map(|shape| ClippedShape::new(screen, shape)).collect();
    let mut canvas = Canvas::new(size, premultiplied(background));
    for clipped in tessellator.tessellate_shapes(shapes) {
        if let Primitive::Mesh(mesh) = clipped.primitive {
            match mesh.texture_id {
                TextureId::Managed(_) => canvas.draw(&mesh, atlas.image()),
                TextureId::User(index) => canvas.draw(&mesh, &textures[index as usize]),
            }
        }
    }
    canvas.into_image()
}
