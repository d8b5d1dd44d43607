//! Parts of SVGs that are shown too large for the texture of the whole, such as one cell of a sheet in a preview.

use std::sync::{Arc, Weak};

use beatwright_project::{Look, Promise};
use eframe::egui::{ColorImage, Context, Rect, TextureHandle, TextureId, TextureOptions, Vec2, pos2};

use crate::background::on_thread;
use crate::panels::assets::silhouette;

/// Every graphics card takes a texture of this side.
const LONGEST_SIDE: f32 = 2048.0;
/// Enough for a long animation that fills a panel. Past it, no more are drawn until some have been dropped.
const MOST_PIXELS: usize = 24_000_000;
/// Longer than a slow animation takes to come round.
const FRAMES_KEPT: u32 = 600;
/// A texture may be enlarged by this much before it looks soft.
const TOLERANCE: f32 = 1.15;

/// A part of an image, as it is shown.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// From 0 to 1. A mirrored part has its corners swapped.
    pub region: Rect,
    pub pixels: Vec2,
    pub is_silhouette: bool,
}

struct CloseUp {
    look: Weak<Look>,
    /// With its corners in order, and the size that it is drawn at.
    part: Wanted,
    drawing: Option<Promise<Option<ColorImage>>>,
    texture: Option<TextureHandle>,
    frames_unused: u32,
}

#[derive(Default)]
pub struct CloseUps(Vec<CloseUp>);

impl CloseUps {
    pub fn begin_frame(&mut self) {
        self.0.iter_mut().for_each(|kept| kept.frames_unused += 1);
        self.0.retain(|kept| kept.frames_unused < FRAMES_KEPT && kept.look.strong_count() > 0);
    }

    /// A texture that is sharper than the whole image's, which has `whole` pixels, and the region of it to show. There is
    /// none until it has been drawn, which is done in the background and one at a time.
    pub fn of(
        &mut self,
        context: &Context,
        look: &Arc<Look>,
        whole: Vec2,
        wanted: Wanted,
    ) -> Option<(TextureId, Rect)> {
        let Look::Drawing { tree, largest_side, .. } = &**look else { return None };
        let Wanted { region, pixels, is_silhouette } = wanted;
        let (part, pixels) =
            (Rect::from_two_pos(region.min, region.max), pixels / (pixels.max_elem() / LONGEST_SIDE).max(1.0));
        let pixels = pixels.min(part.size() * *largest_side as f32);
        let serves = |size: Vec2| (pixels / size).max_elem() <= TOLERANCE;
        if !part.is_positive() || serves(whole * part.size()) {
            return None;
        }
        self.take_drawn(context);
        let is_of_it = |kept: &CloseUp| {
            kept.look.as_ptr() == Arc::as_ptr(look)
                && (kept.part.region, kept.part.is_silhouette) == (part, is_silhouette)
        };
        // One that is shrunk to under half would shimmer.
        let fits =
            |kept: &CloseUp| is_of_it(kept) && serves(kept.part.pixels) && kept.part.pixels.x <= 2.0 * pixels.x.ceil();
        if let Some(kept) = self.0.iter_mut().find(|kept| fits(kept)) {
            kept.frames_unused = 0;
            let start = pos2(f32::from(region.min.x > region.max.x), f32::from(region.min.y > region.max.y));
            return Some((kept.texture.as_ref()?.id(), Rect { min: start, max: pos2(1.0 - start.x, 1.0 - start.y) }));
        }
        self.0.retain(|kept| !is_of_it(kept) || kept.frames_unused <= 1 || kept.drawing.is_some());
        let pixels_kept: f32 = self.0.iter().map(|kept| kept.part.pixels.x * kept.part.pixels.y).sum();
        if self.0.iter().all(|kept| kept.drawing.is_none()) && (pixels_kept as usize) < MOST_PIXELS {
            let (tree, part) = (Arc::clone(tree), Wanted { region: part, pixels: pixels.ceil(), is_silhouette });
            let drawing = on_thread(context, move || {
                let corners = [part.region.min, part.region.max].map(|corner| glam::vec2(corner.x, corner.y));
                let size = glam::vec2(part.pixels.x, part.pixels.y).as_uvec2();
                let picture = beatwright_render::drawn_part(&tree, corners, size)?;
                Some(if is_silhouette { silhouette(&picture) } else { picture })
            });
            self.0.push(CloseUp {
                look: Arc::downgrade(look),
                part,
                drawing: Some(drawing),
                texture: None,
                frames_unused: 0,
            });
        }
        None
    }

    fn take_drawn(&mut self, context: &Context) {
        for kept in &mut self.0 {
            if let Some(picture) = Promise::finish(&mut kept.drawing).flatten() {
                kept.texture = Some(context.load_texture("close-up", picture, TextureOptions::LINEAR));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use beatwright_project::{InlineJobs, MemoryFiles, Project};
    use eframe::egui::{Color32, ImageData, vec2};

    use super::*;

    /// Two cells. The second is red on its left and blue on its right.
    const SHEET: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">
        <rect x="10" width="5" height="10" fill="red"/><rect x="15" width="5" height="10" fill="blue"/></svg>"#;

    #[test]
    fn an_enlarged_cell_is_drawn_pixel_for_pixel_and_mirrored_by_its_corners() {
        let files = MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), ("Sheet.svg", SHEET)]);
        let mut project = Project::open(Arc::new(files), Arc::new(InlineJobs)).unwrap();
        _ = project.look("Sheet.svg");
        let (look, context) = (project.loaded_look("Sheet.svg").unwrap(), Context::default());
        let (mut close_ups, region) = (CloseUps::default(), Rect { min: pos2(1.0, 0.0), max: pos2(0.5, 1.0) });
        let mut shown_at = |side: f32| {
            let wanted = Wanted { region, pixels: Vec2::splat(side), is_silhouette: false };
            close_ups.of(&context, &look, vec2(40.0, 20.0), wanted);
            while close_ups.0.iter().any(|kept| kept.drawing.as_ref().is_some_and(Promise::is_pending)) {
                std::thread::yield_now();
            }
            close_ups.of(&context, &look, vec2(40.0, 20.0), wanted)
        };
        assert_eq!(shown_at(20.0), None);
        let (texture, corners) = shown_at(200.0).unwrap();
        assert_eq!((corners.min, corners.max), (pos2(1.0, 0.0), pos2(0.0, 1.0)));
        assert_eq!(shown_at(190.0), Some((texture, corners)));
        let mut made = context.tex_manager().write().take_delta();
        let ImageData::Color(picture) = made.set[&texture][0].image.clone();
        made.clear();
        assert_eq!((picture.size, picture[(99, 50)], picture[(100, 50)]), ([200, 200], Color32::RED, Color32::BLUE));
    }
}
