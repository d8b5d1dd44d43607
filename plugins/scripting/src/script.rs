//! The Script component.

mod loading;
mod playing;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use beatwright_plugin::time::{GameTime, TempoMap};
use beatwright_plugin::{Behavior, Canvas, Component, Context, InputEvent, Planner, Scope, Severity, Value};
use rhai::Dynamic;
use serde::{Deserialize, Serialize};

use crate::autoplay;
use crate::fault::Fault;
use crate::memory::Memory;
use crate::program::{Compiled, Handler, Program};
use crate::turn::{Phase, Turn};
use crate::values::from_value;

/// Runs a Rhai script, which brings settings, outputs and actions of its own.
#[derive(Component)]
// It has to see keys come up while it is paused.
#[component(declares, always)]
pub struct Script {
    /// The script. Saving it while the game plays runs the new code, with the state kept.
    #[setting(kind = File, extension = "rhai")]
    file: String,
    /// Picks its random numbers. With the same seed, an entity gets the same ones each play.
    #[setting]
    seed: i64,

    #[state]
    memory: Memory,
    #[state]
    progress: Progress,

    /// The file as it is, held so that a broken one is not compiled again and again.
    #[cache]
    latest: Option<Rc<Compiled>>,
    /// The last revision that compiled.
    #[cache]
    running: Option<Rc<Compiled>>,
    #[cache]
    tempo: Rc<TempoMap>,
    /// Whether `draw` or `autoplay` has gone wrong. They change no state, so this is none either.
    #[cache]
    has_failed_to_look: Cell<bool>,
}

/// What is kept of a script besides its own map.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// The revision that the map is of, and its file.
    revision: u64,
    file: String,
    has_started: bool,
    /// Whether that revision has gone wrong.
    is_stopped: bool,
    /// The declared settings, as they were last put into the map.
    given: BTreeMap<String, Value>,
    held: Vec<InputEvent>,
    /// How far input was complete in its last step.
    settled: GameTime,
    random: u64,
}

fn program_of(compiled: Option<&Rc<Compiled>>) -> Option<&Program> {
    compiled?.outcome.as_ref().ok()
}

impl Script {
    fn turn<'a>(&self, scope: Scope<'a>, phase: Phase<'a>, held: Vec<InputEvent>) -> Turn<'a> {
        let (moment, random) = (Cell::new(scope.now()), Cell::new(self.progress.random));
        Turn { scope, phase, moment, tempo: RefCell::new(Rc::clone(&self.tempo)), random, held: RefCell::new(held) }
    }

    fn report(&self, scope: &Scope<'_>, fault: &Fault, consequence: &str) {
        scope.report_line(Severity::ERROR, &self.file, fault.line, &format!("{}{consequence}", fault.text));
    }

    /// Calls a function that may not change the game, on a copy of the state.
    fn look(&self, scope: Scope<'_>, phase: Phase<'_>, which: fn(&Program) -> Option<&Handler>) {
        let Some((program, handler)) =
            program_of(self.running.as_ref()).and_then(|program| Some((program, which(program)?)))
        else {
            return;
        };
        if self.has_failed_to_look.get() {
            return;
        }
        let turn = self.turn(scope, phase, self.progress.held.clone());
        let called = program
            .guarded(scope.now(), || turn.run(|| program.call(handler, &mut self.memory.0.clone(), || Dynamic::UNIT)));
        // Before `start`, as in the Scene view, it may well lack what it draws from.
        if let Some(fault) = called.err().filter(|fault| self.progress.has_started || fault.ran_away) {
            self.has_failed_to_look.set(true);
            self.report(&scope, &fault, "; it is not drawn or autoplayed until the script changes");
        }
    }
}

impl Behavior for Script {
    fn prepare(&mut self, game: &Context<'_>) {
        self.load(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let standing = game.standing();
        if standing.shown && !standing.paused {
            self.play(game, playing::step);
        } else if standing.shown && game.network().is_connected() && self.progress.has_started {
            // One player's menu must not keep it from what every other machine hears.
            self.play(game, playing::hear_all_players);
        }
        for event in game.inputs().filter(|event| event.is_release()) {
            self.progress.held.retain(|press| press.source != event.source || press.time > event.time);
        }
        self.progress.settled = game.times().input_until;
    }

    fn act_declared(&mut self, action: usize, argument: &Value, game: &Context<'_>) {
        self.play(game, |run| run.call(run.program.actions.get(action), || from_value(argument)));
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let drawn = RefCell::default();
        self.look(**canvas, Phase::Drawing(&drawn), |program| program.draw.as_ref());
        for (item, text, font) in drawn.into_inner() {
            canvas.set_font(&font);
            canvas.order = item.order;
            canvas.add(item, &text);
        }
    }

    fn plan(&self, planner: &Planner<'_>) {
        let (plans, Progress { has_started, is_stopped, held, settled, .. }) = (RefCell::default(), &self.progress);
        if *has_started && !is_stopped && planner.standing().listening {
            self.look(**planner, Phase::Planning(&plans), |program| program.autoplay.as_ref());
        }
        let span = [*settled, planner.times().input_until];
        autoplay::events(planner.entity(), &plans.into_inner(), held, span)
            .iter()
            .for_each(|event| planner.input(event));
    }
}
