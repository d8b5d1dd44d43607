//! Painting a game with WebGL.

use std::collections::{HashMap, HashSet};

use beatwright_play::asset;
use beatwright_play::shaders::{PLAIN, problem_in, stages};
use beatwright_plugin::{BACKGROUND, Color, DrawList};
use beatwright_project::Project;
use beatwright_render::{ATLAS, Batch, Renderer, Shaded, View};
use epaint::{ColorImage, ImageData, TextureId};

use super::errands;
use super::page::{self, Span, span, text};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn make_texture(texture: u32, width: usize, height: usize, is_pixelated: bool, pixels: &Span);
    safe fn patch_texture(texture: u32, left: usize, top: usize, width: usize, height: usize, pixels: &Span);
    safe fn free_texture(texture: u32);
    /// Gives the program's number, or 0 and passes the driver's log.
    safe fn compile_program(vertex: &Span, fragment: &Span) -> u32;
    safe fn begin_frame(red: u8, green: u8, blue: u8, width: f32, height: f32);
    safe fn paint_mesh(texture: u32, vertices: &Span, indices: &Span);
    /// Sets a uniform of floats, each of which has `size` of them.
    safe fn set_uniform(program: u32, name: &Span, size: u32, values: &Span);
    /// With the program whose uniforms were last set.
    safe fn paint_shaded(texture: u32);
}

/// The canvas, with what its context has been given.
pub struct Screen {
    renderer: Renderer,
    uploaded: HashSet<TextureId>,
    /// By their shaders' paths.
    programs: HashMap<String, u32>,
}

fn number(texture: TextureId) -> u32 {
    if let TextureId::User(number) = texture { number as u32 } else { 0 }
}

fn upload(texture: TextureId, image: &ColorImage, is_pixelated: bool) {
    make_texture(number(texture), image.width(), image.height(), is_pixelated, &span(&image.pixels));
}

fn compile(effect: &str) -> Result<u32, String> {
    let [vertex, fragment] = stages("#version 300 es\n", effect);
    Some(compile_program(&text(&vertex), &text(&fragment))).filter(|&program| program > 0).ok_or_else(page::take_text)
}

impl Screen {
    pub fn new(largest_texture: usize) -> Self {
        let renderer = Renderer::new(largest_texture, Some(errands::queue_drawing));
        Self { renderer, uploaded: HashSet::new(), programs: HashMap::new() }
    }

    pub fn paint(&mut self, list: &DrawList, view: &View, pixels_per_point: f32, project: &Project) {
        let batches = self.renderer.batches(list, view, pixels_per_point, &mut |path| asset(project, path));
        errands::send_drawings(project);
        self.follow_textures();
        let Color([red, green, blue, _]) = list.background.unwrap_or(BACKGROUND);
        begin_frame(red, green, blue, view.screen().width(), view.screen().height());
        for Batch { mesh, shaded } in batches {
            if let Some(texture) = self.renderer.texture(mesh.texture_id)
                && self.uploaded.insert(texture.id)
            {
                upload(texture.id, &texture.image, texture.pixelated);
            }
            match shaded {
                Some(shaded) => self.paint_shaded(&shaded, mesh.texture_id, view, project),
                None => paint_mesh(number(mesh.texture_id), &span(&mesh.vertices), &span(&mesh.indices)),
            }
        }
    }

    fn follow_textures(&mut self) {
        let dropped = self.uploaded.extract_if(|&texture| self.renderer.texture(texture).is_none());
        dropped.for_each(|texture| free_texture(number(texture)));
        let Some(change) = self.renderer.take_atlas_change() else { return };
        let ImageData::Color(image) = &change.image;
        match change.pos {
            Some([left, top]) => {
                patch_texture(number(ATLAS), left, top, image.width(), image.height(), &span(&image.pixels));
            }
            None => upload(ATLAS, image, false),
        }
    }

    fn paint_shaded(&mut self, shaded: &Shaded, texture: TextureId, view: &View, project: &Project) {
        let program = *self.programs.entry(shaded.path.clone()).or_insert_with(|| {
            let refuse = |log: String| project.find_fault(shaded.source.clone(), problem_in(&shaded.path, &log));
            compile(&shaded.source).map_err(refuse).or_else(|()| compile(PLAIN)).unwrap_or(0)
        });
        for (name, size, values) in beatwright_play::shaders::uniforms(shaded, view.screen().size()) {
            set_uniform(program, &text(name), size, &span(&values));
        }
        paint_shaded(number(texture));
    }
}
