//! Gathering collisions into circles that grow with their count.

use std::collections::VecDeque;

use beatwright_plugin::Vec2 as Point;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::flocks::is_within_bounds;
use super::grid::Grid;

/// How collisions are gathered.
#[derive(Clone, Copy, Debug)]
pub struct Keeping {
    /// For how many steps a collision counts.
    pub steps: u32,
    /// The radius of a circle that has none.
    pub start_radius: f32,
    /// What each adds to that.
    pub growth: f32,
    /// The radius at which it stops growing.
    pub most_radius: f32,
}

/// The collisions that a circle took in during one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Batch {
    step: u64,
    count: u32,
    on_player: u32,
    center: Point,
}

/// A circle of recent collisions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splash {
    /// The same for as long as it lasts.
    pub id: u64,
    /// The mean of their places.
    pub center: Point,
    /// It follows their count.
    pub radius: f32,
    /// How many they are.
    pub count: u32,
    batches: VecDeque<Batch>,
}

impl Splash {
    /// How many of them hit the player, from 0 to 1.
    pub fn player_share(&self) -> f32 {
        self.batches.iter().map(|batch| batch.on_player).sum::<u32>() as f32 / self.count.max(1) as f32
    }

    fn recount(&mut self, count: u32, keeping: Keeping) {
        let most = keeping.most_radius.max(keeping.start_radius);
        (self.count, self.radius) = (count, (keeping.start_radius + keeping.growth * count as f32).min(most));
    }

    fn take_in(&mut self, place: Vec2, hits_player: bool, step: u64, keeping: Keeping) {
        if self.batches.back().is_none_or(|batch| batch.step != step) {
            self.batches.push_back(Batch { step, count: 0, on_player: 0, center: place.into() });
        }
        if let Some(batch) = self.batches.back_mut() {
            batch.count += 1;
            batch.on_player += u32::from(hits_player);
            batch.center = Vec2::from(batch.center).lerp(place, 1.0 / batch.count as f32).into();
        }
        self.recount(self.count + 1, keeping);
    }
}

/// The circles of one kind of collision, from step to step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Splashes {
    /// The oldest first.
    pub all: Vec<Splash>,
    made: u64,
    step: u64,
}

impl Splashes {
    /// Takes one step's collisions, each a place and whether it hit the player, and forgets the old ones.
    pub fn gather(&mut self, collisions: impl Iterator<Item = (Point, bool)>, keeping: Keeping) {
        self.step += 1;
        let mut grid = Grid::new(keeping.most_radius.max(keeping.start_radius));
        for (index, splash) in self.all.iter_mut().enumerate() {
            splash.batches.retain(|batch| batch.step + u64::from(keeping.steps) > self.step);
            splash.recount(splash.batches.iter().map(|batch| batch.count).sum(), keeping);
            grid.insert(splash.center.into(), index);
        }
        for (point, hits_player) in collisions.filter(|&(point, _)| is_within_bounds(point)) {
            // The oldest takes it, so that where circles overlap the younger ones empty and end.
            let place = Vec2::from(point);
            let oldest = grid.near(place).iter().copied().find(|&index| {
                let Splash { center, radius, .. } = self.all[index];
                place.distance_squared(center.into()) <= radius * radius
            });
            let index = oldest.unwrap_or_else(|| {
                self.made += 1;
                grid.insert(place, self.all.len());
                self.all.push(Splash { id: self.made, center: point, radius: 0.0, count: 0, batches: VecDeque::new() });
                self.all.len() - 1
            });
            self.all[index].take_in(place, hits_player, self.step, keeping);
        }
        self.all.retain(|splash| splash.count > 0);
        for splash in &mut self.all {
            let weighed = splash.batches.iter().map(|batch| Vec2::from(batch.center) * batch.count as f32);
            splash.center = (weighed.sum::<Vec2>() / splash.count as f32).into();
        }
    }
}
