//! What the plugin adds to the editor: lanes on the timeline, commands that hand out IDs, and a check.

mod lanes;
mod numbering;
mod strays;
mod suggestions;

use beatwright_plugin::editor::Check;
use beatwright_plugin::{Context, EntityId, PluginBuilder, Timeline};

pub use suggestions::KnownIds;

pub fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    plugin
        .chart_companion(crate::level_events::SUFFIX)
        .check(Check::of_files("table", strays::check))
        .command(numbering::for_notes())
        .command(numbering::for_entities())
        .template("Logic/Create Level Events", include_str!("../../templates/level_events.scene"))
}

/// Puts a table of events under the notes. A running game has no timeline, and is spared the work.
pub fn describe(table: &str, entities: &[(EntityId, String)], known: &mut KnownIds, game: &Context<'_>) {
    if game.times().previewing {
        game.describe_timeline(&Timeline {
            table_lanes: vec![lanes::of_events(table, known.suggestions(entities, game))],
            note_fields: vec![lanes::id_of_notes()],
            animates_scene: true,
            ..Timeline::default()
        });
    }
}
