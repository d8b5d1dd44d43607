//! Painting a game with egui.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::{Color, DrawList, Shape};
use beatwright_project::Project;
use beatwright_render::View;
use eframe::egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui};
use image::RgbaImage;

/// What shows where a game draws nothing.
pub const BACKGROUND: Color = Color::hex(0x090a12);

/// The part of a window that shows a game.
pub struct Screen {
    view: View,
    textures: HashMap<String, (Arc<RgbaImage>, TextureHandle)>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { view: View::new(Rect::from_min_size(Default::default(), [16.0, 9.0].into())), textures: HashMap::new() }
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
            }
        }
        let mut texture_of = |path: &str| self.textures.get(path).map(|(_, texture)| texture.id());
        let shapes = ui.fonts_mut(|fonts| beatwright_render::shapes(list, &self.view, fonts, &mut texture_of));
        let painter = ui.painter_at(rect);
        // A game that fills its window has been cleared to this colour already.
        if rect != ui.ctx().viewport_rect() {
            painter.rect_filled(rect, 0.0, Self::background());
        }
        painter.extend(shapes);
    }

    pub(crate) fn background() -> Color32 {
        let [red, green, blue, _] = BACKGROUND.0;
        Color32::from_rgb(red, green, blue)
    }
}
