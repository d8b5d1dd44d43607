//! Hazard.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, Cue, EntityId, Field, Value, Vec2, vec2};

use super::targets::preview_box;
use crate::pace::steps_in;
use crate::reading::says;

/// What a hazard can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum HazardAction {
    /// Acts on the entity that it is given. A Health that overlaps it asks for this.
    Touch,
}

/// Hurts a Health of the player's team that touches it, or as a pickup heals it.
#[derive(Component)]
#[component(actions = HazardAction)]
pub struct Hazard {
    /// Its width and height.
    #[setting(default = vec2(1.0, 1.0))]
    size: Vec2,
    /// What a touch takes.
    #[setting(default = 1.0, min = 0)]
    damage: f64,
    /// What a touch gives.
    #[setting(min = 0)]
    healing: f64,
    /// After a touch it rests for this long.
    #[setting(default = 0.5, min = 0, max = 3600, unit = "s")]
    cooldown: f64,
    /// A touch takes it out of the game.
    #[setting]
    used_up: bool,
    /// Sent on each touch.
    #[setting(kind = SentMessage)]
    touch_message: String,
    /// Played on each touch.
    #[setting(kind = Sound)]
    touch_sound: String,

    /// Its Size while it can be touched, for a Health to read.
    #[output]
    touch_box: Vec2,
    /// Whether it does no damage, and so also reaches an actor where that cannot be hurt.
    #[output]
    is_pickup: bool,
    /// How often it has been touched.
    #[output]
    touches: u32,
    /// For how many more steps it rests.
    #[state]
    resting: u32,
}

impl Behavior for Hazard {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_sound("touch_sound", &self.touch_sound);
    }

    fn step(&mut self, game: &Context<'_>) {
        (self.resting, self.is_pickup) = (self.resting.saturating_sub(1), self.damage == 0.0);
        let is_dead = says(game, game.entity(), "Is Alive") == Some(false);
        self.touch_box = if self.resting > 0 || is_dead { Vec2::default() } else { self.size };
    }

    fn act(&mut self, HazardAction::Touch: HazardAction, argument: &Value, game: &Context<'_>) {
        let is_ready = self.resting == 0 && !game.standing().paused;
        let Some(toucher) = EntityId::from_value(argument).filter(|_| is_ready) else { return };
        (self.resting, self.touches) = (steps_in(self.cooldown).max(1), self.touches + 1);
        for (action, amount) in [("Heal", self.healing), ("Damage", self.damage)] {
            game.call(toucher, action, &amount.into());
        }
        game.send(&self.touch_message, Value::Empty, game.now());
        game.play_sound(&self.touch_sound, Cue::now(1.0));
        if self.used_up {
            game.despawn(game.entity());
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        preview_box(canvas, self.size, Color::hex(0xff6b7d));
    }
}
