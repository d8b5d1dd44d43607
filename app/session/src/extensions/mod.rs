//! What plugins add to the editor. A plugin only describes: the state of its panels, its edits and their undo are here.

use std::rc::{Rc, Weak};

use beatwright_runtime::extensions::Checks;
use beatwright_runtime::{PlayerInput, Registry};

use crate::Workspace;

#[derive(Default)]
pub(crate) struct State {
    /// The plugins that `checks` are of.
    registry: Weak<Registry>,
    checks: Checks,
    seconds: f64,
}

impl Workspace {
    pub(crate) fn advance_extensions(&mut self, input: &PlayerInput) {
        self.extensions.seconds = input.complete_until.0.seconds();
    }

    pub(crate) fn follow_extensions(&mut self) {
        let state = &mut self.extensions;
        if !std::ptr::eq(state.registry.as_ptr(), Rc::as_ptr(&self.registry)) {
            (state.registry, state.checks) = (Rc::downgrade(&self.registry), Checks::of(&self.registry));
        }
        state.checks.follow(&mut self.project, &self.registry);
    }
}
