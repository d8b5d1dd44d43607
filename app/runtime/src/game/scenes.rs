//! Going from one scene to the next.

use beatwright_plugin::{EntityId, Message, SCENE_LOADED, Value};

use super::shared::Shared;
use super::{Game, time_of_step};
use crate::Outside;
use crate::facts::{Fact, Question};
use crate::world::World;

impl Shared {
    /// The path of a scene, by its name or path, or why there is none.
    pub fn scene_path(&mut self, name: &str, outside: &mut Outside<'_>) -> Result<String, String> {
        self.ask(Question::ScenePath(name.into()), outside).outcome().map(|path| path.to_string())
    }

    /// Has the game change to a scene as this step ends, or start this one again if the name is empty.
    pub fn choose_next_scene(&mut self, name: &str, outside: &mut Outside<'_>) -> Result<(), String> {
        let path = if name.is_empty() { self.state.scene.clone() } else { self.scene_path(name, outside)? };
        match self.ask(Question::Scene(path.clone()), outside) {
            Fact::Scene(_) => self.next_scene = Some(path),
            _ => return Err(format!("{path} cannot be loaded until its file is fixed")),
        }
        Ok(())
    }
}

impl Game {
    /// At the end of a step, replaces the world if a component has asked for that.
    pub(super) fn change_scene(&mut self, outside: &mut Outside<'_>) {
        self.shared.follow_call(outside);
        let Some(scene) = self.shared.next_scene.take() else { return };
        self.shared.bring_network_to(&scene);
        if !self.shared.replaying {
            outside.saves.catch_up();
        }
        let Shared { state, world, orders, .. } = &mut self.shared;
        state.sounds.leave_scene(time_of_step(state.steps + 1), orders);
        (state.scene, state.is_arriving) = (scene, true);
        (state.flags, state.population) = Default::default();
        state.shelf.retain(|question, _| !matches!(question, Question::Job(..)));
        state.mail.clear();
        state.mail_read.fill(0);
        *world = World::default();
        self.instances.clear();
        self.script.start_over();
        self.shared.needs_preparing = true;
        self.prepare(outside);
    }

    /// Begins a step. Says whether components take part in it: a new scene's first wait for its sounds and images.
    pub(super) fn enter_scene(&mut self) -> bool {
        let Shared { state, awaits_media, .. } = &mut self.shared;
        if !state.is_arriving || *awaits_media {
            return !state.is_arriving;
        }
        let time = state.times.now;
        (state.times.scene_start, state.sounds.music.anchor) = (time, time);
        let data = Value::from(self.scene().name());
        self.shared.send(Message { time, name: SCENE_LOADED.into(), from: EntityId::NONE, data });
        true
    }

    /// Ends a step in which components took part.
    pub(super) fn finish_arriving(&mut self) {
        let Shared { state, orders, .. } = &mut self.shared;
        if std::mem::take(&mut state.is_arriving) {
            state.sounds.end_unclaimed_loop(orders);
        }
    }
}
