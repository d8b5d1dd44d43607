//! A draw list as an image, with no window or GPU.

use beatwright_plugin::{Color, DrawList};
use epaint::{Pos2, Rect};
use image::RgbaImage;

use crate::figure::premultiplied;
use crate::raster::Canvas;
use crate::{Asset, Batch, Renderer, View};

/// That of a desktop's graphics driver.
const LARGEST_TEXTURE: usize = 8192;

/// What a window of `size` pixels would show, but for shaders. `background` serves for a list that has none of its own.
pub fn screenshot(
    list: &DrawList,
    size: [u32; 2],
    background: Color,
    assets: &mut dyn FnMut(&str) -> Option<Asset>,
) -> RgbaImage {
    let view = View::new(Rect::from_min_size(Pos2::ZERO, size.map(|side| side as f32).into()));
    let mut renderer = Renderer::new(LARGEST_TEXTURE, None);
    let mut canvas = Canvas::new(size, premultiplied(list.background.unwrap_or(background)).to_opaque());
    for Batch { mesh, .. } in renderer.batches(list, &view, 1.0, assets) {
        match renderer.texture(mesh.texture_id) {
            Some(texture) => canvas.draw(&mesh, &texture.image, texture.pixelated),
            None => canvas.draw(&mesh, renderer.atlas(), false),
        }
    }
    canvas.into_image()
}
