//! A game between two steps, and rebuilding it from that. Rewinding and reloading plugins both come down to this.

use std::rc::Rc;

use beatwright_plugin::{EntityId, Severity, VERSION_KEY};
use serde_json::{Map, Value as Json};

use super::Game;
use super::shared::State;
use crate::log::LogMark;
use crate::world::World;
use crate::{Outside, Registry};

/// What the host itself keeps about a component and its entity, roughly.
const BYTES_A_PART: usize = 128;

pub(super) struct Snapshot {
    pub state: State,
    pub log: LogMark,
    /// What the kinds' positions, here and in the state, go by.
    registry: Rc<Registry>,
    /// Each part's entity, its kind, and its state unless it had broken down.
    parts: Vec<(EntityId, usize, Option<String>)>,
    /// Roughly the memory that it takes.
    pub bytes: usize,
}

impl Snapshot {
    pub fn is_of_same_code(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.registry, &other.registry)
    }
}

impl Game {
    pub(super) fn snapshot(&mut self) -> Snapshot {
        let states: Vec<_> = (0..self.instances.len()).map(|part| self.save_part(part)).collect();
        let bytes = states.iter().map(|state| BYTES_A_PART + state.as_ref().map_or(0, String::len)).sum();
        let parts = self.shared.world.parts.iter().zip(states).map(|(part, state)| (part.entity, part.kind, state));
        let (state, log) = (self.shared.state.clone(), self.shared.log.mark());
        Snapshot { state, log, registry: Rc::clone(self.registry()), parts: parts.collect(), bytes }
    }

    /// Runs on other plugins from here on. Components keep their state, and those that had broken down get another try.
    /// Nothing is heard of it, since what is playing is the host's state.
    pub fn use_plugins(&mut self, registry: Rc<Registry>, outside: &mut Outside<'_>) {
        if registry.has_same_code(self.registry()) {
            self.shared.remarks_revision += 1;
            return self.shared.registry = registry;
        }
        let mut snapshot = self.snapshot();
        for ((.., state), instance) in snapshot.parts.iter_mut().zip(&self.instances) {
            // A panic may have left it half changed, but that is nearer to the truth than starting over.
            *state = state.take().or_else(|| instance.as_ref()?.save());
        }
        if self.times().previewing {
            snapshot.parts.clear();
        }
        self.shared.registry = registry;
        self.shared.incidents.clear();
        if self.steps() == 0 && !self.times().previewing {
            return self.start_over();
        }
        self.rebuild(&snapshot, outside);
        self.note_reload();
        if self.scrubbed().is_some() {
            self.pose_afresh(outside);
        }
    }

    /// Makes every component afresh and gives it its state. The log is the caller's to put back.
    pub(super) fn rebuild(&mut self, snapshot: &Snapshot, outside: &mut Outside<'_>) {
        let registry = Rc::clone(self.registry());
        let is_same_code = registry.has_same_code(&snapshot.registry);
        let present = |old: &crate::Kind| registry.position(&registry.current_key(&old.key)).ok();
        let kinds: Vec<_> = snapshot.registry.kinds().iter().map(present).collect();
        let mut state = snapshot.state.clone();
        state.flags.renumber_kinds(&kinds);
        state.sounds.tracks.retain_mut(|track| kinds[track.owner.1].inspect(|&kind| track.owner.1 = kind).is_some());
        let read_by = |kind| kinds.iter().position(|new| *new == Some(kind)).map(|old| snapshot.state.mail_read[old]);
        state.mail_read = (0..registry.kinds().len()).map(|kind| read_by(kind).unwrap_or(state.mail.len())).collect();

        self.instances.clear();
        self.seen = None;
        self.shared.jobs.call_off();
        (self.shared.state, self.shared.world) = (state, World::default());
        self.build(outside);
        for (entity, kind, state) in &snapshot.parts {
            let Some(part) = kinds[*kind].and_then(|kind| self.shared.world.part(*entity, kind)) else { continue };
            match (state, is_same_code) {
                (Some(state), true) => self.load_part(part, state),
                (Some(state), false) => self.load_what_fits(part, state),
                (None, _) => self.shared.world.parts[part].failed |= is_same_code,
            }
        }
        self.shared.needs_preparing = true;
        self.prepare(outside);
    }

    /// Gives a part the state that another build saved. A field whose type has changed starts over, and the rest are kept.
    fn load_what_fits(&mut self, part: usize, state: &str) {
        let Some(instance) = &mut self.instances[part] else { return };
        if instance.load(state) {
            return;
        }
        let mut fields = serde_json::from_str::<Map<_, _>>(state).unwrap_or_default();
        // It says which migrations the others need.
        let (mut kept, mut lost) = (Map::from_iter(fields.remove_entry(VERSION_KEY)), Vec::new());
        for (key, value) in fields {
            kept.insert(key.clone(), value);
            if !instance.load(&Json::from(kept.clone()).to_string()) {
                kept.remove(&key);
                lost.push(key);
            }
        }
        let is_partial = instance.load(&Json::from(kept).to_string()) && !lost.is_empty();
        let what = if is_partial { lost.join(", ") } else { "its state".into() };
        let cause = format!("the new build cannot read what the old one saved for {what}, so that starts over");
        self.shared.note_incident(self.shared.remark(part, Severity::WARNING, "", &cause));
    }
}
