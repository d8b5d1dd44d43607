//! Cluster Sound.

use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, EntityId, Vec2};

use super::chorus::{Chorus, Cluster};
use super::flocks::{Flock, Flocks, Likeness};
use super::sources::moving_things;

const PARAMETERS: [&str; 3] = ["Count", "Speed", "Density"];
/// So that publishing them costs no more however many there are.
const MOST_LISTED: usize = 64;

/// Gathers many moving things of one kind into circles of like behaviour, and has the largest few play a sound event. It
/// gives the event's parameters Count, Speed and Density, which is things in a square unit.
#[derive(Component)]
#[component(stage = React)]
pub struct ClusterSound {
    #[part]
    chorus: Chorus,

    /// How far from a cluster's middle its things may be.
    #[setting(default = 1.5, min = 0.05, max = 1000, group = "Clusters")]
    reach: f32,
    /// How much the velocities in a cluster may differ, beyond 40% of the faster.
    #[setting(default = 1.0, min = 0.01, max = 1000, unit = "units/s")]
    tolerance: f32,
    /// A cluster of fewer things is silent.
    #[setting(default = 4, min = 1)]
    least_count: u32,
    /// A slower cluster is silent.
    #[setting(default = 0.8, min = 0, unit = "units/s")]
    least_speed: f32,

    /// How many things there are.
    #[output]
    things: u32,
    /// The middles of the 64 largest clusters, the largest first, for scripts and other components to act on.
    #[output]
    cluster_centers: Vec<Vec2>,
    /// Their radii, in the same order.
    #[output]
    cluster_radii: Vec<f32>,
    /// How many things each has.
    #[output]
    cluster_counts: Vec<u32>,
    /// The mean velocity of each.
    #[output]
    cluster_velocities: Vec<Vec2>,
    /// The things in a square unit of each.
    #[output]
    cluster_densities: Vec<f32>,
    /// The character that each belongs to, if any.
    #[output]
    cluster_owners: Vec<EntityId>,
    #[state]
    flocks: Flocks,
}

impl ClusterSound {
    fn list_the_largest(&mut self) {
        let mut largest = Vec::from_iter(&self.flocks.all);
        largest.sort_by_key(|flock| std::cmp::Reverse(flock.count));
        let listed = || largest.iter().copied().take(MOST_LISTED);
        (self.cluster_centers, self.cluster_radii) = listed().map(|flock| (flock.center, flock.radius)).unzip();
        (self.cluster_counts, self.cluster_owners) = listed().map(|flock| (flock.count, flock.owner)).unzip();
        self.cluster_velocities = listed().map(|flock| flock.velocity).collect();
        self.cluster_densities = listed().map(Flock::density).collect();
    }

    fn clusters(&self) -> impl Iterator<Item = Cluster<3>> {
        self.flocks.all.iter().map(|flock| Cluster {
            id: flock.id,
            center: flock.center,
            radius: flock.radius,
            count: flock.count,
            margin: (flock.count as f32 / self.least_count as f32).min(flock.speed / self.least_speed),
            values: [flock.count as f32, flock.speed, flock.density()],
        })
    }
}

impl Behavior for ClusterSound {
    fn prepare(&mut self, game: &Context<'_>) {
        self.chorus.prepare(&PARAMETERS, game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let things = moving_things(&self.chorus.kind, game);
        self.things = things.values().map(Vec::len).sum::<usize>() as u32;
        self.flocks.gather_owned(things, Likeness { reach: self.reach, tolerance: self.tolerance });
        self.list_the_largest();
        self.chorus.sing(&Vec::from_iter(self.clusters()), &PARAMETERS, game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let caption = |[count, speed, density]: [f32; 3]| format!("{count} at {speed:.1}, density {density:.0}");
        self.chorus.draw(self.clusters(), (Color::hex(0x6ff0b4), 1.0), caption, canvas);
    }
}
