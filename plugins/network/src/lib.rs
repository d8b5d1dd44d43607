//! Network play without code: hosting, joining, a lobby and a scoreboard.

mod host;
mod join;
mod lobby;
mod network_only;
mod roster;
mod scoreboard;

use beatwright_plugin::{Context, EntityId, PluginBuilder, Severity, Value, export_plugin};

/// What the player has typed in a text field, or without one a setting's own text.
fn typed_or(field: EntityId, setting: &str, game: &Context<'_>) -> String {
    Some(game.output(field, "Text").to_string())
        .filter(|text| !text.trim().is_empty())
        .unwrap_or_else(|| setting.into())
}

fn check_field(setting: &str, field: EntityId, game: &Context<'_>) {
    if field != EntityId::NONE && game.output(field, "Text") == Value::Empty {
        game.report(Severity::WARNING, setting, "pick an entity that has a Text Field");
    }
}

export_plugin!(
    PluginBuilder::new("network", "Network", env!("CARGO_PKG_VERSION"))
        .component::<host::Host>()
        .component::<join::Join>()
        .component::<lobby::Lobby>()
        .component::<network_only::NetworkOnly>()
        .component::<scoreboard::Scoreboard>()
        .template("Network/Create Network Menu", include_str!("../templates/network_menu.scene"))
        .template("Network/Create Scoreboard", include_str!("../templates/scoreboard.scene"))
);
