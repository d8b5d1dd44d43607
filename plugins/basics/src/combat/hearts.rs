//! Hearts.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{
    Behavior, Canvas, Color, Component, Context, EntityId, Scope, Severity, Transform, Vec2, vec2,
};

use crate::lettering::Align;

const MOST_HEARTS: usize = 50;
const BURST_SECONDS: f32 = 0.4;

/// Shows a Health as a row of hearts.
#[derive(Component)]
#[component(stage = React)]
pub struct Hearts {
    /// The entity whose Health it shows. Empty is its own.
    #[setting]
    track: EntityId,
    /// How much health one heart stands for. One that is partly lost is drawn smaller.
    #[setting(default = 1.0, min = 0.001)]
    health_per_heart: f64,
    /// How wide each heart is.
    #[setting(default = 0.5, min = 0, max = 1000)]
    size: f32,
    /// The room between two hearts.
    #[setting(default = 0.12)]
    gap: f32,
    /// Which part of the row stands on the entity's position.
    #[setting]
    align: Align,
    /// The colour of a heart that is left.
    #[setting(default = Color::hex(0xff5c8a))]
    color: Color,
    /// The colour of a heart that is lost.
    #[setting(default = Color::hex(0x363a52))]
    lost_color: Color,
    /// An image in place of the heart's shape. For one that is lost, it is tinted with Lost Color.
    #[setting(kind = Image)]
    image: String,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// How many hearts were left in the last step.
    #[state]
    last_left: Option<f32>,
    /// How many hearts there were when its Health was last seen, since death may take that out of the game.
    #[state]
    last_count: f32,
    /// The heart that last changed, and when.
    #[state]
    changed: Option<(usize, GameTime)>,
    /// The image's size in pixels, once it has loaded.
    #[cache]
    pixels: Option<Vec2>,
}

impl Hearts {
    fn in_hearts(&self, output: &str, scope: &Scope<'_>) -> Option<f32> {
        Some((scope.output(self.track.or(scope.entity()), output).number()? / self.health_per_heart) as f32)
    }

    fn draw_heart(&self, canvas: &mut Canvas<'_>, center: Vec2, width: f32, color: Color, tint: Color) {
        if let Some(pixels) = self.pixels {
            canvas.image(center, vec2(width, width * pixels.y / pixels.x), tint, &self.image);
            return;
        }
        // A square on its corner, with a circle on each of its upper sides.
        let side = width / (1.0 + std::f32::consts::FRAC_1_SQRT_2);
        let (reach, middle) = (side * std::f32::consts::FRAC_1_SQRT_2 / 2.0, center.y - side * 0.07);
        canvas.rectangle(center, vec2(side, side), side * 0.1, color).transform =
            Transform::new(vec2(center.x, middle), 45.0, vec2(1.0, 1.0));
        for x in [center.x - reach, center.x + reach] {
            canvas.circle(vec2(x, middle + reach), side, color);
        }
    }
}

impl Behavior for Hearts {
    fn prepare(&mut self, game: &Context<'_>) {
        self.pixels = if self.image.is_empty() { None } else { game.load_image("image", &self.image) };
        if self.last_left.is_none() && self.in_hearts("Max Health", game).is_none() {
            game.report(Severity::WARNING, "track", "pick an entity that has a Health");
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        self.last_count = self.in_hearts("Max Health", game).unwrap_or(self.last_count);
        let left = self.in_hearts("Health", game).unwrap_or(0.0);
        if let Some(before) = self.last_left.replace(left).filter(|before| before.ceil() != left.ceil()) {
            self.changed = Some((before.min(left).ceil() as usize, game.now()));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        let count = (self.in_hearts("Max Health", canvas).unwrap_or(self.last_count).ceil() as usize).min(MOST_HEARTS);
        let (left, pitch) = (self.in_hearts("Health", canvas).unwrap_or(0.0), self.size + self.gap);
        let width = count as f32 * pitch - self.gap;
        let start = match self.align {
            Align::Left => 0.0,
            Align::Center => -width / 2.0,
            Align::Right => -width,
        };
        for heart in 0..count {
            let (center, share) = (vec2(start + heart as f32 * pitch + self.size / 2.0, 0.0), left - heart as f32);
            if let Some((_, since)) = self.changed.filter(|(changed, _)| *changed == heart) {
                let spent = ((canvas.now() - since).seconds() as f32 / BURST_SECONDS).clamp(0.0, 1.0);
                if spent < 1.0 {
                    canvas.circle(center, self.size * (1.0 + spent), self.color.faded(1.0 - spent)).softness =
                        self.size;
                }
            }
            if share < 1.0 {
                self.draw_heart(canvas, center, self.size, self.lost_color, self.lost_color);
            }
            if share > 0.0 {
                self.draw_heart(canvas, center, self.size * share.min(1.0).sqrt(), self.color, Color::WHITE);
            }
        }
    }
}
