//! Goal Progress.

use beatwright_plugin::{Behavior, Choice, Component, Context, EntityId, STEPS_PER_SECOND, Severity, Value, Vec2};

/// What a goal progress can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum GoalAction {
    /// Counts from 0 again, from where the traveller is.
    Restart,
}

/// Measures a journey, as numbers for a Sound Event's parameters or for anything else that follows an output.
#[derive(Component)]
#[component(stage = React, actions = GoalAction)]
pub struct GoalProgress {
    /// Who is on the way. Empty is its own entity.
    #[setting]
    traveller: EntityId,
    /// Where to. Another goal starts another journey.
    #[setting]
    goal: EntityId,
    /// So near is there.
    #[setting(default = 0.5, min = 0)]
    arrives_within: f32,

    /// From 0 at the start to 1 at the goal. It never goes down: after a detour, the way that is left is spread over the
    /// rest.
    #[output]
    progress: f64,
    /// How far it is to the goal.
    #[output]
    distance: f64,
    /// How fast the traveller is going.
    #[output(unit = "units/s")]
    speed: f64,

    /// The goal and the traveller's place, as of the last step.
    #[state]
    last: Option<(EntityId, Vec2)>,
}

impl Behavior for GoalProgress {
    fn prepare(&mut self, game: &Context<'_>) {
        if self.goal == EntityId::NONE {
            game.report(Severity::NOTE, "goal", "Pick the entity that is the goal");
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        let place_of =
            |entity| game.world_position(entity).map(glam::Vec2::from).filter(|place| place.length().is_finite());
        let Some(place) = place_of(self.traveller.or(game.entity())) else { return };
        let last = self.last.replace((self.goal, place.into()));
        self.speed = last.map_or(0.0, |(_, before)| place.distance(before.into()) * STEPS_PER_SECOND as f32).into();
        let Some(goal) = place_of(self.goal) else { return };
        let before = std::mem::replace(&mut self.distance, place.distance(goal).into());
        let [before, left] =
            [before, self.distance].map(|distance| (distance - f64::from(self.arrives_within)).max(0.0));
        if left == 0.0 {
            self.progress = 1.0;
        } else if last.is_none_or(|(goal, _)| goal != self.goal) {
            self.progress = 0.0;
        } else if left < before {
            self.progress = self.progress.max(1.0 - (1.0 - self.progress) * left / before);
        }
    }

    fn act(&mut self, GoalAction::Restart: GoalAction, _: &Value, _: &Context<'_>) {
        (self.progress, self.last) = (0.0, None);
    }
}
