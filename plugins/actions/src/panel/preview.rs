//! An action played by itself on an endless floor, with the game's own engine.

use beatwright_plugin::{EntityId, STEPS_PER_SECOND};
use glam::{Vec2, vec2};

use crate::data::{Cause, Condition, Mode};
use crate::engine::{Body, Bounds, Causes, Dice, Flyer, GRAVITY, Ground, Performance, Slab};
use crate::moveset::{Elapsed, Move, Moveset};

/// Beats a frame, at 120 beats a minute.
pub const PACE: f64 = 1.0 / 30.0;
/// An action that ends rests on its last picture for so many steps before it plays again.
const REST_STEPS: u32 = 30;
const MOST_STEPS: f64 = 600.0;

#[derive(Default)]
pub struct Preview {
    pub frame: u32,
    pub progress: f32,
    /// Where the feet have got to.
    pub feet: Vec2,
    pub is_over_ground: bool,
    pub flyers: Vec<Flyer>,
}

impl Preview {
    /// How many steps the action is played for.
    fn steps(action: &Move) -> u32 {
        let rounds = if action.animation.mode == Mode::Hold { 1.5 } else { 4.0 };
        let steps = |length| Elapsed::of(length, PACE).frames;
        action.duration.given().map_or(steps(action.round) * rounds, steps).ceil().clamp(1.0, MOST_STEPS) as u32
    }

    /// After so many seconds of playing it over and over.
    pub fn at(set: &Moveset, action: &Move, seconds: f64) -> Self {
        let loops = action.duration.given().is_none() && action.animation.mode != Mode::Hold;
        let all = Self::steps(action) + if loops { 0 } else { REST_STEPS };
        let wanted = (seconds * f64::from(STEPS_PER_SECOND)) as u64 % u64::from(all);
        Self::play(set, action, |step, _| u64::from(step) >= wanted)
    }

    /// As a frame first shows, or would if it were not passed over.
    pub fn of_frame(set: &Moveset, action: &Move, frame: u32) -> Self {
        let frame = frame.clamp(1, action.count);
        Self { frame, ..Self::play(set, action, |step, shown| shown >= frame || step >= Self::steps(action)) }
    }

    fn play(set: &Moveset, action: &Move, has_arrived: impl Fn(u32, u32) -> bool) -> Self {
        let starts_need =
            |condition| action.start.iter().any(|start| start.when.has(condition) && start.on != Cause::Hurt);
        let (is_over_ground, steering) = (!starts_need(Condition::Airborne), f32::from(starts_need(Condition::Moving)));
        let floor =
            (Bounds::around(vec2(0.0, -1.0), vec2(1e4, 2.0)), Slab { entity: EntityId::NONE, is_one_way: false });
        let ground = Ground::of(Vec::from_iter(is_over_ground.then_some(floor)));
        let (mut performance, mut body, mut dice) = (Performance::new(action, 0.0), Body::default(), Dice(1));
        let mut preview = Self { is_over_ground, ..Self::default() };
        let travel = |body: &mut Body, feet: Vec2| {
            let bounds = Bounds::around(feet + vec2(0.0, set.sheet.body.y / 2.0), set.sheet.body);
            body.travel(bounds, action, &ground, &mut Causes::default())
        };
        travel(&mut body, preview.feet);
        for step in 0.. {
            preview.flyers.retain_mut(|flyer| flyer.fly(set));
            if !performance.is_over(action) {
                // With nothing to land on, it would only fall away from its own particles.
                let gravity = if is_over_ground { GRAVITY } else { 0.0 };
                body.accelerate(action, performance.take_progress(action), steering, gravity);
                preview.feet += travel(&mut body, preview.feet);
            }
            for frame in performance.reach_frame(action, &mut dice) {
                Flyer::throw(
                    &mut preview.flyers,
                    action,
                    frame,
                    body.facts(steering),
                    [preview.feet, Vec2::ONE],
                    &mut dice,
                );
            }
            (preview.frame, preview.progress) = (performance.frame(action), performance.progress(action));
            if has_arrived(step, preview.frame) {
                break;
            }
            performance.advance(action, PACE);
        }
        preview
    }
}
