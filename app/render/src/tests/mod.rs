//! Draw lists in, pixels out.

mod bad_items;
mod figures;
mod pictures;
mod text;

use std::sync::Arc;

use beatwright_plugin::{Color, DrawItem, DrawList, Shape, vec2};
use epaint::{Mesh, Rect, pos2};
use image::RgbaImage;

use crate::{Asset, Renderer, View, screenshot};

const BLACK: Color = Color::hex(0);
const RED: Color = Color::hex(0xff_00_00);
const GREEN: Color = Color::hex(0x00_ff_00);
const BLUE: Color = Color::hex(0x00_00_ff);

/// White, in the middle of the picture.
fn item(shape: Shape, width: f32, height: f32) -> DrawItem {
    DrawItem::new(shape, vec2(0.0, 0.0), vec2(width, height), Color::WHITE)
}

fn list(items: &[(DrawItem, &str)]) -> DrawList {
    let mut list = DrawList::default();
    for &(item, text) in items {
        list.push(item, text);
    }
    list
}

/// On black, at 20 pixels a unit with the origin at (160, 90). The one image has four coloured quarters.
fn picture(items: &[(DrawItem, &str)]) -> RgbaImage {
    let quarters = [[RED, GREEN], [BLUE, Color::WHITE]];
    let image = Arc::new(RgbaImage::from_fn(8, 8, |x, y| quarters[y as usize / 4][x as usize / 4].0.into()));
    screenshot(&list(items), [320, 180], BLACK, &mut |path| {
        (path == "quarters.png").then(|| Asset::Pixels(image.clone()))
    })
}

fn color(picture: &RgbaImage, x: u32, y: u32) -> Color {
    Color(picture[(x, y)].0)
}

/// The left, top, right and bottom edges of all that is not black.
fn bounds(picture: &RgbaImage) -> Option<[u32; 4]> {
    let lit = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 != BLACK.0);
    lit.map(|(x, y, _)| [x, y, x + 1, y + 1])
        .reduce(|all, one| [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])])
}

/// How many white pixels its light adds up to.
fn area(picture: &RgbaImage) -> f32 {
    picture.pixels().map(|pixel| f32::from(pixel[0])).sum::<f32>() / 255.0
}

/// A renderer whose jobs are over by the next frame.
fn window() -> Renderer {
    Renderer::new(8192, Some(crate::DrawingJob::run))
}

/// The meshes for a window the size of [`picture`], in which every path is of `asset`.
fn meshes_with(items: &[(DrawItem, &str)], renderer: &mut Renderer, pixels_per_point: f32, asset: &Asset) -> Vec<Mesh> {
    let view = View::new(Rect::from_min_max(pos2(0.0, 0.0), pos2(320.0, 180.0)));
    let batches = renderer.batches(&list(items), &view, pixels_per_point, &mut |_| Some(asset.clone()));
    batches.into_iter().map(|batch| batch.mesh).collect()
}

fn window_meshes(items: &[(DrawItem, &str)], renderer: &mut Renderer, pixels_per_point: f32) -> Vec<Mesh> {
    meshes_with(items, renderer, pixels_per_point, &Asset::Pixels(Arc::new(RgbaImage::new(2, 2))))
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
