//! Sounds that follow the game through parameters.

mod component;
mod event;
mod feeds;
mod goal;
mod loading;
mod read;
mod take;
#[cfg(test)]
mod tests;

use beatwright_plugin::PluginBuilder;
use beatwright_plugin::editor::{AssetKind, Icon};

pub use event::*;
pub(crate) use feeds::{action_of, key_of};
pub(crate) use loading::Loaded;
pub(crate) use read::{FADES, VALUES, letters_of};
pub(crate) use take::{Placing, Sighting, Take};

/// What a new file holds.
pub(crate) const STARTER: &str = "format = 1\n\n[parameters]\nIntensity = { start = 0.5 }\n";

pub(crate) fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    let kind = AssetKind::new("Sound event", EXTENSION).icon(Icon::WAVEFORM).folder("Sounds").starting_with(STARTER);
    plugin
        .component::<goal::GoalProgress>()
        .component::<component::SoundEvent>()
        .asset_kind(kind.opening_in(crate::panel::TITLE).checked_by(loading::check))
        .template("Audio/Create Sound Event", include_str!("../../templates/sound_event.scene"))
}
