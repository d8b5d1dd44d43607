//! A draw list as epaint's shapes.

use std::sync::Arc;

use beatwright_plugin::{DrawList, Shape};
use epaint::{Color32, FontId, FontsView, Mesh, TextureId};

use crate::View;
use crate::figure::Figure;
use crate::placement::Placement;
use crate::text::text_shape;

/// The shapes that show a finished list, from back to front. Paint them clipped to the view's screen.
///
/// `fonts` must have the families of [`font_definitions`](crate::font_definitions). `textures` is asked for each image
/// on the screen by its path, and gives `None` for one that is not ready. Inside egui's `fonts_mut` the context is
/// locked, so `textures` must not use it.
///
/// An item is left out if its shape is unknown, its size is not above 0, or its size or transform is not finite.
pub fn shapes(
    list: &DrawList,
    view: &View,
    fonts: &mut FontsView<'_>,
    textures: &mut dyn FnMut(&str) -> Option<TextureId>,
) -> Vec<epaint::Shape> {
    // The fonts know the display's scale, but tell it only through what they lay out.
    let pixels_per_point = fonts.layout_no_wrap(String::new(), FontId::default(), Color32::WHITE).pixels_per_point;
    let mut batches = Batches::default();
    for item in &list.items {
        let Some(placement) = Placement::new(view, item.transform, pixels_per_point) else { continue };
        match item.shape {
            Shape::RECTANGLE | Shape::ELLIPSE => {
                if let Some(figure) = Figure::new(item, placement) {
                    figure.add_to(batches.mesh_with(TextureId::default()));
                }
            }
            Shape::IMAGE => {
                if let Some(figure) = Figure::new(item, placement)
                    && let Some(texture) = textures(list.text_of(item))
                {
                    figure.add_to(batches.mesh_with(texture));
                }
            }
            Shape::TEXT | Shape::BOLD_TEXT => {
                if let Some(text) = text_shape(item, list.text_of(item), placement, fonts) {
                    batches.close_mesh();
                    batches.shapes.push(text.into());
                }
            }
            _ => {}
        }
    }
    batches.close_mesh();
    batches.shapes
}

/// Gathers neighbouring figures of one texture in one mesh.
#[derive(Default)]
struct Batches {
    shapes: Vec<epaint::Shape>,
    open: Mesh,
}

impl Batches {
    fn mesh_with(&mut self, texture: TextureId) -> &mut Mesh {
        if self.open.texture_id != texture {
            self.close_mesh();
            self.open.texture_id = texture;
        }
        &mut self.open
    }

    fn close_mesh(&mut self) {
        if !self.open.is_empty() {
            self.shapes.push(epaint::Shape::Mesh(Arc::new(std::mem::take(&mut self.open))));
        }
    }
}
