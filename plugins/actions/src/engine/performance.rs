//! One doing of an action: its clock, its frame and its hitboxes.

use beatwright_plugin::EntityId;
use serde::{Deserialize, Serialize};

use super::Dice;
use crate::data::{Conditions, Hitbox, Length, Mode, Name, Named, Unit};
use crate::moveset::{Elapsed, Move};

/// A hitbox whose frames are showing.
#[derive(Serialize, Deserialize)]
struct Swing {
    hitbox: Name,
    /// Whether its chance came up.
    is_real: bool,
    struck: Vec<EntityId>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Performance {
    pub action: Name,
    elapsed: Elapsed,
    /// The rounds of its animation that it began with.
    head_start: f64,
    tick: i64,
    /// The tick up to which what belongs to frames has appeared.
    served: i64,
    /// Its progress when it last worked on the actor's speed.
    pushed: Option<f32>,
    swings: Vec<Swing>,
    /// Those that were struck by the action that this one goes on from.
    spared: Vec<EntityId>,
}

impl Performance {
    /// From the top, at a count of the music.
    pub fn new(action: &Move, beats: f64) -> Self {
        let animation = &action.animation;
        let is_in_time = animation.in_time && animation.mode != Mode::Hold && action.round.unit == Unit::Beats;
        let head_start = if is_in_time { (beats / action.round.amount).rem_euclid(1.0) } else { 0.0 };
        let tick = action.tick(head_start);
        Self { action: action.name.clone(), head_start, tick, served: tick - 1, ..Self::default() }
    }

    /// Goes on with another action, as far through its animation as this is through its own.
    pub fn carried_into(&self, own: &Move, next: &Move, pace: f64) -> Self {
        let rounds = self.rounds(own);
        let rounds = if own.animation.mode == Mode::Hold { rounds.min(1.0) } else { rounds.rem_euclid(1.0) };
        let elapsed = Elapsed::of(Length { amount: next.round.amount * rounds, ..next.round }, pace);
        let tick = next.tick(rounds);
        let served = if own.frame(self.served) == next.frame(tick) { tick } else { tick - 1 };
        let spared = self.swings.iter().flat_map(|swing| &swing.struck).chain(&self.spared).copied().collect();
        let pushed = Some(next.progress(elapsed, rounds));
        Self { action: next.name.clone(), elapsed, tick, served, pushed, spared, ..Self::default() }
    }

    fn rounds(&self, action: &Move) -> f64 {
        self.head_start + self.elapsed.share_of(action.round)
    }

    /// Counts one step, at a tempo of so many beats a frame.
    pub fn advance(&mut self, action: &Move, pace: f64) {
        self.elapsed.add_frame(pace);
        let last_moment = |duration: Length| {
            let mut end = Elapsed::of(duration, pace).share_of(action.round);
            // A round that ends with the action is not begun again.
            end -= if action.animation.mode == Mode::Hold { 0.0 } else { 0.01 / f64::from(action.ticks) };
            self.head_start + end
        };
        let end = action.duration.given().filter(|_| self.is_over(action)).map(last_moment);
        self.tick = action.tick(end.unwrap_or_else(|| self.rounds(action)));
    }

    pub fn is_over(&self, action: &Move) -> bool {
        action.duration.given().is_some_and(|duration| self.elapsed.has_reached(duration))
    }

    pub fn seconds(&self) -> f32 {
        self.elapsed.frames as f32 * super::STEP_SECONDS
    }

    pub fn frame(&self, action: &Move) -> u32 {
        action.frame(self.tick)
    }

    pub fn progress(&self, action: &Move) -> f32 {
        action.progress(self.elapsed, self.rounds(action))
    }

    /// The progress that forces were last worked out for, and the present one. At the start of the action or of a round,
    /// the first is below any span.
    pub fn take_progress(&mut self, action: &Move) -> [f32; 2] {
        let now = self.progress(action);
        [self.pushed.replace(now).filter(|&before| before <= now).unwrap_or(-1.0), now]
    }

    /// Brings the hitboxes up to date with the frame. Gives the frames that have been reached since the last call, with
    /// any that were passed over.
    pub fn reach_frame<'a>(
        &mut self,
        action: &'a Move,
        dice: &mut Dice,
    ) -> impl Iterator<Item = u32> + Clone + use<'a> {
        let reached = action.frames_between(std::mem::replace(&mut self.served, self.tick), self.tick);
        let frame = self.frame(action);
        // One whose frames were left and come back to between two steps is a new swing.
        self.swings.retain(|swing| {
            let frames =
                action.hitbox.iter().find(|hitbox| hitbox.name == swing.hitbox).map(|hitbox| hitbox.spawn.frames);
            frames.is_some_and(|frames| reached.clone().chain([frame]).all(|frame| frames.contains(frame)))
        });
        for hitbox in action.hitbox.iter().filter(|hitbox| hitbox.spawn.frames.contains(frame)) {
            if self.swings.iter().all(|swing| swing.hitbox != hitbox.name) {
                let (is_real, struck) = (dice.passes(hitbox.spawn.chance), self.spared.clone());
                self.swings.push(Swing { hitbox: hitbox.name.clone(), is_real, struck });
            }
        }
        self.spared.clear();
        reached
    }

    /// The hitboxes that exist.
    pub fn hitboxes<'a>(&self, action: &'a Move, facts: Conditions) -> impl Iterator<Item = &'a Named<Hitbox>> {
        let real = self.swings.iter().filter(|swing| swing.is_real);
        let hitboxes = real.filter_map(|swing| action.hitbox.iter().find(|hitbox| hitbox.name == swing.hitbox));
        hitboxes.filter(move |hitbox| hitbox.spawn.when.hold_in(facts))
    }

    /// Notes that a hitbox has met a target, and says whether that is the first time.
    pub fn strikes(&mut self, hitbox: &str, target: EntityId) -> bool {
        let swing = self.swings.iter_mut().find(|swing| *swing.hitbox == *hitbox && !swing.struck.contains(&target));
        swing.map(|swing| swing.struck.push(target)).is_some()
    }
}
