//! Finding a song's tempo and onsets.

use crate::panels::Properties;
use crate::{Commands, Workspace};

/// What the panel offers from listening to the song.
#[derive(Default)]
pub struct Detection {}

impl Workspace {
    pub(super) fn follow_detection(&mut self) -> bool {
        false
    }
}

pub(super) fn properties(_: &Workspace) -> Properties {
    Vec::new()
}

pub(super) fn add_commands(_: &mut Commands) {}
