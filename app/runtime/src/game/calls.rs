//! Calls into plugins: building components, preparing them, and doing what they ask.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::Phase;
use beatwright_plugin::{EntityId, FieldKind, Frame, Severity, Value};
use beatwright_project::{PlayerSetting, Scene, find_named};

use super::Game;
use super::host::Call;
use super::shared::{Request, Shared};
use crate::Outside;
use crate::facts::{Fact, Question};
use crate::world::World;

/// Actions that call actions are followed this far in one go; beyond it they are taken for a loop.
const MOST_ROUNDS: usize = 32;

impl Game {
    /// Runs one phase for every component of a kind that takes part in it.
    pub(super) fn run(&mut self, kind: usize, phase: Phase, frame: &Frame<'_>, outside: &mut Outside<'_>) {
        let Shared { registry, world, .. } = &self.shared;
        let (range, code, always) =
            (world.parts_of_kind(kind), registry.kinds()[kind].code, registry.kinds()[kind].info.always);
        let taking_part =
            self.instances[range.clone()].iter_mut().zip(&world.parts[range]).filter_map(|(instance, part)| {
                let standing = world.nodes[part.node].standing;
                let takes_part = match phase {
                    Phase::PREPARE => true,
                    Phase::DRAW => standing.shown,
                    _ => always || standing.shown && !standing.paused,
                };
                Some((instance.as_mut().filter(|_| takes_part && !part.failed)?, standing))
            });
        let instances: Vec<_> = taking_part.collect();
        code.run(phase, instances.into_iter(), frame, &mut Call { shared: &mut self.shared, outside, kind, phase });
    }

    /// Brings the world and every component's caches up to date with the shelf, if anything has changed.
    pub(super) fn prepare(&mut self, outside: &mut Outside<'_>) {
        if !std::mem::take(&mut self.shared.needs_preparing) {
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
        for part in &mut self.shared.world.parts {
            part.remarks.clear();
        }
        // Backwards, so that clocks come after the components that say which song they will time.
        let frame = Frame { times: self.shared.state.times, ..Frame::default() };
        for kind in (0..self.shared.registry.kinds().len()).rev() {
            self.run(kind, Phase::PREPARE, &frame, outside);
        }
        self.check_names();
        self.choose_metronome(outside);
    }

    /// Makes the world that of the shelf's scene. Components that are still there keep their state.
    pub(super) fn build(&mut self, outside: &mut Outside<'_>) {
        let scene = match self.shared.ask(Question::Scene, outside) {
            Fact::Scene(scene) => scene,
            _ => Arc::<Scene>::default(),
        };
        if Arc::ptr_eq(&scene, &self.shared.world.scene) {
            return;
        }
        let registry = Rc::clone(&self.shared.registry);
        let old = std::mem::replace(&mut self.shared.world, World::new(scene, &registry));
        let key =
            |world: &World, part: usize| (world.nodes[world.parts[part].node].standing.entity, world.parts[part].kind);
        let mut kept: HashMap<_, _> = self
            .instances
            .drain(..)
            .enumerate()
            .map(|(part, instance)| (key(&old, part), (instance, &old.parts[part])))
            .collect();
        for part in 0..self.shared.world.parts.len() {
            let (_, kind) = key(&self.shared.world, part);
            let (instance, before) = kept.remove(&key(&self.shared.world, part)).unzip();
            let mut instance = instance.unwrap_or_else(|| registry.kinds()[kind].code.create());
            self.shared.world.parts[part].failed = before.is_some_and(|before| before.failed);
            let settings = self.shared.world.parts[part].settings.iter().enumerate();
            let mut changed =
                settings.filter(|&(index, value)| before.is_none_or(|before| before.settings[index] != *value));
            if !instance.as_mut().is_some_and(|instance| changed.all(|(index, value)| instance.set(index, value))) {
                self.shared.disable(part, "its plugin could not make it with these settings");
            }
            self.instances.push(instance);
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

    /// Reports settings that name an input action, a player setting, an output or an action that is not there.
    fn check_names(&mut self) {
        let (registry, bindings) = (Rc::clone(&self.shared.registry), self.shared.bindings());
        for part in 0..self.shared.world.parts.len() {
            let world = &self.shared.world;
            let mut target = EntityId::NONE;
            let mut remarks = Vec::new();
            for (field, value) in
                registry.kinds()[world.parts[part].kind].info.settings.iter().zip(&world.parts[part].settings)
            {
                let names = match value {
                    Value::Entity(entity) => {
                        target = *entity;
                        continue;
                    }
                    Value::List(values) => values.as_slice(),
                    single => std::slice::from_ref(single),
                };
                let node = world.node(target).unwrap_or(&world.nodes[world.parts[part].node]);
                let infos = node.parts.iter().map(|&part| &registry.kinds()[world.parts[part].kind].info);
                let (what, known): (_, Vec<&str>) = match field.kind {
                    FieldKind::InputAction => {
                        ("input action", bindings.iter().map(|(name, _)| name.as_str()).collect())
                    }
                    FieldKind::PlayerSetting => ("player setting", PlayerSetting::ALL.iter().map(Into::into).collect()),
                    FieldKind::Output => {
                        ("output", infos.flat_map(|info| &info.outputs).map(|output| &*output.name).collect())
                    }
                    FieldKind::Action => {
                        ("action", infos.flat_map(|info| &info.actions).map(|action| &*action.name).collect())
                    }
                    _ => continue,
                };
                for name in
                    names.iter().filter_map(Value::text).filter(|name| !name.is_empty() && !known.contains(name))
                {
                    let cause = find_named(known.iter(), |known| known, what, name)
                        .map_or_else(|cause| cause, |near| format!("there is no {what} \"{name}\"; write \"{near}\""));
                    remarks.push(self.shared.remark(part, Severity::ERROR, &field.key, &cause));
                }
            }
            self.shared.world.parts[part].remarks.append(&mut remarks);
        }
    }

    fn choose_metronome(&mut self, outside: &mut Outside<'_>) {
        let sounds = &self.shared.state.sounds;
        let (owner, clock) = (sounds.music.owner, sounds.song.clock);
        let is_the_music = sounds.music.playing && sounds.song.path.is_empty();
        let has_ended = sounds.music.serial > 0 && !sounds.music.playing;
        let asked_for = self.shared.beat_clock(owner, clock).is_some_and(|(_, settings)| settings.metronome);
        let on = is_the_music || asked_for && !has_ended;
        self.shared.metronome = on.then(|| self.shared.tempo(owner, clock, "", "", outside).map);
    }

    /// Does what the last call asked for, and whatever that asks for in turn.
    pub(super) fn settle(&mut self, outside: &mut Outside<'_>) {
        for round in 0.. {
            self.prepare(outside);
            let requests = std::mem::take(&mut self.shared.requests);
            if requests.is_empty() {
                return;
            }
            for request in requests {
                match request {
                    Request::Flag { entity, flag, on, time, keeper } => {
                        self.shared.state.flags.set(entity, flag, on, keeper);
                        self.shared.state.flags.apply(&mut self.shared.world);
                        self.hold_or_release_music(time);
                    }
                    Request::Action { caller, entity, action, argument } => {
                        let done = match round {
                            ..MOST_ROUNDS => self.act(entity, &action, &argument, outside),
                            _ => Err(format!("\"{action}\" is part of a loop of actions that call each other")),
                        };
                        if let (Err(cause), Some(caller)) = (done, caller) {
                            self.shared.note_incident(self.shared.remark(caller, Severity::ERROR, "", &cause));
                        }
                    }
                }
            }
        }
    }

    fn act(
        &mut self,
        entity: EntityId,
        action: &str,
        argument: &Value,
        outside: &mut Outside<'_>,
    ) -> Result<(), String> {
        let registry = Rc::clone(&self.shared.registry);
        let node = self.shared.world.node(entity).ok_or_else(|| format!("there is no entity to do \"{action}\""))?;
        let (standing, parts) = (node.standing, node.parts.clone());
        let frame = Frame { times: self.shared.state.times, ..Frame::default() };
        let mut done = Err(format!("its target has no action \"{action}\""));
        for part in parts {
            let kind = self.shared.world.parts[part].kind;
            let Some(index) = registry.kinds()[kind].info.actions.iter().position(|known| known.name == action) else {
                continue;
            };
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
        match (music.is_paused(), state.flags.holds_music_of(music.owner, world)) {
            (false, true) => {
                state.sounds.pause_music(time.min(state.times.input_until).max(state.settled_before), orders)
            }
            (true, false) => state.sounds.resume_music(music.runs_until, state.times.schedulable, orders),
            _ => {}
        }
    }
}
