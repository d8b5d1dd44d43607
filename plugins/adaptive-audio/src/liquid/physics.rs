//! Drops that push each other apart and flow around boxes: double density relaxation, after Clavet, Beaudoin and Poulin.

use beatwright_plugin::{STEPS_PER_SECOND, Transform, Vec2 as Point};
use glam::Vec2;

pub const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// A step is taken in so many moves. With one, the drops at the bottom of a pool are crushed, and boil.
pub const MOVES: u32 = 2;
const MOVE_SECONDS: f32 = STEP_SECONDS / MOVES as f32;
/// How far a drop feels others, in drop sizes.
const REACH: f32 = 1.9;
const REST_DENSITY: f32 = 1.3;
/// Of pressure and of near pressure, in reaches a move.
const STIFFNESS: (f32, f32) = (0.016, 0.04);
/// Below their rest density, drops pull at each other only this hard, or a stream would bead.
const LEAST_PRESSURE: f32 = -0.1;
/// A drop heeds at most so many others, so that a heap that is poured on one spot stays cheap.
const MOST_NEIGHBOURS: usize = 24;
/// In reaches a move. Any faster, and a drop could pass through a thin wall.
const TOP_SPEED: f32 = 0.4;
/// A drop that meets a surface slower than this, in units a second, is only resting or sliding on it.
const SPLASH_SPEED: f32 = 1.6;
/// The share of its speed along a wall that a drop loses in each move that it touches it.
const FRICTION: f32 = 0.018;
/// The most of its speed into a wall that a splashing drop keeps. Most keep far less.
const BOUNCE: f32 = 0.65;

/// A box in the world, which may be turned.
#[derive(Clone, Copy)]
pub struct Slab {
    center: Vec2,
    across: Vec2,
    half: Vec2,
}

impl Slab {
    pub fn new(transform: Transform, size: Point) -> Self {
        let (x_axis, y_axis) = (Vec2::from(transform.x_axis), Vec2::from(transform.y_axis));
        let half = Vec2::from(size).abs() * Vec2::new(x_axis.length(), y_axis.length()) / 2.0;
        Self { center: transform.origin.into(), across: x_axis.normalize_or(Vec2::X), half }
    }

    fn local(&self, point: Vec2) -> Vec2 {
        let (x, y) = (point.x - self.center.x, point.y - self.center.y);
        Vec2 { x: x * self.across.x + y * self.across.y, y: y * self.across.x - x * self.across.y }
    }

    pub fn contains(&self, point: Point) -> bool {
        let Vec2 { x, y } = self.local(point.into());
        x.abs() <= self.half.x && y.abs() <= self.half.y
    }

    /// The way out for a drop that has come in from `before`, and how far that is.
    fn way_out(&self, point: Vec2, before: Vec2, radius: f32) -> Option<(Vec2, f32)> {
        let inside = self.local(point);
        if !(inside.x.abs() < self.half.x + radius && inside.y.abs() < self.half.y + radius) {
            return None;
        }
        let (half, before) = (self.half + radius, self.local(before));
        let beyond = before.abs() - half;
        let (normal, side, extent, place) = match beyond.x > beyond.y {
            true => (self.across, before.x.signum(), half.x, inside.x),
            false => (self.across.perp(), before.y.signum(), half.y, inside.y),
        };
        Some((normal * side, extent - place * side))
    }
}

/// What a liquid is like.
pub struct Nature {
    pub drop_size: f32,
    pub gravity: Vec2,
    /// From 0 to 1.
    pub thickness: f32,
}

/// Two drops within reach of each other.
struct Pair {
    one: usize,
    other: usize,
    /// From the one to the other, of length 1.
    way: Vec2,
    /// From 0 at the reach to 1 in the same place.
    nearness: f32,
}

fn pairs(points: &[Vec2], reach: f32) -> Vec<Pair> {
    // In rows as high as the reach, and from left to right in each, so that a drop's neighbours are two short runs.
    let mut sorted =
        Vec::from_iter(points.iter().enumerate().map(|(index, at)| ((at.y / reach).floor() as i32, *at, index)));
    sorted.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.x.total_cmp(&other.1.x)));
    let (mut pairs, mut above) = (Vec::with_capacity(points.len() * 6), 0);
    for (place, &(row, point, one)) in sorted.iter().enumerate() {
        let next_row = row.saturating_add(1);
        while sorted
            .get(above)
            .is_some_and(|(own, at, _)| *own < next_row || *own == next_row && at.x < point.x - reach)
        {
            above += 1;
        }
        for (start, wanted_row) in [(place + 1, row), (above, next_row)] {
            for &(own_row, at, other) in &sorted[start..sorted.len().min(start + MOST_NEIGHBOURS)] {
                let (x, y) = (at.x - point.x, at.y - point.y);
                if own_row != wanted_row || x > reach {
                    break;
                }
                let distance = (x * x + y * y).sqrt();
                if distance < reach {
                    let way = if distance > 1e-6 { Vec2 { x: x / distance, y: y / distance } } else { Vec2::X };
                    pairs.push(Pair { one, other, way, nearness: 1.0 - distance / reach });
                }
            }
        }
    }
    pairs
}

/// Takes one of a step's [`MOVES`]. `splash` is told of each drop that hits a wall, by its place and the wall's position in `walls`.
pub fn flow(
    places: &mut [Point],
    velocities: &mut [Point],
    nature: &Nature,
    walls: &[Slab],
    mut splash: impl FnMut(Point, usize),
) {
    let reach = nature.drop_size * REACH;
    let top_speed = TOP_SPEED * reach / MOVE_SECONDS;
    let falling =
        |velocity: &Point| (Vec2::from(*velocity) + nature.gravity * MOVE_SECONDS).clamp_length_max(top_speed);
    let moves = Vec::from_iter(velocities.iter().map(|velocity| falling(velocity) * MOVE_SECONDS));
    let mut points = Vec::from_iter(places.iter().zip(&moves).map(|(place, moved)| Vec2::from(*place) + *moved));

    let (pairs, mut densities) = (pairs(&points, reach), vec![(0.0, 0.0); points.len()]);
    for &Pair { one, other, nearness, .. } in &pairs {
        for drop in [one, other] {
            densities[drop].0 += nearness * nearness;
            densities[drop].1 += nearness * nearness * nearness;
        }
    }
    let drag = 0.012 + 0.15 * nature.thickness;
    for &Pair { one, other, way, nearness } in &pairs {
        let pressure = ((densities[one].0 + densities[other].0) / 2.0 - REST_DENSITY).max(LEAST_PRESSURE);
        let near_pressure = (densities[one].1 + densities[other].1) / 2.0;
        let push = (STIFFNESS.0 * pressure + STIFFNESS.1 * near_pressure * nearness) * nearness * reach;
        let shift = way * push + (moves[one] - moves[other]) * (drag * nearness);
        points[one] -= shift;
        points[other] += shift;
    }

    for ((place, velocity), mut point) in places.iter_mut().zip(velocities).zip(points) {
        let before = Vec2::from(*place);
        point = before + (point - before).clamp_length_max(TOP_SPEED * reach);
        let mut rebound = Vec2::ZERO;
        for (index, wall) in walls.iter().enumerate() {
            let Some((normal, depth)) = wall.way_out(point, before, nature.drop_size / 2.0) else { continue };
            point += normal * depth - (point - before).reject_from_normalized(normal) * FRICTION;
            let impact = -normal.dot((*velocity).into());
            if impact > SPLASH_SPEED {
                // The last bits of its place are as good as chance, and the same in every play.
                let chance = (point.x.to_bits() % 64) as f32 / 64.0;
                rebound = normal * impact * BOUNCE * chance * chance * (1.0 - nature.thickness);
                splash(point.into(), index);
            }
        }
        (*place, *velocity) =
            (point.into(), ((point - before) / MOVE_SECONDS + rebound).clamp_length_max(top_speed).into());
    }
}
