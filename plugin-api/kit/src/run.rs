//! One component in one stand-in, stepped as the game steps it.

use beatwright_plugin::abi::{ComponentType, Frame, Instance, Phase};
use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{InputEvent, Message, STEPS_PER_SECOND, Value};

use crate::world::{SUBJECT, World};

/// Actions that call actions are followed this far in one go.
const MOST_ROUNDS: usize = 32;

pub(crate) struct Run {
    pub world: World,
    /// Input that is still to come, by its position in the music.
    pub coming: Vec<(SongTime, InputEvent)>,
    pub autoplay: bool,
    code: ComponentType,
    instance: Instance,
    steps: i64,
    messages_read: usize,
    calls_done: usize,
}

fn create(code: ComponentType) -> Instance {
    code.create().unwrap_or_else(|| panic!("the component could not be made: {}", code.failure()))
}

impl Run {
    pub fn new(code: ComponentType, world: World) -> Self {
        let instance = create(code);
        Self { world, coming: Vec::new(), autoplay: false, code, instance, steps: 0, messages_read: 0, calls_done: 0 }
    }

    pub fn next_moment(&self) -> GameTime {
        GameTime(Micros::from_frames(self.steps, STEPS_PER_SECOND))
    }

    pub fn step(&mut self) {
        self.settle();
        let now = self.next_moment();
        self.world.begin_step(now);
        if self.autoplay {
            self.run(Phase::PLAN, &[], &[]);
        }
        let music = self.world.music;
        // In the first step, a component has not had the chance to start its music.
        let due = self.coming.extract_if(.., |(position, _)| self.steps > 0 && *position <= music.position_at(now));
        let due = due.map(|(position, event)| InputEvent { time: music.moment_of(position), ..event });
        let mut inputs: Vec<_> = due.chain(self.world.planned.drain(..)).collect();
        inputs.sort_by_key(|input| input.time);
        let messages = self.world.effects.sent[self.messages_read..].to_vec();
        self.messages_read += messages.len();
        self.run(Phase::STEP, &inputs, &messages);
        self.settle();
        self.steps += 1;
    }

    pub fn draw(&mut self) {
        self.settle();
        self.world.drawn.clear();
        self.run(Phase::DRAW, &[], &[]);
    }

    /// Makes the component anew from its settings and its saved state, as a rewind or a new build does.
    pub fn rebuild(&mut self) {
        let state = self.instance.save().unwrap_or_else(|| panic!("saving failed: {}", self.instance.failure()));
        self.instance = create(self.code);
        self.give_settings();
        assert!(self.instance.load(&state), "its saved state could not be loaded: {}", self.instance.failure());
        self.world.needs_preparing = true;
    }

    /// Prepares the component if anything has changed, and does the actions that have been asked of it.
    pub fn settle(&mut self) {
        for _ in 0..MOST_ROUNDS {
            if std::mem::take(&mut self.world.needs_preparing) {
                self.give_settings();
                self.world.reports.clear();
                self.run(Phase::PREPARE, &[], &[]);
            }
            let asked = self.world.effects.called[self.calls_done..].to_vec();
            if asked.is_empty() {
                return;
            }
            self.calls_done += asked.len();
            asked.iter().filter(|call| call.entity == SUBJECT).for_each(|call| self.act(&call.action, &call.argument));
        }
        panic!("its actions call each other in a loop");
    }

    pub fn act(&mut self, action: &str, argument: &Value) {
        let position = crate::rig::position(self.world.info.actions.iter().map(|each| &*each.name), "action", action);
        let (standing, frame) = (self.world.standing(SUBJECT), Frame { times: self.world.times, ..Frame::default() });
        self.world.may_change = true;
        self.instance.act(standing, position, argument, &frame, &mut self.world);
        self.raise_failure();
    }

    fn give_settings(&mut self) {
        let Some(entity) = self.world.entity(SUBJECT) else { return };
        for (position, setting) in entity.settings.iter().enumerate().take(self.world.own_info.settings.len()) {
            let (name, value) = (&setting.name, setting.value());
            assert!(self.instance.set(position, value), "{name} cannot be {value:?}");
        }
    }

    fn run(&mut self, phase: Phase, inputs: &[InputEvent], messages: &[Message]) {
        let standing = self.world.standing(SUBJECT);
        let takes_part = match phase {
            Phase::PREPARE => true,
            Phase::DRAW => standing.shown,
            _ => self.world.info.always || standing.listening,
        };
        if takes_part && standing.entity == SUBJECT {
            self.world.may_change = phase == Phase::STEP;
            let frame = Frame { times: self.world.times, inputs, messages };
            let mut batch = self.code.batch(1);
            batch.add(&mut self.instance, standing);
            batch.run(phase, &frame, &mut self.world);
            self.raise_failure();
        }
    }

    fn raise_failure(&mut self) {
        if let Some(cause) = self.world.failure.take() {
            panic!("{} broke down at {} s: {cause}", self.world.info.name, self.world.times.now.seconds());
        }
    }
}
