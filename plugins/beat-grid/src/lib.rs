//! Dungeons in which the player and the enemies move a tile on each beat.

mod beats;
mod editing;
mod faults;
mod grid;
mod indicator;
mod level;
mod player;
mod rules;
#[cfg(test)]
mod tests;

use beatwright_plugin::{PluginBuilder, export_plugin};

/// What the ready-made grid brings with it.
const FILES: [(&str, &str); 2] = [
    ("Music/Crypt.tune", include_str!("../templates/Crypt.tune")),
    ("Levels/Crypt.table", include_str!("../templates/Crypt.table")),
];

export_plugin!(editing::add_to(
    PluginBuilder::new("beat_grid", "Beat Grid", env!("CARGO_PKG_VERSION"))
        .chart_component::<grid::BeatGrid>(grid::timeline_info())
        .component::<player::GridPlayer>()
        .component::<indicator::BeatIndicator>()
        .template_with_files("Genres/Beat Grid/Create Beat Grid", include_str!("../templates/grid.scene"), &FILES)
));
