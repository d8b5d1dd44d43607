//! Cluster Member.

use beatwright_plugin::{Behavior, Component, Context, EntityId, STEPS_PER_SECOND, Vec2};

/// Makes its entity one of many things that a Cluster Sound gathers, such as a bee of a swarm.
#[derive(Component)]
#[component(stage = React)]
pub struct ClusterMember {
    /// What it is. A Cluster Sound or a Collision Sound of the same Kind hears it.
    #[setting(default = "Swarm")]
    kind: String,

    /// A character that it is part of. It shares a cluster only with others of the same.
    #[setting]
    belongs_to: EntityId,
    /// That character, for those to tell it by.
    #[output]
    cluster_owner: EntityId,
    /// Its Kind, for those to find it by.
    #[output]
    cluster_kind: String,
    /// How fast it is going through the world, and which way.
    #[output(unit = "units/s")]
    velocities: Vec2,
    #[state]
    last_place: Option<Vec2>,
}

impl Behavior for ClusterMember {
    fn prepare(&mut self, _: &Context<'_>) {
        self.cluster_kind.clone_from(&self.kind);
        self.cluster_owner = self.belongs_to;
    }

    fn step(&mut self, game: &Context<'_>) {
        let place = glam::Vec2::from(game.standing().transform.origin);
        if place.is_finite() {
            let before = self.last_place.replace(place.into()).map_or(place, glam::Vec2::from);
            self.velocities = ((place - before) * STEPS_PER_SECOND as f32).into();
        }
    }
}
