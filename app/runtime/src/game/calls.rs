//! Calls into plugins: building components, preparing them, and doing what they ask.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::{Frame, Phase};
use beatwright_plugin::{EntityId, Flag, Severity, VIEW_SIZE, Value};
use beatwright_project::{PlayerSetting, Scene};

use super::Game;
use super::host::Call;
use super::shared::{Request, Shared};
use crate::Outside;
use crate::facts::{Fact, Question};
use crate::world::Blueprint;

/// Actions that call actions are followed this far in one go; beyond it they are taken for a loop.
const MOST_ROUNDS: usize = 32;
/// A loop in which each action calls two would not get that far in a day.
const MOST_ACTIONS: usize = 100_000;
/// A component that has this action is given it after each call that has spawned something.
const NOTICE_COPIES: &str = "Notice Copies";

impl Game {
    /// Runs one phase for every component of a kind that takes part in it.
    pub(super) fn run(&mut self, kind: usize, phase: Phase, frame: &Frame<'_>, outside: &mut Outside<'_>) {
        let Shared { registry, world, .. } = &self.shared;
        let (range, code, always) =
            (world.parts_of_kind(kind), registry.kinds()[kind].code, registry.kinds()[kind].info.always);
        let mut batch = code.batch(range.len());
        for (instance, part) in self.instances[range.clone()].iter_mut().zip(&world.parts[range]) {
            let standing = world.nodes[part.node].standing;
            let takes_part = match phase {
                Phase::PREPARE => !part.is_prepared,
                Phase::DRAW => standing.shown,
                _ => always || standing.shown && !standing.paused,
            };
            if let Some(instance) = instance.as_mut().filter(|_| takes_part && !part.failed) {
                batch.add(instance, standing);
            }
        }
        if phase == Phase::PREPARE {
            let Shared { styles, world, .. } = &mut self.shared;
            styles.keep_only(world, |part| part.is_prepared);
        }
        batch.run(phase, frame, &mut Call { shared: &mut self.shared, outside, kind, phase });
    }

    /// Brings the world and every component's caches up to date with the shelf, if anything has changed. After a spawn
    /// alone, only the new components are prepared.
    pub(super) fn prepare(&mut self, outside: &mut Outside<'_>) {
        self.take_overrides(outside);
        if !std::mem::take(&mut self.shared.needs_preparing) {
            if self.shared.needs_populating {
                self.follow_population();
                self.clear_up();
                self.prepare_components(outside);
            }
            return;
        }
        let standard = PlayerSetting::ALL.iter().map(|&setting| Question::Setting(setting));
        for question in standard.chain([Question::Bindings]) {
            self.shared.ask(question, outside);
        }
        self.shared.read_offsets();
        self.shared.read_song_length();
        self.shared.remarks_revision += 1;
        self.build(outside);
        self.clear_up();
        self.shared.expected.clear();
        self.shared.awaits_media = false;
        self.shared.jobs.forget_wishes();
        let _until_asked_for_again = std::mem::take(&mut self.shared.sounds_in_use);
        for part in &mut self.shared.world.parts {
            (part.is_prepared, part.remarks, part.offers) = (false, Vec::new(), Vec::new());
        }
        for node in &mut self.shared.world.nodes {
            (node.camera, node.anchor) = (None, None);
        }
        self.prepare_components(outside);
        self.shared.check_names(outside);
        self.choose_metronome(outside);
    }

    fn prepare_components(&mut self, outside: &mut Outside<'_>) {
        // Backwards, and the Beat Clock last, so that clocks come after the components that say which song they will time.
        let frame = Frame { times: self.shared.state.times, ..Frame::default() };
        let clock = self.shared.registry.position(crate::beat_clock::KEY).ok();
        for kind in (0..self.shared.registry.kinds().len()).rev().filter(|&kind| Some(kind) != clock).chain(clock) {
            self.run(kind, Phase::PREPARE, &frame, outside);
        }
        self.shared.world.parts.iter_mut().for_each(|part| part.is_prepared = true);
        self.shared.world.lay_out();
    }

    /// Makes the world that of the shelf's scene and tables.
    pub(super) fn build(&mut self, outside: &mut Outside<'_>) {
        let shared = &mut self.shared;
        let scene = match shared.ask(Question::Scene(shared.state.scene.clone()), outside) {
            Fact::Scene(scene) if Arc::ptr_eq(&scene, &shared.world.blueprint.scene) => scene,
            // A replay or a snapshot may have it as it was read for an older build of a plugin.
            Fact::Scene(scene) => shared.registry.upgrades().applied_to(&scene).map_or(scene, Arc::new),
            _ => Arc::<Scene>::default(),
        };
        let (registry, before) = (Rc::clone(&shared.registry), std::mem::take(&mut shared.world.blueprint));
        let mut calculate = |formula: &str| shared.ask(Question::Formula(formula.into()), outside).outcome();
        let holds = Arc::ptr_eq(&scene, &before.scene)
            && before.formulas.iter().all(|(formula, outcome)| calculate(formula) == *outcome);
        shared.world.blueprint =
            if holds { before } else { Blueprint::new(&scene, &before, &registry, &mut calculate) };
        shared.world.layout.window = shared.state.window.unwrap_or(VIEW_SIZE);
        if !holds || shared.needs_populating {
            self.populate();
        }
    }

    /// A part's state, unless it has broken down. One that cannot give it is switched off, since no rewind could restore it.
    pub(super) fn save_part(&mut self, part: usize) -> Option<String> {
        let instance = self.instances[part].as_ref().filter(|_| !self.shared.world.parts[part].failed)?;
        let state = instance.save();
        if state.is_none() {
            self.shared.disable(part, &format!("its state could not be saved: {}", instance.failure()));
        }
        state
    }

    /// Gives a part a saved state. One that cannot read it is switched off.
    pub(super) fn load_part(&mut self, part: usize, state: &str) {
        if let Some(instance) = &mut self.instances[part]
            && !instance.load(state)
        {
            self.shared.disable(part, &format!("its saved state could not be loaded: {}", instance.failure()));
        }
    }

    /// Ends the music and the flags of whatever has been removed or has broken down.
    fn clear_up(&mut self) {
        let Shared { state, world, orders, .. } = &mut self.shared;
        if state.sounds.music.playing && world.position(state.sounds.music.owner).is_none() {
            state.sounds.stop_music(orders);
        }
        state.flags.keep_only(world);
        state.flags.apply(world);
    }

    fn choose_metronome(&mut self, outside: &mut Outside<'_>) {
        let sounds = &self.shared.state.sounds;
        let (owner, clock) = (sounds.music.owner, sounds.song.clock);
        let is_the_music = sounds.music.playing && sounds.song.path.is_empty() && sounds.song.conducted.is_none();
        let has_ended = sounds.music.serial > 0 && !sounds.music.playing;
        let asked_for = self.shared.beat_clock(owner, clock).is_some_and(|(_, settings)| settings.metronome);
        let on = is_the_music || asked_for && !has_ended;
        self.shared.metronome = on.then(|| self.shared.tempo(owner, clock, "", "", outside).map);
    }

    /// Does what the last call asked for, and whatever that asks for in turn.
    pub(super) fn settle(&mut self, outside: &mut Outside<'_>) {
        let mut chained = 0;
        for round in 0.. {
            self.prepare(outside);
            self.tell_of_copies(outside);
            let mut requests = std::mem::take(&mut self.shared.requests).into_iter().peekable();
            if requests.peek().is_none() {
                return;
            }
            while let Some(request) = requests.next() {
                match request {
                    Request::Flag { entity, flag, on, time, keeper } => {
                        self.shared.state.flags.set(entity, flag, on, keeper);
                        // Applying them goes through the whole scene, so a crowd that is hidden at once costs that once.
                        let is_in_a_crowd = |next: &Request| match next {
                            Request::Flag { entity: other, flag: next, time: then, .. } => {
                                matches!(*next, Flag::HIDDEN | Flag::PAUSED)
                                    && *then == time
                                    && (*other, *next) != (entity, flag)
                            }
                            _ => false,
                        };
                        if !requests.peek().is_some_and(is_in_a_crowd) {
                            self.shared.state.flags.apply(&mut self.shared.world);
                            self.hold_or_release_music(time);
                        }
                    }
                    Request::Despawn(entity) => {
                        let Shared { state, world, needs_preparing, .. } = &mut self.shared;
                        let family = &world.nodes[world.position(entity).map_or(0..0, |node| world.family(node))];
                        // Others may go by the chart that it plays.
                        let mut parts = family.iter().flat_map(|node| &node.parts);
                        *needs_preparing |= parts.any(|&part| world.parts[part].timeline.is_some());
                        state.population.despawn(world, entity);
                        self.shared.needs_populating = true;
                    }
                    Request::Action { caller, entity, action, argument } => {
                        chained += usize::from(round > 0);
                        let done = match (round, chained + self.shared.requests.len()) {
                            (..MOST_ROUNDS, ..MOST_ACTIONS) => self.act(entity, &action, &argument, outside),
                            _ => Err(format!("\"{action}\" is part of a loop of actions that call each other")),
                        };
                        if let (Err(cause), Some(caller)) = (done, self.shared.world.part(caller.0, caller.1)) {
                            self.shared.note_incident(self.shared.remark(caller, Severity::ERROR, "", &cause));
                        }
                    }
                }
            }
        }
    }

    /// Before the copies run, are drawn or are given any action.
    fn tell_of_copies(&mut self, outside: &mut Outside<'_>) {
        if !std::mem::take(&mut self.shared.has_spawned) {
            return;
        }
        let Shared { registry, world, .. } = &self.shared;
        let kinds = registry.kinds().iter().enumerate();
        let watching = kinds.filter(|(_, kind)| kind.info.actions.iter().any(|action| action.name == NOTICE_COPIES));
        let parts = watching.flat_map(|(kind, _)| &world.parts[world.parts_of_kind(kind)]);
        for entity in Vec::from_iter(parts.map(|part| part.entity)) {
            // It has the action, so this cannot fail.
            let _ = self.act(entity, NOTICE_COPIES, &Value::Empty, outside);
        }
        self.prepare(outside);
    }

    fn act(
        &mut self,
        entity: EntityId,
        action: &str,
        argument: &Value,
        outside: &mut Outside<'_>,
    ) -> Result<(), String> {
        let registry = Rc::clone(&self.shared.registry);
        let node = match self.shared.world.node(entity) {
            Some(node) => node,
            None if entity == EntityId::NONE => return Err(format!("there is no entity to do \"{action}\"")),
            // Aiming at something that has been despawned is part of play.
            None => return Ok(()),
        };
        let (standing, parts) = (node.standing, node.parts.clone());
        let frame = Frame { times: self.shared.state.times, ..Frame::default() };
        let mut done = Err(format!("its target has no action \"{action}\""));
        for part in parts {
            let kind = self.shared.world.parts[part].kind;
            let actions = &self.shared.world.parts[part].info(&registry).actions;
            let Some(index) = actions.iter().position(|known| known.name == action) else { continue };
            done = Ok(());
            if let Some(instance) = self.instances[part].as_mut().filter(|_| !self.shared.world.parts[part].failed) {
                let mut call = Call { shared: &mut self.shared, outside, kind, phase: Phase::STEP };
                instance.act(standing, index, argument, &frame, &mut call);
            }
        }
        done
    }

    /// Pauses the music as of `time`, or lets it go on, if its standing has changed.
    pub(super) fn hold_or_release_music(&mut self, time: beatwright_time::GameTime) {
        let Shared { state, world, orders, .. } = &mut self.shared;
        let music = state.sounds.music;
        match (music.is_paused(), state.flags.holds_music_of(music.owner, world) && !state.network.is_in_song()) {
            (false, true) => {
                state.sounds.pause_music(time.min(state.times.input_until).max(state.settled_before), orders)
            }
            (true, false) => state.sounds.resume_music(music.runs_until, state.times.schedulable, orders),
            _ => {}
        }
    }
}
