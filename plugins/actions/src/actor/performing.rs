//! One actor's part of a step: listening, deciding, animating and moving.

use beatwright_plugin::time::Micros;
use beatwright_plugin::{Context, InputKind, STEPS_PER_SECOND};

use super::tactics::Tactic;
use super::{Actor, Stance, Way};
use crate::data::{Cause, Facing, Moment};
use crate::engine::{Causes, Dice, Flyer, Ground, Next, Performance, Situation};
use crate::moveset::{Elapsed, Move, Moveset};

/// The music's count in a step.
#[derive(Clone, Copy)]
pub struct Count {
    pub beats: f64,
    /// Beats a frame. Actions add this up, so that a loop going round or a new song does not throw them.
    pub pace: f64,
}

impl Count {
    /// Whether one of every so many beats has come since the step before.
    pub fn has_passed(self, every: f64) -> bool {
        const SLACK: f64 = 1e-4;
        ((self.beats + SLACK) / every).floor() > ((self.beats + SLACK - self.pace) / every).floor()
    }
}

impl Actor {
    pub(super) fn listen(&mut self, game: &Context<'_>) {
        self.has_focus = game.has_input(self.controllable && self.tactic == Tactic::None) && !self.is_dead;
        if self.frozen == 0 {
            self.controls.age();
        }
        for event in
            game.inputs().filter(|event| matches!(event.kind, InputKind::DOWN | InputKind::HELD | InputKind::UP))
        {
            self.controls.take(event, game.clock(&self.map).heard(event.time).position());
        }
        if !self.has_focus {
            self.controls.edges.clear();
        }
    }

    fn count(&self, game: &Context<'_>) -> Count {
        let heard = game.clock(&self.map).heard(game.now()).position();
        // A step is no whole number of microseconds, so the pace is taken over three, which are.
        let [before, beats] = [heard - Micros::from_frames(3, STEPS_PER_SECOND), heard].map(|at| self.map.beats_at(at));
        Count { beats, pace: (beats - before) / 3.0 }
    }

    pub(super) fn perform(&mut self, set: &Moveset, ground: &Ground, game: &Context<'_>) {
        let count = self.count(game);
        (self.place, self.last_move) = (game.standing().transform.origin, (game.now(), Default::default()));
        if !std::mem::replace(&mut self.has_begun, true) {
            self.dice = Dice(game.entity().0);
            // One that was put on the ground has not fallen onto it.
            self.travel(set, ground, &mut Causes::default(), game);
        }
        self.flyers.retain_mut(|flyer| flyer.fly(set));
        self.cooling.retain_mut(|(name, since)| {
            since.add_frame(count.pace);
            set.named(name).is_some_and(|action| !since.has_reached(action.cooldown))
        });
        let (steering, gaze) = match self.has_focus {
            true => [self.controls.steering(&self.left_action, &self.right_action); 2].into(),
            false => self.think(count, game),
        };
        self.steering = steering;
        let is_frozen = self.frozen > 0;
        self.frozen = (self.frozen - 1).max(0);

        if let Some(next) = self.choose(set, is_frozen, count, game) {
            self.enter(next, gaze, set, count, game);
        }
        let action = self.current(set);
        if !is_frozen {
            if action.facing == Facing::Free {
                self.body.look(gaze);
            }
            self.body.accelerate(action, self.performance.take_progress(action), steering, self.gravity);
            self.body.velocity.y = self.body.velocity.y.max(-self.fall_speed);
            let mut causes = self.causes;
            self.travel(set, ground, &mut causes, game);
            self.causes = causes;
        }
        self.reach_frame(action, set, game);
        self.keep_the_beat(action, count, game);
        self.frame = self.performance.frame(action);
        self.facing = if self.body.faces_left { Way::Left } else { Way::Right };
        (self.velocity, self.is_grounded) = (self.body.velocity.into(), self.body.is_grounded());
        self.hitboxes = self.performance.hitboxes(action, self.body.facts(steering)).count() as u32;
        let hurtboxes = self.hurtboxes(set, Stance::within_entity(set, &self.body));
        self.hurt_boxes = hurtboxes.flat_map(|bounds| [bounds.center().into(), bounds.size().into()]).collect();
    }

    /// Moves the action's clock on, and says what is to follow it, if anything.
    fn choose(&mut self, set: &Moveset, is_frozen: bool, count: Count, game: &Context<'_>) -> Option<Next> {
        let is_dead = game.output(game.entity(), "Is Alive") == false.into();
        let was_dead = std::mem::replace(&mut self.is_dead, is_dead);
        let (mut causes, current) = (std::mem::take(&mut self.causes), self.current(set));
        causes.add_if(Cause::Death, is_dead && !was_dead);
        let has_no_action = self.current.is_none() || was_dead && !is_dead;
        if !has_no_action && !is_frozen {
            let was_over = self.performance.is_over(current);
            self.performance.advance(current, count.pace);
            if self.performance.is_over(current) {
                // Frames that a short duration has no step left for still throw what they should.
                self.reach_frame(current, set, game);
                causes.add(Cause::End);
                if current.removes && !was_over {
                    game.despawn(game.entity());
                }
            }
        }
        if let Some(position) = self.told.take().filter(|_| !is_dead).and_then(|name| set.position(&name)) {
            return Some(Next { position, cause: Cause::Message, keeps: false });
        }
        if is_frozen && !has_no_action && causes == Causes::default() && game.all_messages().is_empty() {
            return None;
        }
        let mut situation = Situation {
            causes,
            facts: self.body.facts(self.steering),
            has_just_left_a_ledge: self.body.has_just_left_a_ledge(self.ledge_grace),
            is_dead,
            controls: Some(&mut self.controls).filter(|_| self.has_focus && !is_dead && !is_frozen),
            messages: game.all_messages(),
            map: &self.map,
            foe_distance: self.mind.foe.map(|foe| (foe - self.place.x).abs()),
            dice: &mut self.dice,
            judged: None,
        };
        let (from, frame) =
            if has_no_action { (&set.moves[set.rest], 1) } else { (current, self.performance.frame(current)) };
        let next = situation.decide(set, from, frame, |name| self.cooling.iter().any(|(other, _)| **other == *name));
        if let Some((time, error)) = situation.judged {
            game.record_timing(time, error);
        }
        let stays_down = |next: &Next| is_dead && self.lies_dead && next.position == set.rest;
        let rest = has_no_action.then_some(Next { position: set.rest, cause: Cause::End, keeps: false });
        next.filter(|next| !stays_down(next)).or(rest)
    }

    fn enter(&mut self, next: Next, gaze: f32, set: &Moveset, count: Count, game: &Context<'_>) {
        let (left, action) = (self.current.map(|position| &set.moves[position]), &set.moves[next.position]);
        if let Some(left) = left {
            self.signal(left, Moment::End, game);
        }
        self.beat_sounds.call_off(game);
        self.performance = match left.filter(|_| next.keeps) {
            Some(left) => self.performance.carried_into(left, action, count.pace),
            None => Performance::new(action, count.beats),
        };
        (self.current, self.lies_dead) = (Some(next.position), self.is_dead);
        (*action.name).clone_into(&mut self.action);
        self.cooling.extend(action.cooldown.given().map(|_| (action.name.clone(), Elapsed::default())));
        let hit_from = std::mem::take(&mut self.hit_from);
        self.body.look(match next.cause {
            _ if action.facing == Facing::Reversed => -self.body.ahead().x,
            Cause::Hurt | Cause::Death => hit_from,
            Cause::Choice => self.mind.foe.map_or(0.0, |foe| foe - self.place.x),
            cause if cause.is_input() => gaze,
            _ => 0.0,
        });
        if !next.keeps {
            self.signal(action, Moment::Start, game);
        }
    }

    fn travel(&mut self, set: &Moveset, ground: &Ground, causes: &mut Causes, game: &Context<'_>) {
        let moved = self.body.travel(self.stance(set, game).body(set), self.current(set), ground, causes);
        if moved != glam::Vec2::ZERO && moved.is_finite() {
            (self.place, self.last_move.1) = ((glam::Vec2::from(self.place) + moved).into(), moved.into());
            game.set_world_position(game.entity(), self.place);
        }
    }

    fn reach_frame(&mut self, action: &Move, set: &Moveset, game: &Context<'_>) {
        for frame in self.performance.reach_frame(action, &mut self.dice) {
            let (Stance { feet, scale }, facts) = (self.stance(set, game), self.body.facts(self.steering));
            Flyer::throw(&mut self.flyers, action, frame, facts, [feet, scale], &mut self.dice);
            self.signal_frame(action, frame, game);
        }
    }
}
