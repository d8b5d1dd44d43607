//! Speed, and moving through terrain.

use beatwright_plugin::EntityId;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Bounds, Causes, Ground, Point, STEP_SECONDS, Slab};
use crate::data::{Action, Axis, Cause, Condition, Conditions, Force, Push};

/// Boxes that overlap by less than this only touch, so that rounding catches nobody on the seam between two slabs.
const SKIN: f32 = 0.004;
/// Feet this far below the top of one-way terrain still come down on it, since it may have risen past them.
const ONE_WAY_DEPTH: f32 = 0.12;
/// Ground that ends within this of a body's front is a ledge.
const LEDGE_REACH: f32 = 0.1;
/// A slower rebound is none, so that a bouncing body comes to rest.
const LEAST_REBOUND: f32 = 2.0;
const FASTEST: f32 = 300.0;

/// The slab that is stood on, and where that was.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Footing {
    entity: EntityId,
    #[serde(with = "Point")]
    corner: Vec2,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Body {
    #[serde(with = "Point")]
    pub velocity: Vec2,
    pub faces_left: bool,
    footing: Option<Footing>,
    /// For how many frames it has been falling since it went over an edge, if that is how it left the ground.
    off_ledge: Option<u32>,
    /// Whether the ground ends just ahead.
    pub is_at_ledge: bool,
}

fn toward(from: f32, to: f32, by: f32) -> f32 {
    from + (to - from).clamp(-by, by)
}

impl Body {
    /// Turns what is written for facing right into the world's directions.
    pub fn ahead(&self) -> Vec2 {
        vec2(if self.faces_left { -1.0 } else { 1.0 }, 1.0)
    }

    pub fn look(&mut self, way: f32) {
        self.faces_left = if way == 0.0 { self.faces_left } else { way < 0.0 };
    }

    pub fn is_grounded(&self) -> bool {
        self.footing.is_some()
    }

    pub fn has_just_left_a_ledge(&self, frames: u32) -> bool {
        self.off_ledge.is_some_and(|since| since < frames)
    }

    pub fn facts(&self, steering: f32) -> Conditions {
        let (is_grounded, is_rising) = (self.is_grounded(), self.velocity.y > 0.0);
        Conditions::default()
            .with(Condition::Grounded, is_grounded)
            .with(Condition::Airborne, !is_grounded)
            .with(Condition::Moving, steering != 0.0)
            .with(Condition::Still, steering == 0.0)
            .with(Condition::Rising, is_rising)
            .with(Condition::Falling, !is_grounded && !is_rising)
    }

    /// One frame of steering, gravity, friction and impulses, in that order, as an action's progress goes from
    /// `before` to `now`.
    pub fn accelerate(&mut self, action: &Action, [before, now]: [f32; 2], steering: f32, gravity: f32) {
        let (facts, ahead) = (self.facts(steering), self.ahead());
        let strength = |force: &Force| {
            force.span.reached(before, now).filter(|_| force.when.hold_in(facts)).map(|time| force.curve.at(time))
        };
        let along = |axis| usize::from(axis == Axis::Y);
        if action.steer > 0.0 {
            self.velocity.x = toward(self.velocity.x, steering * action.steer, action.grip);
        }
        self.velocity.y -= gravity * action.gravity * STEP_SECONDS;
        for friction in &action.friction {
            let speed = &mut self.velocity[along(friction.axis)];
            *speed = toward(*speed, 0.0, friction.value * strength(&friction.force).unwrap_or(0.0));
        }
        for impulse in &action.impulse {
            let Some(strength) = strength(&impulse.force) else { continue };
            let axis = along(impulse.axis);
            let (speed, value) = (&mut self.velocity[axis], impulse.value * strength * ahead[axis]);
            *speed = match impulse.mode {
                Push::Drive if value > 0.0 => speed.max(value),
                Push::Drive if value < 0.0 => speed.min(value),
                Push::Drive => *speed,
                Push::Add => *speed + value,
                Push::Set => value,
            };
        }
        self.velocity = self.velocity.clamp(Vec2::splat(-FASTEST), Vec2::splat(FASTEST));
    }

    /// Moves a box for one frame: sideways and then up or down, as far as the terrain lets it, so that no speed takes it
    /// through any. Gives how far it went.
    pub fn travel(&mut self, start: Bounds, action: &Action, ground: &Ground, causes: &mut Causes) -> Vec2 {
        let Action { drops, bounce, .. } = *action;
        let carried = self.footing.and_then(|on| Some(ground.corner_of(on.entity)? - on.corner)).unwrap_or_default();
        let wanted = self.velocity * STEP_SECONDS + vec2(carried.x, 0.0);
        let mut moved = vec2(0.0, carried.y);
        let near = ground.slabs.touching(start.moved(moved).grown(wanted.abs() + start.size()));
        let solid = near.clone().filter(|(_, slab)| !slab.is_one_way).map(|(bounds, _)| *bounds);
        for wall in solid.clone() {
            moved += way_out(start.moved(moved), wall);
        }

        let gaps = solid.clone().filter_map(|wall| gap(start.moved(moved), wall, 0, wanted.x, SKIN));
        let wall = gaps.reduce(f32::min).filter(|&gap| gap < wanted.x.abs());
        moved.x += wall.map_or(wanted.x, |gap| gap * wanted.x.signum());

        let own = start.moved(moved);
        let (ceiling, floor) = match wanted.y > 0.0 {
            true => (solid.filter_map(|roof| gap(own, roof, 1, 1.0, SKIN)).reduce(f32::min), None),
            false => (None, floor_under(own, near.clone().filter(|(_, slab)| !(slab.is_one_way && drops)))),
        };
        let ceiling = ceiling.filter(|&gap| gap < wanted.y);
        let floor = floor.filter(|(gap, _)| *gap <= SKIN - wanted.y);
        moved.y += ceiling.or(floor.map(|(gap, _)| -gap)).unwrap_or(wanted.y);

        causes.add_if(Cause::Wall, wall.is_some());
        causes.add_if(Cause::Ceiling, ceiling.is_some());
        causes.add_if(Cause::Land, floor.is_some() && !self.is_grounded());
        causes.add_if(Cause::LeaveGround, floor.is_none() && self.is_grounded());
        self.off_ledge = match floor.is_some() || wanted.y > 0.0 || drops {
            true => None,
            false => self.footing.map(|_| 0).or(self.off_ledge.map(|frames| frames.saturating_add(1))),
        };
        self.footing = floor.map(|(_, footing)| footing);
        let stopped = glam::bvec2(wall.is_some(), ceiling.is_some() || floor.is_some());
        let rebound = -self.velocity * bounce;
        let rebound = Vec2::select(rebound.abs().cmplt(Vec2::splat(LEAST_REBOUND)), Vec2::ZERO, rebound);
        self.velocity = Vec2::select(stopped, rebound, self.velocity);

        let own = start.moved(moved);
        let toes = vec2(own.center().x + self.ahead().x * (own.size().x / 2.0 + LEDGE_REACH), own.min.y - SKIN);
        let toes = Bounds::around(toes, Vec2::ZERO);
        self.is_at_ledge =
            floor.is_some() && !near.into_iter().any(|(slab, _)| toes.overlap(*slab).min_element() >= 0.0);
        // What is left of rounding would otherwise keep a body that stands still from being still.
        Vec2::select(moved.abs().cmplt(Vec2::splat(1e-5)), Vec2::ZERO, moved)
    }
}

/// The shortest move that takes a box out of a solid that it was put in, or that has moved into it.
fn way_out(own: Bounds, solid: Bounds) -> Vec2 {
    if own.overlap(solid).min_element() <= SKIN {
        return Vec2::ZERO;
    }
    let (up_right, down_left) = (solid.max - own.min, solid.min - own.max);
    let ways = [vec2(0.0, up_right.y), vec2(up_right.x, 0.0), vec2(down_left.x, 0.0), vec2(0.0, down_left.y)];
    ways.into_iter().min_by(|one, other| one.length_squared().total_cmp(&other.length_squared())).unwrap_or_default()
}

/// How far a box can go one way along an axis before it meets another, if that is in its way and at most `depth` behind.
fn gap(own: Bounds, other: Bounds, axis: usize, way: f32, depth: f32) -> Option<f32> {
    let gap = if way > 0.0 { other.min[axis] - own.max[axis] } else { own.min[axis] - other.max[axis] };
    (way != 0.0 && own.overlap(other)[1 - axis] > SKIN && gap >= -depth).then_some(gap)
}

fn floor_under<'a>(own: Bounds, slabs: impl Iterator<Item = &'a (Bounds, Slab)>) -> Option<(f32, Footing)> {
    let floors = slabs.filter_map(|&(bounds, Slab { entity, is_one_way })| {
        let gap = gap(own, bounds, 1, -1.0, if is_one_way { ONE_WAY_DEPTH } else { SKIN })?;
        Some((gap, Footing { entity, corner: Ground::corner(bounds) }))
    });
    floors.min_by(|(one, _), (other, _)| one.total_cmp(other))
}
