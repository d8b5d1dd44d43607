//! Moving an entity in steps, and drawing it smoothly between them.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Canvas, Context, Pose, Scope, Transform, vec2};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::pace::STEP_SECONDS;

/// An entity's last move. Displays are faster than steps, so the picture catches up with it over the step that follows.
#[derive(Default, Serialize, Deserialize)]
pub struct Glide {
    at: GameTime,
    moved: beatwright_plugin::Vec2,
    turned: f32,
}

impl Glide {
    /// The share of the move made in the step at `stepped` that the picture has yet to show.
    pub fn behind(stepped: GameTime, scope: &Scope<'_>) -> f32 {
        (1.0 - (scope.now() - stepped).seconds() / STEP_SECONDS).clamp(0.0, 1.0) as f32
    }

    /// Moves and turns the component's own entity, within its parent.
    pub fn step(&mut self, moved: Vec2, turned: f32, game: &Context<'_>) {
        *self = Self { at: game.now(), moved: moved.into(), turned };
        if let Some(pose) = game.pose(game.entity()).filter(|_| moved != Vec2::ZERO || turned != 0.0) {
            let (position, rotation) = ((Vec2::from(pose.position) + moved).into(), (pose.rotation + turned) % 360.0);
            game.set_pose(game.entity(), Pose { position, rotation, ..pose });
        }
    }

    pub fn draw(&self, canvas: &Canvas<'_>) {
        let behind = Self::behind(self.at, canvas);
        let Some(pose) = canvas.pose(canvas.entity()).filter(|pose| behind > 0.0 && pose.scale.x * pose.scale.y != 0.0)
        else {
            return;
        };
        let lag = Vec2::from(self.moved) * -behind;
        let parent_from_entity = Transform::new(vec2(0.0, 0.0), pose.rotation, pose.scale);
        let parent_from_picture = Transform::new(lag.into(), pose.rotation - self.turned * behind, pose.scale);
        canvas.adjust(parent_from_entity.inverse() * parent_from_picture);
    }
}
