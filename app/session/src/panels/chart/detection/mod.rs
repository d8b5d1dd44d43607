//! Finding a song's tempo and onsets.

use crate::Commands;

pub(super) fn add_commands(_: &mut Commands) {}
