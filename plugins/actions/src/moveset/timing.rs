//! Which frame an action shows after any time.
//!
//! An animation's showings of a picture are numbered from 0 through all its rounds. Those are its ticks, so the ticks
//! between two steps are the frames that a fast animation has passed over.

use std::ops::Deref;
use std::rc::Rc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Strip;
use crate::data::{Action, Cause, Length, Mode, Name, Named, Unit};

/// How long a picture shows when nothing says.
const FRAMES_A_PICTURE: u32 = 6;
/// Keeps rounding from holding back what is due exactly on a step.
const SLACK: f64 = 1e-4;

/// Time that has passed, in both units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Elapsed {
    pub frames: f64,
    pub beats: f64,
}

impl Elapsed {
    /// A length, at a tempo of so many beats a frame.
    pub fn of(length: Length, pace: f64) -> Self {
        match length.unit {
            Unit::Frames => Self { frames: length.amount, beats: length.amount * pace },
            Unit::Beats => Self { frames: if pace > 0.0 { length.amount / pace } else { 0.0 }, beats: length.amount },
        }
    }

    pub fn add_frame(&mut self, pace: f64) {
        (self.frames, self.beats) = (self.frames + 1.0, self.beats + pace);
    }

    fn counted_in(self, unit: Unit) -> f64 {
        if unit == Unit::Frames { self.frames } else { self.beats }
    }

    pub fn share_of(self, length: Length) -> f64 {
        self.counted_in(length.unit) / length.amount
    }

    pub fn has_reached(self, length: Length) -> bool {
        self.counted_in(length.unit) + SLACK >= length.amount
    }
}

/// An action with its pictures.
pub struct Move {
    action: Named<Action>,
    /// With none it is drawn as a box, and has one frame.
    pub strip: Option<Rc<Strip>>,
    /// How many frames it has.
    pub count: u32,
    /// How many ticks a round has.
    pub ticks: u32,
    /// How long a round takes.
    pub round: Length,
}

impl Deref for Move {
    type Target = Named<Action>;
    fn deref(&self) -> &Named<Action> {
        &self.action
    }
}

impl Move {
    pub(super) fn new(mut action: Named<Action>, strips: &HashMap<Name, Rc<Strip>>) -> Self {
        // A press on the beat is a press too, and a press in the last frame should not lose to the end.
        action
            .record
            .transition
            .sort_by_key(|each| (each.trigger.on != Cause::BeatPress, each.trigger.on == Cause::End));
        let strip = strips.get(Self::sprite_of(&action)).cloned();
        let count = strip.as_ref().map_or(1, |strip| strip.count());
        let ticks = if action.animation.mode == Mode::Oscillate { (2 * count - 2).max(1) } else { count };
        let given = action.animation.over.given().or(action.duration.given());
        let round = given.unwrap_or(Length::frames((ticks * FRAMES_A_PICTURE).into()));
        Self { action, strip, count, ticks, round }
    }

    pub fn sprite_of(action: &Named<Action>) -> &Name {
        if action.animation.sprite.is_empty() { &action.name } else { &action.animation.sprite }
    }

    /// The tick after so many rounds.
    pub fn tick(&self, rounds: f64) -> i64 {
        let ticks = f64::from(self.ticks);
        let whole = if self.animation.mode == Mode::Hold { 0.0 } else { (rounds + SLACK / ticks).floor() };
        let through = f64::from(self.animation.curve.at((rounds - whole) as f32));
        (whole * ticks + (through * ticks + SLACK).floor().min(ticks - 1.0)) as i64
    }

    /// The frame of a tick, from 1.
    pub fn frame(&self, tick: i64) -> u32 {
        let within = tick.rem_euclid(self.ticks.into()) as u32;
        if within < self.count { within + 1 } else { 2 * self.count - 1 - within }
    }

    /// The frames after one tick and up to another, in the order passed. Of more than a round, it is the last round.
    pub fn frames_between(&self, from: i64, to: i64) -> impl Iterator<Item = u32> + Clone {
        let (passed, way) = (to.saturating_sub(from).saturating_abs().min(self.ticks.into()), to.cmp(&from) as i64);
        (0..passed).rev().map(move |back| self.frame(to - back * way))
    }

    /// How far it has got, from 0 to 1: through its duration or, without one, through a round.
    pub fn progress(&self, elapsed: Elapsed, rounds: f64) -> f32 {
        match self.duration.given() {
            Some(duration) => elapsed.share_of(duration).min(1.0) as f32,
            None if self.animation.mode == Mode::Hold => rounds.min(1.0) as f32,
            None => rounds.rem_euclid(1.0) as f32,
        }
    }

    /// Its priority in a frame, against an action that would start.
    pub fn priority_against(&self, other: &str, frame: u32) -> i32 {
        let applying = self.priority_override.iter().filter(|each| each.frames.contains(frame));
        let applying = applying.filter(|each| each.against.is_empty() || *each.against == *other);
        // One that names the other action goes before one for any.
        applying.min_by_key(|each| each.against.is_empty()).map_or(self.priority, |each| each.priority)
    }
}
