//! An image that a project's own shader paints.

use std::sync::Arc;

use epaint::{Color32, Pos2};
use glam::Vec2;

/// All that a graphics card needs to paint one.
#[derive(Clone)]
pub struct Shaded {
    /// The shader's file.
    pub path: String,
    /// Its text. Another `Arc` is a new version.
    pub source: Arc<String>,
    /// The image's top left, top right, bottom left and bottom right corners on the screen.
    pub corners: [Pos2; 4],
    /// The points of the texture at the first and the last of those.
    pub region: [Vec2; 2],
    /// The share of the image that one of the texture's pixels takes.
    pub pixel: Vec2,
    /// What the shader's colour is multiplied by, premultiplied.
    pub tint: Color32,
    /// The shader's `values`.
    pub values: [f32; 4],
    /// The shader's `time`.
    pub time: f32,
}
