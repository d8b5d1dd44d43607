//! Hearing thousands of things through a few sounds.

mod chorus;
mod cluster_sound;
mod collision_sound;
mod flocks;
mod grid;
mod member;
mod sources;
mod splashes;
#[cfg(test)]
mod tests;

use beatwright_plugin::PluginBuilder;

pub(crate) use flocks::is_within_bounds;
pub use flocks::{Flock, Flocks, Likeness};
pub(crate) use sources::points_in;
pub use splashes::{Keeping, Splash, Splashes};

pub(crate) fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .component::<member::ClusterMember>()
        .component::<cluster_sound::ClusterSound>()
        .component::<collision_sound::CollisionSound>()
}
