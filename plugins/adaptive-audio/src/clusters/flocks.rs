//! Gathering many moving things into circles of like behaviour.
//!
//! Things are first summed into small patches, by place and by the way they move, in one pass. Each patch then joins the
//! nearest like circle of the step before, or starts one. So the work is linear, and a circle keeps its identity for as
//! long as there is anything in it.

use beatwright_plugin::{EntityId, Vec2 as Point};
use foldhash::HashMap;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::grid::{Grid, cell_of};

/// Two velocities may also differ by this share of the faster.
const SPEED_SHARE: f32 = 0.4;
/// Circles whose middles come within this share of the reach become one.
const MERGING: f32 = 0.7;
/// A circle is at least this share of the reach, so that a lone thing has a density.
const LEAST_RADIUS: f32 = 0.15;

/// What makes things belong together.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// How far from a circle's middle its things may be.
    pub reach: f32,
    /// How much their velocities may differ, at rest.
    pub tolerance: f32,
}

impl Likeness {
    /// The seed of the nearest circle that is like `sought` and within `reach` of it.
    fn nearest(&self, grid: &Grid<Mark>, sought: Mark, reach: f32) -> Option<usize> {
        // Which circles are alike cannot be foreseen, so this has no branch: distance and seed make one number to order by.
        let rank = |mark: &Mark| {
            let allowed =
                self.tolerance + SPEED_SHARE * if mark.speed > sought.speed { mark.speed } else { sought.speed };
            let is_unlike =
                (mark.velocity.distance_squared(sought.velocity) > allowed * allowed) | (mark.owner != sought.owner);
            let distance = mark.center.distance_squared(sought.center).to_bits();
            u64::from(is_unlike) << 63 | u64::from(distance) << 32 | u64::from(mark.seed)
        };
        let best = grid.near(sought.center).iter().map(rank).min()?;
        (best >> 32 < u64::from((reach * reach).to_bits())).then_some(best as u32 as usize)
    }

    /// One of eight directions and a doubling of speed, or 0 for whatever is too slow to have a direction.
    fn manner(&self, velocity: Point, speed: f32) -> u32 {
        let Point { x, y } = velocity;
        let direction = u32::from(x < 0.0) | u32::from(y < 0.0) << 1 | u32::from(x.abs() < y.abs()) << 2;
        let exponent = speed.to_bits() >> 23;
        if speed * 2.0 < self.tolerance { 0 } else { exponent << 3 | direction }
    }
}

/// A circle of things that move alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flock {
    /// The same for as long as it lasts. An older one has a lower number.
    pub id: u64,
    /// The character that they all belong to, if any.
    pub owner: EntityId,
    /// The mean of their positions.
    pub center: Point,
    /// That of an even disc that is as spread out as they are.
    pub radius: f32,
    /// The mean of their velocities.
    pub velocity: Point,
    /// The mean of their speeds.
    pub speed: f32,
    /// How many they are.
    pub count: u32,
}

impl Flock {
    /// Things in a square unit.
    pub fn density(&self) -> f32 {
        self.count as f32 / (std::f32::consts::PI * self.radius * self.radius)
    }
}

/// Sums over some things. Positions count from a point near them, so that the sums are as exact far from the origin.
#[derive(Clone, Copy, Default)]
struct Tally {
    origin: Vec2,
    count: u32,
    offsets: Vec2,
    squares: f32,
    velocities: Vec2,
    speeds: f32,
}

impl Tally {
    fn around(origin: Vec2) -> Self {
        Self { origin, ..Self::default() }
    }

    fn center(&self) -> Vec2 {
        self.origin + self.offsets / self.count as f32
    }

    fn velocity(&self) -> Vec2 {
        self.velocities / self.count as f32
    }

    fn take_in(&mut self, other: &Self) {
        let (shift, count) = (other.origin - self.origin, other.count as f32);
        self.count += other.count;
        self.offsets += other.offsets + shift * count;
        self.squares += other.squares + 2.0 * shift.dot(other.offsets) + shift.length_squared() * count;
        self.velocities += other.velocities;
        self.speeds += other.speeds;
    }

    fn flock(&self, id: u64, owner: EntityId, least_radius: f32) -> Flock {
        let count = self.count as f32;
        let variance = self.squares / count - (self.offsets / count).length_squared();
        Flock {
            id,
            owner,
            center: self.center().into(),
            radius: (2.0 * variance.max(0.0)).sqrt().max(least_radius),
            velocity: self.velocity().into(),
            speed: self.speeds / count,
            count: self.count,
        }
    }
}

/// A circle that is being filled. Its tally's origin is its middle.
struct Seed {
    id: u64,
    owner: EntityId,
    tally: Tally,
}

/// All that a search needs of a seed.
#[derive(Clone, Copy)]
struct Mark {
    seed: u32,
    owner: EntityId,
    center: Vec2,
    velocity: Vec2,
    speed: f32,
}

impl Mark {
    fn new(seed: usize, owner: EntityId, center: Vec2, velocity: Vec2) -> Self {
        Self { seed: seed as u32, owner, center, velocity, speed: velocity.length_squared().sqrt() }
    }
}

/// The circles of one kind of thing, from step to step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flocks {
    /// The oldest first.
    pub all: Vec<Flock>,
    made: u64,
}

/// Beyond this, sums of squares overflow. It also leaves out what is not a number.
pub(crate) fn is_within_bounds(point: Point) -> bool {
    point.x.abs() < 1e9 && point.y.abs() < 1e9
}

/// In the order of their first things, so that nothing depends on how the map is laid out.
fn patches(things: impl Iterator<Item = (Point, Point)>, likeness: Likeness) -> Vec<Tally> {
    let (mut patches, mut places) = (Vec::new(), HashMap::<(u64, u32), usize>::default());
    let cells_a_unit = 1.5 / likeness.reach;
    for (position, velocity) in things.filter(|&(at, velocity)| is_within_bounds(at) && is_within_bounds(velocity)) {
        let speed = (velocity.x * velocity.x + velocity.y * velocity.y).sqrt();
        let key = (cell_of(position.x * cells_a_unit, position.y * cells_a_unit), likeness.manner(velocity, speed));
        let place = *places.entry(key).or_insert_with(|| {
            patches.push(Tally::around(position.into()));
            patches.len() - 1
        });
        let patch = &mut patches[place];
        let offset = Vec2::from(position) - patch.origin;
        patch.count += 1;
        patch.offsets += offset;
        patch.squares += offset.length_squared();
        patch.velocities += Vec2::from(velocity);
        patch.speeds += speed;
    }
    patches
}

impl Flocks {
    /// Gathers things, each a position and a velocity, as they are now.
    pub fn gather(&mut self, things: impl Iterator<Item = (Point, Point)>, likeness: Likeness) {
        self.gather_owned([(EntityId::NONE, things)], likeness);
    }

    /// The same for the things of several owners, which never share a circle.
    pub fn gather_owned<Things: IntoIterator<Item = (Point, Point)>>(
        &mut self,
        groups: impl IntoIterator<Item = (EntityId, Things)>,
        likeness: Likeness,
    ) {
        let (mut seeds, mut grid) = (Vec::<Seed>::new(), Grid::new(likeness.reach));
        for Flock { id, owner, center, velocity, .. } in self.all.drain(..) {
            let mark = Mark::new(seeds.len(), owner, center.into(), velocity.into());
            if likeness.nearest(&grid, mark, likeness.reach * MERGING).is_none() {
                grid.insert(mark.center, mark);
                seeds.push(Seed { id, owner, tally: Tally::around(mark.center) });
            }
        }
        let owned = |(owner, things): (_, Things)| std::iter::repeat(owner).zip(patches(things.into_iter(), likeness));
        for (owner, patch) in groups.into_iter().flat_map(owned) {
            let mark = Mark::new(seeds.len(), owner, patch.center(), patch.velocity());
            let index = likeness.nearest(&grid, mark, likeness.reach).unwrap_or_else(|| {
                self.made += 1;
                grid.insert(mark.center, mark);
                seeds.push(Seed { id: self.made, owner, tally: Tally::around(mark.center) });
                seeds.len() - 1
            });
            seeds[index].tally.take_in(&patch);
        }
        let filled = seeds.iter().filter(|seed| seed.tally.count > 0);
        self.all.extend(filled.map(|seed| seed.tally.flock(seed.id, seed.owner, likeness.reach * LEAST_RADIUS)));
    }
}
