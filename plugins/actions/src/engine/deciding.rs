//! Which action comes next.

use beatwright_plugin::Message;
use beatwright_plugin::time::{GameTime, Micros, SongTime, TempoMap};

use super::controls::Edge;
use super::{Causes, Controls, Dice};
use crate::data::{Cause, Condition, Conditions, Trigger};
use crate::moveset::{Move, Moveset};

/// An action to go into.
#[derive(Clone, Copy)]
pub struct Next {
    pub position: usize,
    pub cause: Cause,
    /// Whether it goes on from where the last one had got to.
    pub keeps: bool,
}

/// Everything that a trigger can ask about.
pub struct Situation<'a> {
    pub causes: Causes,
    pub facts: Conditions,
    /// Whether a press still counts as made on the ground.
    pub has_just_left_a_ledge: bool,
    pub is_dead: bool,
    /// None while the actor does not take the player's input.
    pub controls: Option<&'a mut Controls>,
    pub messages: &'a [Message],
    pub map: &'a TempoMap,
    /// How far off the foe is, sideways.
    pub foe_distance: Option<f32>,
    pub dice: &'a mut Dice,
    /// When a press that was taken for its beat was made, and how late it was.
    pub judged: Option<(GameTime, Micros)>,
}

/// How far past the nearest of every so many beats a position is: negative before it.
fn off_beat(map: &TempoMap, heard: SongTime, every: f64) -> Micros {
    let before = (map.beats_at(heard) / every).floor() * every;
    let [late, early] = [before, before + every].map(|beat| heard - map.time_at(beat));
    if late <= -early { late } else { early }
}

impl Situation<'_> {
    /// Uses up the oldest press or release that a trigger is for.
    fn takes_input(&mut self, trigger: &Trigger) -> bool {
        let (Some(controls), map) = (&mut self.controls, self.map) else { return false };
        let error =
            |edge: &Edge| (trigger.on == Cause::BeatPress).then(|| off_beat(map, edge.heard, trigger.every.into()));
        let window = Micros::from_millis_f64(trigger.window.into());
        let suits = |edge: &Edge| {
            (edge.is_press != (trigger.on == Cause::Release)
                && *edge.input == *trigger.input
                && edge.age <= trigger.buffer)
                && error(edge).is_none_or(|error| (-window..=window).contains(&error))
        };
        let Some(edge) = controls.edges.iter().position(suits).map(|at| controls.edges.remove(at)) else {
            return false;
        };
        self.judged = error(&edge).map(|error| (edge.time, error)).or(self.judged);
        true
    }

    fn sets_off(&mut self, trigger: &Trigger) -> bool {
        let is_forgiven = self.has_just_left_a_ledge && trigger.on.is_input();
        let holds = trigger.when.hold_in(self.facts)
            || is_forgiven && trigger.when.hold_in(self.facts.with(Condition::Grounded, true));
        let is_held = |controls: &&mut Controls| controls.holds(&trigger.holding);
        if !holds || !trigger.holding.is_empty() && !self.controls.as_ref().is_some_and(is_held) {
            return false;
        }
        match trigger.on {
            Cause::Always => true,
            Cause::Press | Cause::BeatPress | Cause::Release => self.takes_input(trigger),
            Cause::Message => self.messages.iter().any(|message| *message.name == *trigger.message),
            Cause::Choice => {
                let is_in_range = |distance| (trigger.range.0..=trigger.range.1).contains(&distance);
                self.causes.has(Cause::Choice)
                    && self.foe_distance.is_some_and(is_in_range)
                    && self.dice.passes(trigger.chance)
            }
            cause => self.causes.has(cause),
        }
    }

    /// What an actor goes into from a frame of a move, if it leaves that. First the move's own transitions are asked, and
    /// then the starts of all that outrank whichever move that leaves it in.
    pub fn decide(
        &mut self,
        set: &Moveset,
        current: &Move,
        frame: u32,
        is_cooling: impl Fn(&str) -> bool,
    ) -> Option<Next> {
        let mut open = current.transition.iter().filter(|each| each.frames.contains(frame) && !is_cooling(&each.to));
        let taken = open.find(|each| self.sets_off(&each.trigger));
        let led_to = taken.and_then(|each| {
            Some(Next { position: set.position(&each.to)?, cause: each.trigger.on, keeps: each.keep })
        });
        let is_over = led_to.is_none() && (taken.is_some() || self.causes.has(Cause::End));
        let (holder, frame) = led_to.map_or((current, frame), |next| (&set.moves[next.position], 1));
        let started = set.starts().find(|&(position, start)| {
            let other = &set.moves[position];
            let may_start = match self.is_dead {
                true => start.on == Cause::Death && led_to.is_none_or(|next| next.cause != Cause::Death),
                // Within a window that it has opened itself, it would otherwise start again in every frame.
                false if !is_over && start.on == Cause::Always && std::ptr::eq(other, holder) => false,
                false => is_over || other.priority > holder.priority_against(&other.name, frame),
            };
            may_start && !is_cooling(&other.name) && self.sets_off(start)
        });
        let started = started.map(|(position, start)| Next { position, cause: start.on, keeps: false });
        started.or(led_to).or(is_over.then_some(Next { position: set.rest, cause: Cause::End, keeps: false }))
    }
}
