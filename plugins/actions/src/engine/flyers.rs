//! Projectiles and particles in the air.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Dice, Point, STEP_SECONDS};
use crate::data::{Conditions, Flight, Name, Spawn};
use crate::moveset::{Move, Moveset};

/// It knows its record only by name, so an edit reaches it in flight.
#[derive(Serialize, Deserialize)]
pub struct Flyer {
    pub action: Name,
    pub name: Name,
    pub is_projectile: bool,
    #[serde(with = "Point")]
    pub position: Vec2,
    #[serde(with = "Point")]
    pub velocity: Vec2,
    /// The thrower's scale, with the sign of the way that it faced.
    #[serde(with = "Point")]
    pub scale: Vec2,
    /// In frames.
    pub age: i32,
}

/// The most that one actor has in the air of each kind. Beyond that the oldest go early.
const MOST_FLYERS: usize = 500;

impl Flyer {
    /// Adds all that a frame of a move throws, from an actor's feet.
    pub fn throw(
        all: &mut Vec<Self>,
        action: &Move,
        frame: u32,
        facts: Conditions,
        [feet, scale]: [Vec2; 2],
        dice: &mut Dice,
    ) {
        let mut throw = |name: &Name, is_projectile, spawn: &Spawn, flight: &Flight| {
            if !spawn.frames.contains(frame) || !spawn.when.hold_in(facts) {
                return;
            }
            for _ in 0..flight.count {
                if dice.passes(spawn.chance) {
                    let scatter = flight.scatter * (Vec2::new(dice.roll(), dice.roll()) * 2.0 - 1.0);
                    let (position, velocity) =
                        (feet + spawn.offset * scale, (flight.velocity + scatter) * scale.signum());
                    let (action, name) = (action.name.clone(), name.clone());
                    all.push(Self { action, name, is_projectile, position, velocity, scale, age: 0 });
                }
            }
            let mut surplus = all.iter().filter(|each| each.is_projectile == is_projectile).skip(MOST_FLYERS).count();
            all.retain(|each| {
                let goes = surplus > 0 && each.is_projectile == is_projectile;
                surplus -= usize::from(goes);
                !goes
            });
        };
        action.projectile.iter().for_each(|each| throw(&each.name, true, &each.spawn, &each.flight));
        action.particles.iter().for_each(|each| throw(&each.name, false, &each.spawn, &each.flight));
    }

    pub fn flight<'a>(&self, set: &'a Moveset) -> Option<&'a Flight> {
        let action = set.named(&self.action)?;
        match self.is_projectile {
            true => action.projectile.iter().find(|each| each.name == self.name).map(|each| &each.flight),
            false => action.particles.iter().find(|each| each.name == self.name).map(|each| &each.flight),
        }
    }

    /// Flies for one frame, and says whether it still lasts.
    pub fn fly(&mut self, set: &Moveset) -> bool {
        let Some(flight) = self.flight(set) else { return false };
        self.velocity.y -= flight.gravity * STEP_SECONDS;
        self.position += self.velocity * STEP_SECONDS;
        self.age += 1;
        self.age < flight.life
    }

    /// The frame of its sprite, from 1. A projectile's go round, and a particle's last for its life.
    pub fn frame(&self, flight: &Flight, count: u32) -> u32 {
        const FRAMES_A_PICTURE: u32 = 4;
        let age = self.age as u32;
        1 + if self.is_projectile { age / FRAMES_A_PICTURE % count } else { age * count / flight.life as u32 }
    }
}
