//! Painting a game with egui.

use std::collections::HashMap;
use std::time::Duration;

use beatwright_platform::disk::Threads;
use beatwright_platform::shaders::{Refused, Shaders};
use beatwright_play::asset;
use beatwright_plugin::{BACKGROUND, Color, DrawItem, DrawList, Vec2};
use beatwright_project::{Jobs, Project};
use beatwright_render::{ATLAS, Batch, Renderer, View};
use eframe::egui::{self, Color32, Context, Rect, TextureHandle, TextureId, TextureOptions, Ui};

/// The part of a window that shows a game.
pub struct Screen {
    view: View,
    background: Color32,
    renderer: Renderer,
    shaders: Shaders,
    /// The side of the largest texture that the renderer was made for, once the window has said.
    largest_texture: usize,
    /// The window's copy of each of the renderer's textures.
    textures: HashMap<TextureId, TextureHandle>,
    /// The last frame's shapes. A preview or a paused game shows the same ones frame after frame.
    painted: Option<(Painted, Vec<egui::Shape>)>,
}

/// Everything that a frame's shapes depend on.
#[derive(PartialEq)]
struct Painted {
    list: DrawList,
    rect: Rect,
    pixels_per_point: f32,
    project_revision: u64,
}

fn opaque(Color([red, green, blue, _]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            view: View::new(Rect::from_min_size(Default::default(), [16.0, 9.0].into())),
            background: opaque(BACKGROUND),
            renderer: Renderer::new(0, None),
            shaders: Shaders::default(),
            largest_texture: 0,
            textures: HashMap::new(),
            painted: None,
        }
    }
}

impl Screen {
    /// Where the game was last painted.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Paints a frame over `rect`.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, list: &DrawList, project: &Project) {
        let largest_texture = ui.input(|input| input.max_texture_side);
        if self.largest_texture != largest_texture {
            let renderer = Renderer::new(largest_texture, Some(|job| Threads.spawn(Box::new(|| job.run()))));
            *self = Self { renderer, largest_texture, ..Self::default() };
        }
        for Refused { source, problem } in self.shaders.take_refused() {
            project.find_fault(source, problem);
            ui.ctx().request_repaint();
        }
        self.view = View::new(rect);
        let pixels_per_point = ui.pixels_per_point();
        let painted = Painted { list: list.clone(), rect, pixels_per_point, project_revision: project.revision() };
        let shapes = match self.painted.take() {
            Some((before, shapes)) if before == painted && self.renderer.is_settled() => shapes,
            _ => {
                let batches =
                    self.renderer.batches(list, &self.view, pixels_per_point, &mut |path| asset(project, path));
                self.follow_atlas(ui.ctx());
                // The driver compiles a shader as it paints, and a later frame tells of its faults.
                if batches.iter().any(|batch| batch.shaded.is_some()) {
                    ui.ctx().request_repaint();
                }
                batches.into_iter().filter_map(|batch| self.uploaded(batch, ui.ctx())).collect()
            }
        };
        if !self.renderer.is_settled() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        let (painter, background) = (ui.painter_at(rect), opaque(list.background.unwrap_or(BACKGROUND)));
        // A game that fills its window has been cleared to the last frame's colour already.
        if std::mem::replace(&mut self.background, background) != background || rect != ui.ctx().viewport_rect() {
            painter.rect_filled(rect, 0.0, background);
        }
        painter.extend(self.painted.insert((painted, shapes)).1.iter().cloned());
    }

    /// The width and height of a text item's lines, in its own units, as this screen paints them.
    pub fn text_size(&mut self, list: &DrawList, item: &DrawItem, project: &Project) -> Vec2 {
        self.renderer.text_size(list, item, &mut |path| asset(project, path))
    }

    pub(crate) fn background(&self) -> Color32 {
        self.background
    }

    fn follow_atlas(&mut self, context: &Context) {
        self.textures.retain(|id, _| *id == ATLAS || self.renderer.texture(*id).is_some());
        let Some(change) = self.renderer.take_atlas_change() else { return };
        match (change.pos, self.textures.get_mut(&ATLAS)) {
            (Some(corner), Some(atlas)) => atlas.set_partial(corner, change.image, change.options),
            _ => drop(self.textures.insert(ATLAS, context.load_texture("letters", change.image, change.options))),
        }
    }

    /// A batch with the window's name for its texture.
    fn uploaded(&mut self, Batch { mut mesh, shaded }: Batch, context: &Context) -> Option<egui::Shape> {
        if !self.textures.contains_key(&mesh.texture_id) {
            let texture = self.renderer.texture(mesh.texture_id)?;
            let options = if texture.pixelated { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
            self.textures.insert(texture.id, context.load_texture("picture", texture.image.clone(), options));
        }
        mesh.texture_id = self.textures[&mesh.texture_id].id();
        Some(match shaded {
            Some(shaded) => self.shaders.shape(*shaded, mesh.texture_id, self.view.screen()),
            None => mesh.into(),
        })
    }
}
