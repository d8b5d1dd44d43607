//! Flashes, outlines and shaders for images.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::{Availability, Canvas, Color, Context, DrawExtra, DrawItem, Severity, Transform, vec2};

/// The ending of a shader's file.
pub const SHADER_EXTENSION: &str = "frag";

/// What is done to an image beyond its tint. The default does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageEffects<'a> {
    /// It is mixed towards this colour, as far as the colour is opaque.
    pub flash: Color,
    /// The colour of a line around what is not clear in it.
    pub outline: Color,
    /// How thick that line is, in the entity's units.
    pub outline_width: f32,
    /// The path of a shader that [`Context::load_shader`] has loaded.
    pub shader: &'a str,
    /// The shader's `values`.
    pub values: [f32; 4],
    /// The shader's `time`.
    pub time: f32,
}

impl Default for ImageEffects<'_> {
    fn default() -> Self {
        let clear = Color([0; 4]);
        Self { flash: clear, outline: clear, outline_width: 0.0, shader: "", values: [0.0; 4], time: 0.0 }
    }
}

impl Context<'_> {
    /// Loads the shader that a setting names, if any, and reports it if it is missing.
    pub fn load_shader(&self, setting: &str, path: &str) {
        if !path.is_empty() && self.file(path).availability == Availability::MISSING {
            self.report(Severity::ERROR, setting, &format!("{path} is not in the project"));
        }
    }
}

impl Canvas<'_> {
    /// Draws an image as `image` describes it, which [`DrawItem::new`] has made, with effects.
    pub fn image_with(&mut self, path: &str, image: DrawItem, effects: &ImageEffects<'_>) {
        let silhouette = |Color([red, green, blue, alpha]): Color| {
            let alpha = u16::from(alpha) * u16::from(image.color.0[3]) / 255;
            (alpha > 0).then_some(DrawItem { silhouette: true, color: Color([red, green, blue, alpha as u8]), ..image })
        };
        if let Some(copy) = silhouette(effects.outline).filter(|_| effects.outline_width > 0.0) {
            // Pixel art keeps its square corners.
            let slant = if image.pixelated { 1.0 } else { FRAC_1_SQRT_2 };
            for (x, y) in [(1.0, 0.0), (slant, slant), (0.0, 1.0), (-slant, slant)] {
                for reach in [effects.outline_width, -effects.outline_width] {
                    let transform = Transform::moving(vec2(x * reach, y * reach)) * image.transform;
                    self.add(DrawItem { transform, ..copy }, path);
                }
            }
        }
        let mut extra = 0;
        if !effects.shader.is_empty() {
            let (shader, shader_values, shader_time) =
                (self.list.add_text(effects.shader), effects.values, effects.time);
            extra = self.list.add_extra(DrawExtra { shader, shader_values, shader_time, ..DrawExtra::default() });
        }
        self.add(image, path).extra = extra;
        if let Some(copy) = silhouette(effects.flash) {
            self.add(copy, path);
        }
    }
}
