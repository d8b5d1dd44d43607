//! A drumming genre: strike the drum's face for a don and its rim for a ka.

mod drum;
mod from_lanes;
mod genre;
#[cfg(test)]
mod tests;
mod tja;

use beatwright_plugin::editor::{Icon, Importer, ProjectTemplate};
use beatwright_plugin::{PluginBuilder, export_plugin};

/// Files of the sample project, each with its path there.
macro_rules! project_files {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../project/", $path)))),*] };
}

/// What the ready-made drum needs in a project.
const DRUM_FILES: [(&str, &str); 5] = project_files![
    "Music/Lantern Run.tune",
    "Sounds/Don.tune",
    "Sounds/Ka.tune",
    "Tables/Lantern Run Taiko.table",
    "Tables/Lantern Run Taiko Go-Go.table",
];

const GAME_FILES: [(&str, &str); 10] = project_files![
    "beatwright.toml",
    "Images/Drum.svg",
    "Images/Festival.svg",
    "Music/Paper Tiger.tune",
    "Prefabs/Calibration.prefab",
    "Scenes/Play.scene",
    "Scenes/Songs.scene",
    "Scenes/Title.scene",
    "Tables/Paper Tiger Taiko.table",
    "Tables/Paper Tiger Taiko Go-Go.table",
];

fn game() -> ProjectTemplate {
    let game = ProjectTemplate::new("taiko", "Drum Festival", "A drumming game with a title, two songs and results.");
    let files = DRUM_FILES.into_iter().chain(GAME_FILES);
    files.fold(game.icon(Icon::MUSIC), |game, (path, text)| game.file(path, text.as_bytes()))
}

export_plugin!(
    PluginBuilder::new("taiko", "Taiko", env!("CARGO_PKG_VERSION"))
        .chart_component::<drum::Drum>(genre::genre().timeline_info())
        .input_action(genre::LEFT_KA, &["D", "Pad Left"])
        .input_action(genre::LEFT_DON, &["F", "Pad Down"])
        .input_action(genre::RIGHT_DON, &["J", "Pad A"])
        .input_action(genre::RIGHT_KA, &["K", "Pad B"])
        .template_with_files("Genres/Taiko/Create Drum", include_str!("../templates/drum.scene"), &DRUM_FILES)
        .project_template(game())
        .importer(Importer::new("TJA", &["tja"], tja::read).for_component("drum"))
        .command(from_lanes::command())
);
