//! Spout.

use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, EntityId, Field, Severity, Value, Vec2, vec2,
};

use super::physics::STEP_SECONDS;

/// Its multiples spread evenly between 0 and 1, with no pattern to see.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

/// What a spout can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SpoutAction {
    /// Lets it pour.
    Start,
    /// Shuts it.
    Stop,
}

/// Pours a Liquid, downwards unless its entity is turned.
#[derive(Component)]
#[component(actions = SpoutAction)]
pub struct Spout {
    /// The entity whose Liquid it pours. Empty is its own.
    #[setting]
    liquid: EntityId,
    /// How many drops it pours.
    #[setting(default = 60.0, min = 0, max = 10_000, unit = "/s")]
    rate: f32,
    /// How fast they leave it.
    #[setting(default = 3.5, min = 0, max = 100)]
    speed: f32,
    /// How wide its mouth is.
    #[setting(default = 0.4, min = 0, max = 1000)]
    width: f32,
    /// It pours as soon as it is shown. Off, it waits for its Start action.
    #[setting(default = true)]
    start_on_show: bool,

    /// Whether it is open.
    #[output]
    is_pouring: bool,
    /// What Start or Stop last made it.
    #[state]
    switched: Option<bool>,
    /// How many drops it has poured, with the fraction.
    #[state]
    poured: f64,
}

impl Behavior for Spout {
    fn prepare(&mut self, game: &Context<'_>) {
        if !game.has_action(self.liquid.or(game.entity()), "Pour") {
            game.report(Severity::WARNING, "liquid", "pick an entity that has a Liquid");
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        let liquid = self.liquid.or(game.entity());
        self.is_pouring = self.switched.unwrap_or(self.start_on_show) && game.has_action(liquid, "Pour");
        let first = self.poured as u64;
        self.poured += if self.is_pouring { f64::from(self.rate * STEP_SECONDS) } else { 0.0 };
        let transform = game.standing().transform;
        let velocity = -glam::Vec2::from(transform.y_axis).normalize_or_zero() * self.speed;
        let drop = |number: u64| {
            let across = (number as f64 * GOLDEN_RATIO).fract() as f32 - 0.5;
            [transform.apply(vec2(across * self.width, 0.0)), velocity.into()]
        };
        let drops: Vec<Vec2> = (first..self.poured as u64).flat_map(drop).collect();
        if !drops.is_empty() {
            game.call(liquid, "Pour", &drops.to_value());
        }
    }

    fn act(&mut self, action: SpoutAction, _: &Value, _: &Context<'_>) {
        self.switched = Some(matches!(action, SpoutAction::Start));
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if canvas.times().previewing {
            canvas.rectangle(vec2(0.0, -0.15), vec2(self.width.max(0.1), 0.3), 0.05, Color::hex(0x7fd4ff).faded(0.5));
        }
    }
}
