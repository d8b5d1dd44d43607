//! Music that follows the game.
//!
//! A file is read into a [`Score`], which with its sounds' lengths is a [`Repertoire`]. A `Performance` of that is plain
//! data, stepped through time, and comes to a list of voices, each with a gain over time, that the host is told of.

mod adaptive_music;
mod checks;
mod curve;
mod grid;
mod loading;
mod location;
mod music_box;
mod performance;
mod repertoire;
mod score;
mod tree;
mod voices;

use beatwright_plugin::PluginBuilder;
use beatwright_plugin::editor::{AssetKind, Icon};
pub use grid::{Grid, INSTANT};
pub use location::{Anchor, Location, Span, Unit};
pub use repertoire::{MeasuredPiece, Repertoire, Stem};
pub use score::*;

pub(crate) fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    const STARTER: &str = include_str!("../../templates/Starter.music");
    let kind = AssetKind::new("Music", EXTENSION).icon(Icon::TREE).folder("Music").opening_in("Music");
    let files = [
        ("Music/Journey.music", include_str!("../../templates/Journey.music")),
        ("Music/Journey.tune", include_str!("../../templates/Journey.tune")),
    ];
    plugin
        .component::<adaptive_music::AdaptiveMusic>()
        .component::<music_box::MusicBox>()
        .asset_kind(kind.starting_with(STARTER).checked_by(checks::check))
        .template_with_files(
            "Audio/Create Adaptive Music",
            include_str!("../../templates/adaptive_music.scene"),
            &files,
        )
        .template("Audio/Create Music Box", include_str!("../../templates/music_box.scene"))
}
