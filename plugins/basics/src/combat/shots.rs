//! A weapon's shots in flight.

use std::collections::HashSet;

use beatwright_plugin::EntityId;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::targets::Bounds;
use crate::pace::STEP_SECONDS;

/// How far a homing shot can turn in one step, in radians.
const HOMING_TURN: f32 = 0.14;

/// One shot, in the world.
#[derive(Serialize, Deserialize)]
pub struct Shot {
    pub place: beatwright_plugin::Vec2,
    /// Where it is heading, one unit long.
    pub heading: beatwright_plugin::Vec2,
    pub damage: f64,
    /// How many steps it has flown.
    pub age: u32,
    /// What it has hit, and so does not hit again.
    pub has_hit: Vec<EntityId>,
}

/// The way from a point to the nearest target, one unit long.
pub fn way_to_nearest<'a>(from: Vec2, targets: impl Iterator<Item = &'a (EntityId, Bounds)>) -> Option<Vec2> {
    let ways = targets.map(|(_, bounds)| bounds.center - from);
    ways.min_by(|first, second| first.length_squared().total_cmp(&second.length_squared()))?.try_normalize()
}

impl Shot {
    pub fn steer(&mut self, targets: &[(EntityId, Bounds)]) {
        let fresh = targets.iter().filter(|(target, _)| !self.has_hit.contains(target));
        if let Some(way) = way_to_nearest(self.place.into(), fresh) {
            let (heading, turn) = (Vec2::from(self.heading), Vec2::from(self.heading).angle_to(way));
            self.heading = Vec2::from_angle(turn.clamp(-HOMING_TURN, HOMING_TURN)).rotate(heading).normalize().into();
        }
    }

    /// Flies for one step. Gives what it hits, nearest first and at most `most`, each with the place of the hit.
    pub fn fly(
        &mut self,
        speed: f32,
        radius: f32,
        most: usize,
        targets: &[(EntityId, Bounds)],
    ) -> Vec<(EntityId, Vec2)> {
        let (from, moved) = (Vec2::from(self.place), Vec2::from(self.heading) * speed * STEP_SECONDS as f32);
        let fresh = targets.iter().filter(|(target, _)| !self.has_hit.contains(target));
        let mut touched: Vec<_> =
            fresh.filter_map(|(target, bounds)| Some((*target, bounds.first_touch(from, moved, radius)?))).collect();
        touched.sort_by(|(_, first), (_, second)| first.total_cmp(second));
        let mut seen = HashSet::new();
        touched.retain(|(target, _)| seen.insert(*target));
        touched.truncate(most.saturating_sub(self.has_hit.len()));
        self.has_hit.extend(touched.iter().map(|(target, _)| target));
        (self.place, self.age) = ((from + moved).into(), self.age + 1);
        touched.into_iter().map(|(target, share)| (target, from + moved * share)).collect()
    }
}
