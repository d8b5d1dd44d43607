//! Bodies in terrain.

use beatwright_plugin::EntityId;
use glam::{Vec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::data::{Action, Cause};
use crate::engine::{Body, Bounds, Causes, Ground, Slab};

/// Each slab's middle, its size, and whether it is one-way.
fn ground(slabs: &[(Vec2, Vec2, bool)]) -> Ground {
    let slab =
        |(&(center, size, is_one_way), id)| (Bounds::around(center, size), Slab { entity: EntityId(id), is_one_way });
    Ground::of(slabs.iter().zip(1..).map(slab).collect())
}

/// A body of 1 by 1.
#[derive(Default)]
struct Block {
    body: Body,
    center: Vec2,
    causes: Causes,
    action: Action,
}

impl Block {
    fn new(center: Vec2, velocity: Vec2) -> Self {
        let mut block = Self { center, ..Self::default() };
        block.body.velocity = velocity;
        block
    }

    fn fall(&mut self, steps: usize, ground: &Ground) -> Vec2 {
        for _ in 0..steps {
            self.body.accelerate(&Action::default(), [0.0; 2], 0.0, 45.0);
            self.center +=
                self.body.travel(Bounds::around(self.center, Vec2::ONE), &self.action, ground, &mut self.causes);
        }
        (self.center * 1000.0).round() / 1000.0
    }
}

#[test]
fn one_way_terrain_is_jumped_through_stood_on_and_dropped_from() {
    let ground = ground(&[(vec2(0.0, -1.0), vec2(9.0, 1.0), false), (vec2(0.0, 1.4), vec2(3.0, 0.2), true)]);
    let mut block = Block::new(Vec2::ZERO, vec2(0.0, 16.0));
    assert_eq!(block.fall(60, &ground), vec2(0.0, 2.0));
    assert!(block.causes.has(Cause::Land) && !block.causes.has(Cause::Ceiling));
    block.action.drops = true;
    assert_eq!(block.fall(60, &ground), Vec2::ZERO);
}

#[test]
fn a_body_that_bounces_comes_back_from_a_wall_and_to_rest_on_a_floor() {
    let ground = ground(&[(vec2(0.0, -1.0), vec2(90.0, 1.0), false), (vec2(2.0, 5.0), vec2(1.0, 20.0), false)]);
    let mut block = Block::new(vec2(0.0, 3.0), vec2(8.0, 0.0));
    block.action.bounce = 0.5;
    let heights = Vec::from_iter((0..120).map(|_| block.fall(1, &ground).y));
    let peaks = heights.windows(3).filter(|three| three[0] < three[1] && three[1] >= three[2]).map(|three| three[1]);
    // Half the speed is a quarter of the height.
    assert!(matches!(Vec::from_iter(peaks)[..], [0.65..0.85, 0.1..0.25]), "{heights:?}");
    assert_eq!((block.body.velocity, block.body.is_grounded()), (vec2(-4.0, 0.0), true));
}

#[test]
fn a_floor_of_tiles_has_no_seams_and_ends_in_a_ledge() {
    let tiles =
        Vec::from_iter((0..30_u8).map(|tile| (vec2(500.0 + f32::from(tile) * 0.7, -0.85), Vec2::splat(0.7), false)));
    let (ground, mut block) = (ground(&tiles), Block::new(vec2(500.0, 0.0), vec2(6.0, 0.0)));
    let steps = (1..400).find(|_| block.fall(1, &ground).y != 0.0 || block.body.is_at_ledge);
    assert!(steps == Some(201) && block.body.is_grounded() && !block.causes.has(Cause::Wall), "{steps:?}");
}

#[test]
fn moving_terrain_carries_and_pushes() {
    for (way, is_one_way) in [(vec2(0.05, 0.08), true), (vec2(-0.05, -0.2), true), (vec2(0.05, 0.3), false)] {
        let mut block = Block::default();
        for step in 0..20_u8 {
            let moved = way * f32::from(step);
            let place = block.fall(1, &ground(&[(vec2(0.0, -1.0) + moved, Vec2::ONE, is_one_way)]));
            assert!(place.abs_diff_eq(moved, 1e-3) && block.body.is_grounded(), "{way} in step {step}");
        }
    }
    let pushing = ground(&[(vec2(0.0, -1.0), vec2(9.0, 1.0), false), (vec2(-0.9, 1.0), vec2(1.0, 3.0), false)]);
    assert_eq!(Block::default().fall(1, &pushing), vec2(0.1, 0.0));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_speed_takes_a_body_out_of_a_room_with_thin_walls(x in -300.0..300.0_f32, y in -300.0..300.0_f32) {
        let walls = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| (side * 2.01, 5.0 - side.abs() * 4.98, false));
        let (ground, mut block) = (ground(&walls), Block::new(Vec2::ZERO, vec2(x, y)));
        for _ in 0..60 {
            prop_assert!(block.fall(1, &ground).abs().max_element() <= 1.5);
        }
        prop_assert!(block.body.is_grounded() && block.causes.has(Cause::Wall) == (x.abs() > 1.5));
    }
}
