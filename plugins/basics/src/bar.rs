//! Bar.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, EntityId, Vec2, vec2};

/// Which way a bar grows.
#[derive(Choice, Clone, Copy, Default)]
pub enum Fills {
    /// From its left end.
    #[default]
    Right,
    /// From its right end.
    Left,
    /// From its bottom.
    Up,
    /// From its top.
    Down,
}

/// Shows a number as a bar that fills.
#[derive(Component)]
#[component(stage = React)]
pub struct Bar {
    /// The entity whose output it shows. Empty is its own.
    #[setting]
    track: EntityId,
    /// The output that it shows.
    #[setting(kind = Output)]
    output: String,
    /// The number at which it is empty.
    #[setting]
    empty_at: f64,
    /// The number at which it is full.
    #[setting(default = 1.0)]
    full_at: f64,
    /// Its width and height.
    #[setting(default = vec2(4.0, 0.2))]
    size: Vec2,
    /// Which way it grows.
    #[setting]
    fills: Fills,
    /// The colour of the filled part.
    #[setting]
    color: Color,
    /// The colour of the rest.
    #[setting(default = Color::WHITE.faded(0.12))]
    back_color: Color,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
}

impl Behavior for Bar {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Vec2 { x: width, y: height } = self.size;
        let radius = width.min(height) / 2.0;
        canvas.order = self.order;
        canvas.rectangle(Vec2::default(), self.size, radius, self.back_color);
        let number = canvas.output(self.track.or(canvas.entity()), &self.output).number().unwrap_or(self.empty_at);
        let share = (((number - self.empty_at) / (self.full_at - self.empty_at)) as f32).clamp(0.0, 1.0);
        let short = (1.0 - share) / 2.0;
        let (center, size) = match self.fills {
            Fills::Right => (vec2(-width * short, 0.0), vec2(width * share, height)),
            Fills::Left => (vec2(width * short, 0.0), vec2(width * share, height)),
            Fills::Up => (vec2(0.0, -height * short), vec2(width, height * share)),
            Fills::Down => (vec2(0.0, height * short), vec2(width, height * share)),
        };
        if share > 0.0 {
            canvas.rectangle(center, size, radius, self.color);
        }
    }
}
