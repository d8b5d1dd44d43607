//! Textures of the pictures that are on show.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use beatwright_project::{FileKind, Look, Project};
use beatwright_session::Workspace;
use eframe::egui::load::SizedTexture;
use eframe::egui::{Color32, ColorImage, Context, TextureFilter, TextureHandle, TextureOptions};
use image::RgbaImage;

const THUMBNAIL_SIDE: u32 = 216;
/// Every graphics card takes a texture of this side.
const WHOLE_SIDE: u32 = 2048;
/// A picture this small is taken for pixel art, and enlarged without blurring.
const PIXEL_ART: u32 = 48;

#[derive(Default)]
pub struct Pictures {
    /// Whether they keep their pixels, rather than being thumbnails.
    are_whole: bool,
    textures: HashMap<String, (Arc<RgbaImage>, TextureHandle)>,
    /// The shapes of those that are whole, in white.
    silhouettes: HashMap<String, TextureHandle>,
    /// The SVGs that are being drawn in full, to take the place of their small pictures.
    drawings: HashMap<String, Receiver<ColorImage>>,
    /// The paths that have been asked for since [`Self::follow`].
    wanted: Vec<String>,
}

impl Pictures {
    /// Ones to be looked at closely.
    pub fn whole() -> Self {
        Self { are_whole: true, ..Self::default() }
    }

    /// Starts decoding those that are on show, and lets the others go.
    pub fn follow(&mut self, project: &mut Project) {
        let wanted = std::mem::take(&mut self.wanted);
        self.textures.retain(|path, _| wanted.contains(path));
        self.silhouettes.retain(|path, _| wanted.contains(path));
        self.drawings.retain(|path, _| wanted.contains(path));
        wanted.iter().for_each(|path| _ = project.image(path));
    }

    /// A file's picture, if it is one and is ready.
    pub fn of(&mut self, context: &Context, workspace: &Workspace, path: &str) -> Option<SizedTexture> {
        self.wanted.push((FileKind::of(path) == FileKind::Image).then(|| path.to_owned())?);
        let image = workspace.project.loaded_image(path)?;
        if self.textures.get(path).is_none_or(|(known, _)| !Arc::ptr_eq(known, &image)) {
            let options = if self.are_whole || image.width().max(image.height()) <= PIXEL_ART {
                TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR }
            } else {
                TextureOptions::LINEAR
            };
            let side = if self.are_whole { WHOLE_SIDE } else { THUMBNAIL_SIDE };
            let picture = reduced(&image, side);
            self.keep_silhouette(context, path, &picture, options);
            let texture = context.load_texture(path, picture, options);
            self.textures.insert(path.into(), (image, texture));
            let look = workspace.project.loaded_look(path).filter(|_| self.are_whole);
            self.drawings
                .extend(look.and_then(|look| draw_in_full(&look, context)).map(|drawing| (path.into(), drawing)));
        }
        if let Some(drawing) = self.drawings.get(path).and_then(|drawing| drawing.try_recv().ok()) {
            self.keep_silhouette(context, path, &drawing, TextureOptions::LINEAR);
            self.textures.get_mut(path)?.1.set(drawing, TextureOptions::LINEAR);
        }
        Some(SizedTexture::from_handle(&self.textures[path].1))
    }

    /// The shape of a whole picture, in white.
    pub fn silhouette_of(&mut self, context: &Context, workspace: &Workspace, path: &str) -> Option<SizedTexture> {
        self.of(context, workspace, path).and(self.silhouettes.get(path).map(SizedTexture::from_handle))
    }

    fn keep_silhouette(&mut self, context: &Context, path: &str, picture: &ColorImage, options: TextureOptions) {
        if self.are_whole {
            self.silhouettes.insert(path.into(), context.load_texture(path, silhouette(picture), options));
        }
    }
}

/// A picture's shape, in white.
pub fn silhouette(picture: &ColorImage) -> ColorImage {
    ColorImage::new(picture.size, picture.pixels.iter().map(|pixel| Color32::from_white_alpha(pixel.a())).collect())
}

/// Starts drawing an SVG at twice its own size, or as near that as a texture takes.
fn draw_in_full(look: &Look, context: &Context) -> Option<Receiver<ColorImage>> {
    let (Look::Drawing { tree, largest_side, .. }, size) = (look, glam::Vec2::from(look.size()?)) else { return None };
    let size =
        (size * ((WHOLE_SIDE as f32).min(*largest_side as f32) / size.max_element()).min(2.0)).round().as_uvec2();
    let ((sender, receiver), tree, context) = (channel(), Arc::clone(tree), context.clone());
    std::thread::spawn(move || {
        if beatwright_render::drawn(&tree, size).is_some_and(|drawing| sender.send(drawing).is_ok()) {
            context.request_repaint();
        }
    });
    Some(receiver)
}

/// By picking pixels rather than averaging them, so that it takes no longer for a large picture.
fn reduced(image: &RgbaImage, longest_side: u32) -> ColorImage {
    let stride = image.width().max(image.height()).div_ceil(longest_side).max(1);
    let (width, height) = (image.width().div_ceil(stride), image.height().div_ceil(stride));
    let small = RgbaImage::from_fn(width, height, |x, y| *image.get_pixel(x * stride, y * stride));
    ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &small)
}
