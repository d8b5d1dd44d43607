//! Actions: a character's moves as data.
//!
//! `data` is what a file holds, and `moveset` joins files and checks them. `engine` has the parts that play a move, which
//! `actor` puts together as a component and `panel` as a preview.

mod actor;
mod data;
mod engine;
mod look;
mod moveset;
mod panel;
mod terrain;
#[cfg(test)]
mod tests;

use beatwright_plugin::editor::{AssetKind, Icon, Place};
use beatwright_plugin::{PluginBuilder, export_plugin};

const FIGHTER: [(&str, &str); 2] = [
    ("Actions/Fighter.actions", include_str!("../templates/Fighter.actions")),
    ("Images/Fighter.svg", include_str!("../templates/Fighter.svg")),
];

export_plugin!(
    PluginBuilder::new("actions", "Actions", env!("CARGO_PKG_VERSION"))
        .component::<actor::Actor>()
        .component::<terrain::Terrain>()
        .input_action("Slash", &["J", "X", "Pad X"])
        .input_action("Slide", &["K", "C", "Pad RB"])
        .input_action("Punch", &["J", "U", "Pad X"])
        .input_action("Kick", &["K", "I", "Pad B"])
        .template_with_files("Genres/Action/Create Fighter", include_str!("../templates/fighter.scene"), &FIGHTER)
        .template_with_files("Genres/Action/Create Rival", include_str!("../templates/rival.scene"), &FIGHTER)
        .template("Genres/Action/Create Ground", include_str!("../templates/ground.scene"))
        .template("Genres/Action/Create Platform", include_str!("../templates/platform.scene"))
        .panel::<panel::Actions>("Actions", Icon::SWORD, Place::Center)
        .asset_kind(
            AssetKind::new("Actions", data::EXTENSION)
                .icon(Icon::SWORD)
                .folder("Actions")
                .starting_with(include_str!("../templates/new.actions"))
                .opening_in("Actions")
                .checked_by(moveset::check_file)
        )
);
