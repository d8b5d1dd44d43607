//! Painting a game with egui.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::{Color, DrawList, Shape};
use beatwright_project::Project;
use beatwright_render::View;
use eframe::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;

/// What shows where a game draws nothing.
pub const BACKGROUND: Color = Color::hex(0x090a12);

/// The part of a window that shows a game.
pub struct Screen {
    view: View,
    textures: HashMap<String, (Arc<RgbaImage>, TextureHandle)>,
    /// The last frame's shapes. A preview or a paused game shows the same ones frame after frame.
    painted: Option<(Painted, Vec<egui::Shape>)>,
}

/// Everything that a frame's shapes depend on, apart from the textures.
#[derive(PartialEq)]
struct Painted {
    list: DrawList,
    rect: Rect,
    pixels_per_point: f32,
    /// Changes when the font atlas is started afresh, which moves every glyph.
    atlas_fill: f32,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            view: View::new(Rect::from_min_size(Default::default(), [16.0, 9.0].into())),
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
        self.view = View::new(rect);
        for path in list.items.iter().filter(|item| item.shape == Shape::IMAGE).map(|item| list.text_of(item)) {
            let is_new =
                |image: &Arc<_>| self.textures.get(path).is_none_or(|(uploaded, _)| !Arc::ptr_eq(uploaded, image));
            if let Some(image) = project.loaded_image(path).filter(is_new) {
                let pixels =
                    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image);
                self.textures.insert(path.into(), (image, ui.ctx().load_texture(path, pixels, TextureOptions::LINEAR)));
                self.painted = None;
            }
        }
        let mut texture_of = |path: &str| self.textures.get(path).map(|(_, texture)| texture.id());
        let atlas_fill = ui.fonts_mut(|fonts| fonts.font_atlas_fill_ratio());
        let painted = Painted { list: list.clone(), rect, pixels_per_point: ui.pixels_per_point(), atlas_fill };
        let shapes = match self.painted.take() {
            Some((before, shapes)) if before == painted => shapes,
            _ => ui.fonts_mut(|fonts| beatwright_render::shapes(list, &self.view, fonts, &mut texture_of)),
        };
        let painter = ui.painter_at(rect);
        // A game that fills its window has been cleared to this colour already.
        if rect != ui.ctx().viewport_rect() {
            painter.rect_filled(rect, 0.0, Self::background());
        }
        painter.extend(self.painted.insert((painted, shapes)).1.iter().cloned());
    }

    pub(crate) fn background() -> Color32 {
        let [red, green, blue, _] = BACKGROUND.0;
        Color32::from_rgb(red, green, blue)
    }
}
