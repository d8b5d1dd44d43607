//! Calling a script's functions as the game plays.

use beatwright_plugin::{Context, InputEvent, InputKind, Message, STEPS_PER_SECOND, Value};
use rhai::Dynamic;

use super::{Script, program_of};
use crate::api::{first_random, press_of};
use crate::declaring::fitted;
use crate::fault::Fault;
use crate::program::{Handler, Program};
use crate::turn::{Phase, Turn};
use crate::values::{from_entity, from_value, key_of, map_of};

/// The calls of one turn.
pub struct Run<'a> {
    pub program: &'a Program,
    game: &'a Context<'a>,
    turn: &'a Turn<'a>,
    this: &'a mut Dynamic,
    /// The line of the last function that was called, if any was.
    last_line: Option<usize>,
}

impl Run<'_> {
    pub fn call(&mut self, handler: Option<&Handler>, argument: impl FnOnce() -> Dynamic) -> Result<(), Fault> {
        let Some(handler) = handler else { return Ok(()) };
        self.last_line = Some(handler.line);
        self.program.call(handler, self.this, argument)
    }
}

/// `sender` is the player who caused it, if the host has shared it.
fn message_of(Message { time, name, from, data }: &Message, sender: &str) -> Dynamic {
    let time = time.seconds().into();
    map_of([
        ("name", name.into()),
        ("data", from_value(data)),
        ("from", from_entity(*from)),
        ("time", time),
        ("sender", sender.into()),
    ])
}

/// Outside a network game, this player's messages are everybody's.
pub fn hear_all_players(run: &mut Run<'_>) -> Result<(), Fault> {
    let Run { program, game, turn, .. } = *run;
    let Some(handler) = &program.shared_message else { return Ok(()) };
    let mut hear = |message: &Message, sender: &str| {
        turn.moment.set(message.time);
        run.call(Some(handler), || message_of(message, sender))
    };
    match game.network().is_connected() {
        true => game.shared_messages().iter().try_for_each(|shared| hear(&shared.message, &shared.sender)),
        false => game.all_messages().iter().try_for_each(|message| hear(message, "")),
    }
}

/// Messages, then input, then the step itself.
pub fn step(run: &mut Run<'_>) -> Result<(), Fault> {
    let Run { program, game, turn, .. } = *run;
    let follows_any = program.any_message.is_some() || !program.followers.is_empty();
    for message in game.all_messages().iter().filter(|_| follows_any) {
        turn.moment.set(message.time);
        run.call(program.followers.get(&key_of(&message.name)), || message_of(message, ""))?;
        run.call(program.any_message.as_ref(), || message_of(message, ""))?;
    }
    hear_all_players(run)?;
    for event in game.inputs() {
        let is_its_press = |press: &InputEvent| press.source == event.source && press.action == event.action;
        let handler = match event.kind {
            InputKind::DOWN | InputKind::POINTER_DOWN => {
                turn.held.borrow_mut().push(event.clone());
                &program.pressed
            }
            InputKind::HELD if !turn.held.borrow().iter().any(is_its_press) => {
                turn.held.borrow_mut().push(event.clone());
                continue;
            }
            _ if event.is_release() => {
                if turn.held.borrow_mut().extract_if(.., |press| is_its_press(press)).count() == 0 {
                    continue;
                }
                &program.released
            }
            _ => continue,
        };
        turn.moment.set(event.time);
        run.call(handler.as_ref(), || press_of(turn, event))?;
    }
    turn.moment.set(game.now());
    run.call(program.step.as_ref(), || (1.0 / f64::from(STEPS_PER_SECOND)).into())
}

impl Script {
    /// Takes a turn, after `start` if that is still to come. Whatever goes wrong stops the script.
    pub(super) fn play(&mut self, game: &Context<'_>, calls: impl FnOnce(&mut Run<'_>) -> Result<(), Fault>) {
        let running = self.running.clone();
        let Some(program) = program_of(running.as_ref()).filter(|_| !self.progress.is_stopped) else { return };
        if !self.progress.has_started {
            self.progress.random = first_random(self.seed, game.entity());
        }
        let held = std::mem::take(&mut self.progress.held);
        let turn = self.turn(**game, Phase::Playing(game), held);
        let mut run = Run { program, game, turn: &turn, this: &mut self.memory.0, last_line: None };
        let has_started = &mut self.progress.has_started;
        let played = program.guarded(game.now(), || {
            turn.run(|| {
                run.call(program.start.as_ref().filter(|_| !*has_started), || Dynamic::UNIT)?;
                *has_started = true;
                calls(&mut run)
            })
        });
        let kept = run.last_line.map_or(Ok(()), |line| {
            let audited = self.memory.audit().map_err(|cause| Fault::new(line, cause));
            audited.and(self.publish(game, program))
        });
        (self.progress.held, self.progress.random) = (turn.held.take(), turn.random.get());
        if let Err(fault) = played.and(kept) {
            self.progress.is_stopped = true;
            self.report(game, &fault, "; the script is stopped until it changes");
        }
    }

    /// Gives the game the outputs that are in the map. One that does not fit is given as it began.
    pub(super) fn publish(&mut self, game: &Context<'_>, program: &Program) -> Result<(), Fault> {
        let (outputs, mut fault) = (&program.declared.schema.outputs, None);
        if outputs.is_empty() {
            return Ok(());
        }
        let values: Vec<Value> = self.memory.with(|map| {
            let values = outputs.iter().zip(&program.declared.output_lines).map(|(field, &line)| {
                fitted(field, map.get(field.key.as_str()).unwrap_or(&Dynamic::UNIT)).unwrap_or_else(|cause| {
                    fault.get_or_insert(Fault::new(line, cause));
                    field.default.clone()
                })
            });
            values.collect()
        });
        game.publish_declared(&values);
        fault.map_or(Ok(()), Err)
    }
}
