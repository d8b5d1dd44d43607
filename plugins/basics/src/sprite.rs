//! Sprite.

use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, Shape, Vec2, vec2};

/// Shows an image, or without one a plain shape.
#[derive(Component)]
#[component(stage = React)]
pub struct Sprite {
    /// A PNG, JPEG or WebP in the project. Empty draws a rectangle.
    #[setting(kind = Image)]
    image: String,
    /// Its width and height. An image keeps its proportions within them, unless Stretch is on.
    #[setting(default = vec2(1.0, 1.0))]
    size: Vec2,
    /// Stretches the image to the whole size.
    #[setting]
    stretch: bool,
    /// The rectangle's colour, or the image's tint.
    #[setting]
    color: Color,
    /// How round the rectangle's corners are. Half its size makes a circle.
    #[setting(min = 0)]
    corner_radius: f32,
    /// How widely the rectangle's edge fades, for a glow.
    #[setting(min = 0)]
    softness: f32,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
    /// The image's size in pixels, once it has loaded.
    #[cache]
    pixels: Option<Vec2>,
}

impl Behavior for Sprite {
    fn prepare(&mut self, game: &Context<'_>) {
        self.pixels = if self.image.is_empty() { None } else { game.load_image("image", &self.image) };
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        if self.image.is_empty() {
            canvas.rectangle(Vec2::default(), self.size, self.corner_radius, self.color).softness = self.softness;
        } else if let Some(pixels) = self.pixels {
            let scale = (self.size.x / pixels.x).min(self.size.y / pixels.y);
            let size = if self.stretch { self.size } else { vec2(pixels.x * scale, pixels.y * scale) };
            canvas.shape(Shape::IMAGE, Vec2::default(), size, self.color, &self.image);
        }
    }
}
