//! What a program needs beyond commands to work in the user's place: several calls as one step, and stepping a game.

use beatwright_runtime::{Outside, Playback};

use crate::Workspace;
use crate::command::Outcome;
use crate::history::{Earlier, Way};

/// Steps that are to become one.
#[must_use = "it holds the history until it is joined or rolled back"]
pub struct Group(Earlier);

impl Workspace {
    /// What Redo would make again.
    pub fn redo_label(&self) -> Option<&str> {
        self.history.next(Way::Redo, None)
    }

    /// Has the steps from now on become one, or none. Until then Undo reaches only those.
    pub fn begin_group(&mut self) -> Group {
        Group(self.history.begin())
    }

    /// Makes one step of a group, and gives its label unless nothing has changed. Without a label it takes its last step's.
    pub fn join_group(&mut self, group: Group, label: Option<String>) -> Option<String> {
        let label = self.undo_label().map(|last| label.unwrap_or_else(|| last.into()));
        self.history.join(group.0, label.as_deref().unwrap_or_default());
        label
    }

    /// Takes a group's edits back, and leaves no trace of it.
    pub fn roll_back(&mut self, group: Group) -> Outcome {
        let outcome = self.history.roll_back(group.0, &mut self.project);
        self.follow();
        outcome
    }

    /// The play that is under way, with what its steps read.
    pub fn playback_mut(&mut self) -> Option<(&mut Playback, Outside<'_>)> {
        Some((self.game.playback.as_mut()?, Outside { project: &mut self.project, saves: &mut self.saves }))
    }
}
