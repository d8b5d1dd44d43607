//! Hearing an asset without playing the game.

use std::collections::BTreeMap;

use super::Editor;
use super::wire::{Effect, Question};
use crate::Value;

impl Editor<'_> {
    /// Runs a scene of the plugin's own making, unseen and with sound, in place of whatever is playing. `scene` is the
    /// text of a scene file. Its components follow the project's files as a game's do.
    pub fn audition(&self, scene: &str) {
        self.queue(Effect::Audition { scene: scene.into() });
    }

    /// Ends the audition, if there is one.
    pub fn stop_audition(&self) {
        self.audition("");
    }

    /// Has the entity with this id do an action in the audition's next step.
    pub fn audition_act(&self, entity: &str, action: &str, argument: impl Into<Value>) {
        self.queue(Effect::AuditionAct { entity: entity.into(), action: action.into(), argument: argument.into() });
    }

    /// Sends a message in the audition's next step.
    pub fn audition_send(&self, message: &str, data: impl Into<Value>) {
        self.queue(Effect::AuditionSend { message: message.into(), data: data.into() });
    }

    /// The outputs of the entity with this id, by name, while an audition that has it is running or loading.
    pub fn audition_outputs(&self, entity: &str) -> Option<BTreeMap<String, Value>> {
        self.ask(Question::AuditionOutputs { entity: entity.into() }).ok().flatten()
    }

    /// For meters: the peak of each sound that steered voices are playing in the audition, or else in the running game, by
    /// its path. It is after envelopes and volumes, and before filters and the player's own volumes.
    pub fn levels(&self) -> BTreeMap<String, f32> {
        self.ask(Question::Levels).unwrap_or_default()
    }
}
