//! How the functions that a script calls reach the game, which is lent only while one call into the plugin lasts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use beatwright_plugin::time::{GameTime, TempoMap};
use beatwright_plugin::{Clock, Context, DrawItem, InputEvent, Scope};
use scoped_tls_hkt::scoped_thread_local;

use crate::autoplay::Planned;
use crate::values::Fallible;

/// Something to draw, with its text or its image's path, and its font's path.
pub type Drawn = (DrawItem, String, String);

#[derive(Clone, Copy)]
pub enum Phase<'a> {
    Playing(&'a Context<'a>),
    Drawing(&'a RefCell<Vec<Drawn>>),
    Planning(&'a RefCell<Vec<Planned>>),
}

/// One entity's time to run.
pub struct Turn<'a> {
    pub scope: Scope<'a>,
    pub phase: Phase<'a>,
    /// What the clock is read at: the moment of the press or the message that is being handled, or else the step's.
    pub moment: Cell<GameTime>,
    pub tempo: RefCell<Rc<TempoMap>>,
    pub random: Cell<u64>,
    /// The presses that have not been let go.
    pub held: RefCell<Vec<InputEvent>>,
}

scoped_thread_local!(static TURN: for<'a> &'a Turn<'a>);

impl Turn<'_> {
    pub fn run<T>(&self, script: impl FnOnce() -> T) -> T {
        TURN.set(self, script)
    }

    pub fn clock<T>(&self, read: impl FnOnce(&Clock<'_>, GameTime) -> T) -> T {
        read(&self.scope.clock(&self.tempo.borrow()), self.moment.get())
    }
}

/// For what any function of a script may do.
pub fn reading<T>(work: impl FnOnce(&Turn<'_>) -> Fallible<T>) -> Fallible<T> {
    match TURN.is_set() {
        true => TURN.with(work),
        false => Err("the top level runs before there is a game; do this in start or another function".into()),
    }
}

/// For what a rewind has to repeat, which drawing and planning are not.
pub fn playing<T>(work: impl FnOnce(&Turn<'_>, &Context<'_>) -> Fallible<T>) -> Fallible<T> {
    reading(|turn| match turn.phase {
        Phase::Playing(game) => work(turn, game),
        _ => Err("draw and autoplay only look at the game; do this in step or another function".into()),
    })
}
