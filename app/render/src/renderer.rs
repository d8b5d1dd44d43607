//! A draw list as meshes.

use std::sync::Arc;

use beatwright_plugin::{DrawItem, DrawList, Shape, Vec2};
use epaint::{ColorImage, ImageDelta, Mesh, TextureId};
use image::RgbaImage;
use resvg::usvg::Tree;

use crate::drawing::Spawn;
use crate::figure::Figure;
use crate::glyphs::Glyphs;
use crate::pictures::Pictures;
use crate::placement::Placement;
use crate::text::Lettering;
use crate::{Shaded, Texture, View};

/// The texture of letters and of plain figures.
pub const ATLAS: TextureId = TextureId::Managed(0);

/// A file that a list names. Another `Arc` for the same path is a new version of it.
#[derive(Clone)]
pub enum Asset {
    /// A raster image.
    Pixels(Arc<RgbaImage>),
    /// An SVG, and the most pixels a side that it can be drawn at in reasonable time and memory.
    Drawing(Arc<Tree>, u32),
    /// The bytes of a font that is known to be readable.
    Font(Arc<Vec<u8>>),
    /// The text of a shader.
    Shader(Arc<String>),
}

/// Neighbouring items of one texture.
pub struct Batch {
    /// Their triangles.
    pub mesh: Mesh,
    /// If it is one image with a shader, what paints it in place of the mesh where there is a graphics driver.
    pub shaded: Option<Box<Shaded>>,
}

/// Turns finished lists into meshes, and keeps the textures that those use.
pub struct Renderer {
    glyphs: Glyphs,
    pictures: Pictures,
}

impl Renderer {
    /// For a graphics driver that takes textures of so many pixels a side. Large SVGs are drawn by jobs that go to
    /// `spawn`, and a coarser picture shows meanwhile. Without it, they are drawn within the frame.
    pub fn new(largest_texture: usize, spawn: Option<Spawn>) -> Self {
        Self { glyphs: Glyphs::new(largest_texture), pictures: Pictures::new(largest_texture, spawn) }
    }

    /// The batches that show a list, from back to front, in points. Paint them clipped to the view's screen.
    ///
    /// `assets` is asked for each image, font and shader on the screen by its path, and gives `None` for one that is not ready.
    /// An item is left out if its shape is unknown, its size is not above 0, or its size or transform is not finite.
    pub fn batches(
        &mut self,
        list: &DrawList,
        view: &View,
        pixels_per_point: f32,
        assets: &mut dyn FnMut(&str) -> Option<Asset>,
    ) -> Vec<Batch> {
        self.glyphs.begin_frame();
        self.pictures.begin_frame();
        let mut batches = Vec::new();
        for item in &list.items {
            let Some(placement) = Placement::new(view, item.transform, pixels_per_point) else { continue };
            match item.shape {
                Shape::RECTANGLE | Shape::ELLIPSE | Shape::POLYGON => {
                    if let Some(figure) = Figure::new(item, placement) {
                        figure.add_to(mesh_with(&mut batches, ATLAS));
                    }
                }
                Shape::IMAGE => {
                    let path = list.text_of(item);
                    if let Some(figure) = Figure::new(item, placement)
                        && let Some(asset) = assets(path)
                        && let Some(texture) = self.pictures.texture(path, &asset, figure.image_pixels(), item)
                    {
                        let (shader, size) = (list.shader_of(item), texture.image.size);
                        let mesh = match (!shader.is_empty()).then(|| assets(shader)).flatten() {
                            Some(Asset::Shader(source)) => {
                                let shaded = Some(Box::new(figure.shaded(shader, source, list.extra_of(item), size)));
                                &mut batches.push_mut(Batch { mesh: Mesh::with_texture(texture.id), shaded }).mesh
                            }
                            _ => mesh_with(&mut batches, texture.id),
                        };
                        figure.showing(size).add_to(mesh);
                    }
                }
                Shape::TEXT => {
                    if let Some(lettering) = Lettering::new(item, list.text_of(item), placement) {
                        let font = font(list.font_of(item), assets);
                        lettering.add_to(mesh_with(&mut batches, ATLAS), font, &mut self.glyphs);
                    }
                }
                _ => {}
            }
        }
        // Only now, since the atlas may have grown during the frame.
        let size = epaint::Vec2::from(self.atlas().size.map(|side| side as f32));
        for mesh in batches.iter_mut().map(|batch| &mut batch.mesh).filter(|mesh| mesh.texture_id == ATLAS) {
            mesh.vertices.iter_mut().for_each(|vertex| vertex.uv = (vertex.uv.to_vec2() / size).to_pos2());
        }
        batches.retain(|batch| !batch.mesh.is_empty());
        batches
    }

    /// The width and height of a text item's lines, in its own units, with its font and its wrapping.
    pub fn text_size(
        &mut self,
        list: &DrawList,
        item: &DrawItem,
        assets: &mut dyn FnMut(&str) -> Option<Asset>,
    ) -> Vec2 {
        crate::text::size(item, list.text_of(item), font(list.font_of(item), assets), &mut self.glyphs).into()
    }

    /// Whether the same list would come out the same again. If not, a drawing is still to be made at its exact size.
    pub fn is_settled(&self) -> bool {
        self.pictures.is_settled()
    }

    /// What has changed in the [`ATLAS`] since the last call.
    pub fn take_atlas_change(&mut self) -> Option<ImageDelta> {
        self.glyphs.atlas.take_delta()
    }

    /// Any other texture that a mesh names. It never changes, and is `None` once it has been dropped.
    pub fn texture(&self, id: TextureId) -> Option<&Texture> {
        self.pictures.by_id(id)
    }

    pub(crate) fn atlas(&self) -> &ColorImage {
        self.glyphs.atlas.image()
    }
}

/// `None` is the built-in font.
fn font<'a>(path: &'a str, assets: &mut dyn FnMut(&str) -> Option<Asset>) -> Option<(&'a str, Arc<Vec<u8>>)> {
    if let Asset::Font(bytes) = (!path.is_empty()).then(|| assets(path))?? { Some((path, bytes)) } else { None }
}

fn mesh_with(batches: &mut Vec<Batch>, texture: TextureId) -> &mut Mesh {
    let open = batches.pop_if(|batch| batch.mesh.texture_id == texture && batch.shaded.is_none());
    &mut batches.push_mut(open.unwrap_or_else(|| Batch { mesh: Mesh::with_texture(texture), shaded: None })).mesh
}
