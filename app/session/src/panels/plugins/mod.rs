//! The Plugins panel.

use super::Properties;
use crate::{Commands, Workspace};

pub(super) fn properties(_: &Workspace) -> Properties {
    Vec::new()
}

pub(super) fn add_commands(_: &mut Commands) {}
