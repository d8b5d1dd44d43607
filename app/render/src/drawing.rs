//! When an SVG is drawn again, and at what size.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use epaint::ColorImage;
use glam::{UVec2, Vec2};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

/// A drawing that is shown larger is enlarged from this many pixels.
const LARGEST_SIDE: f32 = 4096.0;
/// A picture of up to this many pixels is drawn within the frame. A larger one would hold the frame up.
const QUICK_PIXELS: f32 = 100_000.0;
/// Nor is more than this share of a drawing's own largest picture, which takes seconds.
const QUICK_SHARE: f32 = 1.0 / 64.0;
/// A picture serves for sizes between these shares of its own, so that a pulse or a zoom needs few.
const SERVES: [f32; 2] = [0.7, 1.15];
/// An exact one is made once a size has lasted this many frames, unless there are many already.
const FRAMES_TO_SETTLE: u32 = 10;
const MOST_EXACT_SIZES: usize = 16;

/// Has a job done away from the frame.
pub type Spawn = fn(DrawingJob);

/// A picture that is wanted of an SVG. Dropping it says that there can be none.
pub struct DrawingJob {
    /// The SVG.
    pub tree: Arc<Tree>,
    /// The picture's width and height.
    pub size: UVec2,
    result: Arc<OnceLock<Option<ColorImage>>>,
}

impl DrawingJob {
    /// Draws it here and now.
    pub fn run(self) {
        let picture = drawn(&self.tree, self.size);
        self.finish(picture);
    }

    /// Hands in the picture, which has been drawn elsewhere.
    pub fn finish(self, picture: Option<ColorImage>) {
        self.result.get_or_init(|| picture);
    }
}

/// What there is still to do for one SVG.
#[derive(Default)]
pub struct Redrawing {
    /// For each size that another picture serves for: the last frame that showed it, and how many in a row have.
    streaks: HashMap<UVec2, (u64, u32)>,
    job: Option<Arc<OnceLock<Option<ColorImage>>>>,
    has_failed: bool,
}

impl Redrawing {
    /// Gives the picture that a job has finished, if any.
    pub fn begin_frame(&mut self, frame: u64) -> Option<ColorImage> {
        self.streaks.retain(|_, (last, _)| *last + 1 == frame);
        let job = self.job.take_if(|job| Arc::strong_count(job) == 1)?;
        let picture = Arc::into_inner(job)?.into_inner().flatten();
        self.has_failed = picture.is_none();
        picture
    }

    pub fn is_settled(&self) -> bool {
        self.streaks.is_empty() && self.job.is_none()
    }

    /// The size of the picture to show now: one of those `made`, or one that the caller is to draw at once. Without
    /// `spawn` there is only this frame, so that is always the exact size.
    pub fn size_to_show(
        &mut self,
        (tree, largest_side): (&Arc<Tree>, u32),
        shown: Vec2,
        made: impl ExactSizeIterator<Item = UVec2>,
        frame: u64,
        spawn: Option<Spawn>,
    ) -> UVec2 {
        let largest_side = largest_side as f32;
        let whole = |size: Vec2| size.round().clamp(Vec2::ONE, Vec2::splat(LARGEST_SIDE.min(largest_side))).as_uvec2();
        let (exact, has_many) = (whole(shown), made.len() >= MOST_EXACT_SIZES);
        let serves = |size: &UVec2| {
            let share = exact.as_vec2() / size.as_vec2();
            share.min_element() >= SERVES[0] && share.max_element() <= SERVES[1]
        };
        let nearest = made.min_by_key(|size| (!serves(size), size.manhattan_distance(exact)));
        match nearest {
            Some(nearest) if nearest == exact || self.has_failed || has_many && serves(&nearest) => return nearest,
            Some(nearest) if serves(&nearest) && spawn.is_some() && !self.has_lasted(exact, frame) => return nearest,
            _ => {}
        }
        let quick_pixels = QUICK_PIXELS.min(largest_side * largest_side * QUICK_SHARE);
        let too_large_by = (exact.as_vec2().element_product() / quick_pixels).sqrt();
        let Some(spawn) = spawn.filter(|_| too_large_by > 1.0) else { return exact };
        if self.job.is_none() {
            let (tree, result) = (Arc::clone(tree), Arc::clone(self.job.insert(Arc::default())));
            spawn(DrawingJob { tree, size: exact, result });
        }
        nearest.unwrap_or_else(|| whole(exact.as_vec2() / too_large_by))
    }

    fn has_lasted(&mut self, size: UVec2, frame: u64) -> bool {
        let (last, streak) = self.streaks.entry(size).or_default();
        *streak += u32::from(std::mem::replace(last, frame) != frame);
        *streak >= FRAMES_TO_SETTLE
    }
}

/// A picture of an SVG, stretched to a size.
pub fn drawn(tree: &Tree, size: UVec2) -> Option<ColorImage> {
    drawn_part(tree, [Vec2::ZERO, Vec2::ONE], size)
}

/// The same of the part between two corners, which go from 0 at the top left to 1 at the bottom right.
pub fn drawn_part(tree: &Tree, [start, end]: [Vec2; 2], size: UVec2) -> Option<ColorImage> {
    let mut pixmap = Pixmap::new(size.x, size.y)?;
    let whole = size.as_vec2() / (end - start);
    let (scale, shift) = (whole / Vec2::new(tree.size().width(), tree.size().height()), -start * whole);
    let transform = Transform::from_scale(scale.x, scale.y).post_translate(shift.x, shift.y);
    // It meets whatever users have, and one drawing that it fails on must not end the editor.
    let render = || resvg::render(tree, transform, &mut pixmap.as_mut());
    catch_unwind(AssertUnwindSafe(render)).ok()?;
    Some(ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], pixmap.data()))
}
