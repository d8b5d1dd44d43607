//! The host functions that plugins call, with a module for each subject.

mod component;
mod declaring;
mod entities;
mod files;
mod music;
mod neighbors;
mod network;
mod overriding;
mod picture;
mod player;
mod sounds;

use beatwright_plugin::abi::Phase;
use beatwright_plugin::{Cue, EntityId, Value};

use super::shared::Shared;
use crate::Outside;
use crate::facts::{Fact, Question};
use crate::table_data::TableData;
use crate::world::Remark;

/// One call into a plugin.
pub(super) struct Call<'a, 'outside> {
    pub shared: &'a mut Shared,
    pub outside: &'a mut Outside<'outside>,
    /// The kind of component that is running.
    pub kind: usize,
    /// An action counts as a step.
    pub phase: Phase,
}

impl Call<'_, '_> {
    fn may_change(&self) -> bool {
        self.phase == Phase::STEP
    }

    /// Whether settings may be overridden and flags set.
    fn may_pose(&self) -> bool {
        matches!(self.phase, Phase::STEP | Phase::SCRUB)
    }

    fn part(&self, entity: EntityId) -> Option<usize> {
        self.shared.world.part(entity, self.kind)
    }

    /// Drawing and planning are not replayed, so what they ask must leave no trace on the shelf.
    fn ask(&mut self, question: Question) -> Fact {
        let Shared { state, setup, registry, .. } = &*self.shared;
        match self.phase {
            Phase::PREPARE | Phase::STEP => self.shared.ask(question, self.outside),
            _ => state
                .shelf
                .get(&question)
                .cloned()
                .unwrap_or_else(|| setup.answer(&question, None, self.outside, registry)),
        }
    }

    fn ask_value(&mut self, question: Question) -> Value {
        if let Fact::Value(value) = self.ask(question) { value } else { Value::Empty }
    }

    fn table_data(&mut self, name: &str) -> Option<std::sync::Arc<TableData>> {
        if let Fact::Table(data) = self.ask(Question::Table(name.into())) { Some(data) } else { None }
    }

    fn keep_remark(&mut self, part: usize, remark: Remark) {
        match self.phase {
            // A copy's original has said the same.
            Phase::PREPARE if self.shared.world.nodes[self.shared.world.parts[part].node].copy.is_some() => {}
            Phase::PREPARE => self.shared.world.parts[part].remarks.push(remark),
            _ => self.shared.note_incident(remark),
        }
    }

    fn note_loading(&mut self, is_loading: bool) {
        self.shared.awaits_media |= is_loading && self.phase == Phase::PREPARE;
    }

    fn in_time(&self, cue: Cue) -> Cue {
        Cue { at: cue.at.max(self.shared.state.times.schedulable), ..cue }
    }
}
