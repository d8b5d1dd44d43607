//! The parts that an actor is made of. None of them calls the host, so the panel's preview runs on them too.

mod body;
mod collision;
mod controls;
mod deciding;
mod flyers;
mod ground;
mod performance;

use beatwright_plugin::STEPS_PER_SECOND;
use serde::{Deserialize, Serialize};

pub use body::Body;
pub use collision::{Bounds, Index};
pub use controls::Controls;
pub use deciding::{Next, Situation};
pub use flyers::Flyer;
pub use ground::{Ground, Slab};
pub use performance::Performance;

use crate::data::Cause;

pub const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;

/// An actor's by default, in units a second squared.
pub const GRAVITY: f32 = 45.0;

/// What has happened to an actor since it last decided what to do.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Causes(u16);

impl Causes {
    pub fn add_if(&mut self, cause: Cause, has_happened: bool) {
        self.0 |= u16::from(has_happened) << cause as u16;
    }

    pub fn add(&mut self, cause: Cause) {
        self.add_if(cause, true);
    }

    pub fn has(self, cause: Cause) -> bool {
        self.0 >> cause as u16 & 1 == 1
    }
}

/// An actor's own random numbers, which are saved with it.
#[derive(Default, Serialize, Deserialize)]
pub struct Dice(pub u64);

impl Dice {
    /// From 0 up to 1.
    pub fn roll(&mut self) -> f32 {
        let mut random = fastrand::Rng::with_seed(self.0);
        let rolled = random.f32();
        self.0 = random.get_seed();
        rolled
    }

    pub fn passes(&mut self, chance: f32) -> bool {
        chance >= 1.0 || self.roll() < chance
    }
}

/// Saves a point, for `#[serde(with)]`.
#[derive(Serialize, Deserialize)]
#[serde(remote = "glam::Vec2")]
struct Point {
    x: f32,
    y: f32,
}
