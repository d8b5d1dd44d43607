//! How an actor that nobody plays steers itself, and when it chooses an action.

use std::cell::OnceCell;

use beatwright_plugin::{Choice, Context};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::performing::Count;
use super::{Actor, Member, Team};
use crate::data::{Cause, Unit};
use crate::engine::{Bounds, Index};

/// An actor looks for foes once in so many steps. Each does so in another, which spreads the cost.
const STEPS_BETWEEN_LOOKS: u64 = 4;

/// How an actor steers itself.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Tactic {
    /// It does not.
    #[default]
    None,
    /// It stays where it is, and turns to face a foe.
    Guard,
    /// It walks to and fro, turning at walls and ledges.
    Patrol,
    /// It patrols until it sees a foe, and then goes after that, but not over a ledge.
    Chase,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Mind {
    /// How far right the nearest foe stood when it last looked.
    pub foe: Option<f32>,
    steps: u64,
}

impl Actor {
    /// Which way to steer, and which way to look.
    pub(super) fn think(&mut self, count: Count, game: &Context<'_>) -> (f32, f32) {
        if self.tactic == Tactic::None || self.is_dead {
            return (0.0, 0.0);
        }
        self.mind.steps += 1;
        let is_choosing = match self.unit {
            Unit::Beats => count.has_passed(self.chooses_every),
            Unit::Frames => self.own_step(game).is_multiple_of((self.chooses_every.round() as u64).max(1)),
        };
        self.causes.add_if(Cause::Choice, is_choosing && self.mind.foe.is_some());
        let (ahead, is_blocked) = (self.body.ahead().x, self.body.is_at_ledge || self.causes.has(Cause::Wall));
        match (self.tactic, self.mind.foe.map(|foe| foe - self.place.x)) {
            (Tactic::Guard, foe) => (0.0, foe.unwrap_or(0.0)),
            (Tactic::Chase, Some(foe)) => {
                let stays = foe.abs() <= self.keeps_distance || self.body.is_at_ledge && foe * ahead > 0.0;
                (if stays { 0.0 } else { foe.signum() }, foe)
            }
            _ => [if is_blocked { -ahead } else { ahead }; 2].into(),
        }
    }

    /// Its count of steps, shifted so that a crowd does not do everything at once.
    fn own_step(&self, game: &Context<'_>) -> u64 {
        self.mind.steps + game.entity().0 % 1021
    }
}

pub(super) fn look_around(cast: &mut [Member<'_, '_>]) {
    let (players, enemies) = (OnceCell::new(), OnceCell::new());
    for position in 0..cast.len() {
        let Member { actor, game, .. } = &cast[position];
        if actor.tactic == Tactic::None || !actor.own_step(game).is_multiple_of(STEPS_BETWEEN_LOOKS) {
            continue;
        }
        let (team, foes) = if actor.team == Team::Player { (Team::Enemy, &enemies) } else { (Team::Player, &players) };
        let foes = foes.get_or_init(|| {
            let living = cast.iter().filter(|other| other.actor.team == team && !other.actor.is_dead);
            Index::from_iter(living.map(|other| (Bounds::around(other.actor.place.into(), Vec2::ZERO), ())))
        });
        let here = Vec2::from(actor.place);
        let seen = foes.touching(Bounds::around(here, Vec2::from(actor.sight) * 2.0)).map(|(foe, ())| foe.min);
        let nearest = seen.min_by(|one, other| one.distance_squared(here).total_cmp(&other.distance_squared(here)));
        cast[position].actor.mind.foe = nearest.map(|foe| foe.x);
    }
}
