//! Importing and exporting other games' charts.

use crate::Commands;

pub(super) fn add_commands(_: &mut Commands) {}
