//! The fixed step.

use beatwright_plugin::abi::{Frame, Phase};
use beatwright_plugin::{EntityId, Vec2};
use beatwright_time::GameTime;

use super::shared::{Request, Shared};
use super::translating::Inputs;
use super::{Game, StepRecord, time_of_step};
use crate::facts::Answers;
use crate::{Deed, Outside};

/// What one job finds may lead a component to ask for another. Beyond so many, the rest wait for the next call.
const MOST_JOBS_IN_A_ROW: usize = 8;

/// What the clock and the player bring to one step.
#[derive(Clone, Debug, Default)]
pub struct StepInput {
    /// How far input is complete.
    pub input_until: GameTime,
    /// The earliest moment at which a sound can still start on time.
    pub schedulable: GameTime,
    /// Whether the game had been standing still.
    pub resumed: bool,
    /// What the player did up to `input_until`.
    pub deeds: Vec<(GameTime, Deed)>,
}

impl Game {
    /// Takes in whatever has changed outside: files, finished jobs, save data. It can be done between steps, and each
    /// step does it first.
    pub fn follow(&mut self, outside: &mut Outside<'_>) {
        if self.seen.replace(outside.revision()) != Some(outside.revision()) {
            let Shared { state, setup, registry, .. } = &self.shared;
            let changed = state.shelf.iter().filter_map(|(question, before)| {
                let fact = setup.answer(question, Some(before), outside, registry);
                (fact != *before).then(|| (question.clone(), fact))
            });
            self.take_in(changed.collect());
        }
        let (revision, parts) = (self.remarks_revision(), self.instances.len());
        self.prepare(outside);
        for _ in 0..MOST_JOBS_IN_A_ROW {
            let finished = self.shared.jobs.follow(&self.shared.state.shelf, outside.project);
            if finished.is_empty() {
                break;
            }
            self.take_in(finished);
            self.prepare(outside);
        }
        if self.scrubbed().is_some() && self.instances.len() < parts {
            self.pose_afresh(outside);
        } else if revision != self.remarks_revision() {
            self.pose(outside);
        }
    }

    fn take_in(&mut self, changes: Answers) {
        if !changes.is_empty() {
            self.shared.state.shelf.extend(changes.iter().cloned());
            self.shared.needs_preparing = true;
            if !self.times().previewing && self.keeps_steps() {
                self.history.changes.push(changes);
            }
        }
    }

    /// Takes one step, and records it in place of any later steps that a rewind had left.
    pub fn step(&mut self, outside: &mut Outside<'_>, input: StepInput) {
        self.shared.replaying = false;
        self.follow(outside);
        let StepInput { input_until, schedulable, resumed, mut deeds } = input;
        let window = Some(self.shared.window).filter(|window| *window != self.shared.world.layout.window);
        self.begin_step(input_until, schedulable, resumed, window);
        let times = self.shared.state.times;
        if self.autoplay && !self.shared.state.is_arriving {
            for kind in 0..self.shared.registry.kinds().len() {
                self.run(kind, Phase::PLAN, &Frame { times, ..Frame::default() }, outside);
            }
        } else {
            self.shared.planned.extend(self.shared.state.hands.planned_releases(times.input_until));
        }
        let made =
            self.script.take_due(&self.music(), times.input_until).into_iter().chain(self.shared.planned.drain(..));
        deeds.extend(made.map(|event| (event.time, Deed::Made(event))));
        deeds.sort_by_key(|(time, _)| *time);
        self.finish_step(&deeds, outside);
        let (asked, changes) = (std::mem::take(&mut self.shared.asked), std::mem::take(&mut self.history.changes));
        self.keep_step(StepRecord { input_until, schedulable, resumed, window, deeds, asked, changes });
    }

    /// Takes a step as it was taken before.
    pub(super) fn repeat_step(&mut self, record: &StepRecord, outside: &mut Outside<'_>) {
        self.shared.replaying = true;
        self.seen = None;
        record.asked.iter().for_each(|(question, _)| question.start_loading(outside));
        self.shared.state.shelf.extend(record.asked.iter().cloned());
        self.prepare(outside);
        for changes in &record.changes {
            self.shared.state.shelf.extend(changes.iter().cloned());
            self.shared.needs_preparing = true;
            self.prepare(outside);
        }
        self.begin_step(record.input_until, record.schedulable, record.resumed, record.window);
        self.finish_step(&record.deeds, outside);
    }

    fn begin_step(&mut self, input_until: GameTime, schedulable: GameTime, resumed: bool, window: Option<Vec2>) {
        if let Some(window) = window {
            self.shared.follow_window(window);
        }
        let Shared { state, world, .. } = &mut self.shared;
        let times = &mut state.times;
        state.settled_before = times.input_until;
        times.now = time_of_step(state.steps);
        times.input_until = times.input_until.max(input_until);
        times.schedulable = schedulable.max(times.now).max(times.input_until);
        times.resumed = resumed;
        state.has_quit = false;
        state.sounds.count_laps(times.now - times.audio_offset);
        state.flags.choose_listeners(world);
    }

    fn finish_step(&mut self, deeds: &[(GameTime, Deed)], outside: &mut Outside<'_>) {
        let inputs = self.translate(deeds);
        if self.enter_scene() {
            self.do_actions(deeds, outside);
            self.step_components(&inputs, outside);
            self.finish_arriving();
            self.hold_or_release_music(self.times().now);
            let Shared { state, metronome, orders, .. } = &mut self.shared;
            state.sounds.click(metronome.as_ref(), state.times.schedulable, orders);
            state.sounds.schedule_laps(state.times.schedulable, orders);
        }
        self.change_scene(outside);
        self.shared.follow_track_owners();
        let state = &mut self.shared.state;
        state.sounds.forget_finished(state.times.now);
        let read_by_all = state.mail_read.iter().copied().min().unwrap_or(0);
        state.mail.drain(..read_by_all);
        state.mail_read.iter_mut().for_each(|read| *read -= read_by_all);
        state.steps += 1;
    }

    fn do_actions(&mut self, deeds: &[(GameTime, Deed)], outside: &mut Outside<'_>) {
        for (_, deed) in deeds {
            if let Deed::Action { entity, action, argument } = deed {
                let (entity, action, argument) = (*entity, action.clone(), argument.clone());
                self.shared.requests.push(Request::Action { caller: (EntityId::NONE, 0), entity, action, argument });
                self.settle(outside);
            }
        }
    }

    fn step_components(&mut self, inputs: &Inputs, outside: &mut Outside<'_>) {
        for kind in 0..self.shared.registry.kinds().len() {
            let state = &mut self.shared.state;
            let unread = std::mem::replace(&mut state.mail_read[kind], state.mail.len());
            if !self.shared.world.parts_of_kind(kind).is_empty() {
                let messages = state.mail[unread..].to_vec();
                let inputs = inputs.for_stage(self.shared.registry.kinds()[kind].info.stage);
                let frame = Frame { times: state.times, inputs, messages: &messages };
                self.run(kind, Phase::STEP, &frame, outside);
                self.settle(outside);
            }
        }
    }
}
