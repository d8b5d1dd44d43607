//! The Changes panel.

use beatwright_audio::Output;

use super::Properties;
use crate::{Commands, Workspace};

#[derive(Default)]
pub(crate) struct State {}

impl Workspace {
    pub(crate) fn follow_changes(&mut self) {}

    pub(crate) fn advance_changes(&mut self, _: &mut dyn Output) {}
}

pub(super) fn properties(_: &Workspace) -> Properties {
    Vec::new()
}

pub(super) fn add_commands(_: &mut Commands) {}
