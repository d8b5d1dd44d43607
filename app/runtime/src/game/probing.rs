//! Reaching into a game, for the test of whether a plugin keeps the rules.

use beatwright_plugin::abi::{Frame, Phase};
use beatwright_plugin::{EntityId, Message, Value};

use super::Game;
use crate::Outside;

/// One component of a running game.
#[derive(Clone, Debug, PartialEq)]
pub struct ComponentState {
    /// The entity that it is on.
    pub entity: EntityId,
    /// Its kind's position in the registry.
    pub kind: usize,
    /// What it has last published.
    pub outputs: Vec<Value>,
    /// What it saves. `None` if it has broken down, which [`Game::problems`] then explains.
    pub saved: Option<String>,
}

impl Game {
    /// Every component, in the order in which they step.
    pub fn component_states(&mut self) -> Vec<ComponentState> {
        let count = self.instances.len();
        let state = |index| {
            let saved = self.save_part(index);
            let part = &self.shared.world.parts[index];
            ComponentState { entity: part.entity, kind: part.kind, outputs: part.outputs.clone(), saved }
        };
        (0..count).map(state).collect()
    }

    /// Prepares every component although nothing has changed.
    pub fn prepare_again(&mut self, outside: &mut Outside<'_>) {
        self.shared.needs_preparing = true;
        self.prepare(outside);
    }

    /// Has every component plan its presses, and makes none of them.
    pub fn plan_in_vain(&mut self, outside: &mut Outside<'_>) {
        let frame = Frame { times: self.shared.state.times, ..Frame::default() };
        for kind in 0..self.shared.registry.kinds().len() {
            self.run(kind, Phase::PLAN, &frame, outside);
        }
        self.shared.planned.clear();
    }

    /// Sends a message from the game itself, which the next step delivers. No replay has it.
    pub fn send_unrecorded(&mut self, name: &str, data: Value) {
        self.shared.send(Message { time: self.times().now, name: name.into(), from: EntityId::NONE, data });
    }
}
