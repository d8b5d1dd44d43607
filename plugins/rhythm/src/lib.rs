//! Rhythm games: note lanes, a song select, calibration and a hit-error bar.

mod calibration;
mod hit_error_bar;
mod lanes;
mod song_select;

use beatwright_notes::Genre;
use beatwright_plugin::{PluginBuilder, export_plugin};

/// The song and the chart that the ready-made entities bring with them.
const GROOVE: [(&str, &str); 2] = [
    ("Music/Groove.tune", include_str!("../../../projects/lanes/Music/Groove.tune")),
    ("Tables/Groove.table", include_str!("../../../projects/lanes/Tables/Groove.table")),
];

fn with_lane_actions(plugin: PluginBuilder) -> PluginBuilder {
    lanes::keys::INPUT_ACTIONS.iter().fold(plugin, |plugin, (name, controls)| plugin.input_action(name, controls))
}

export_plugin!(
    with_lane_actions(PluginBuilder::new("rhythm", "Rhythm", env!("CARGO_PKG_VERSION")))
        .component::<calibration::Calibration>()
        .component::<hit_error_bar::HitErrorBar>()
        .component::<song_select::SongSelect>()
        .chart_component::<lanes::NoteLanes>(Genre::default().timeline_info())
        .template("Audio/Create Calibration Screen", include_str!("../templates/calibration.scene"))
        .template("Audio/Create Visual Calibration Screen", include_str!("../templates/visual_calibration.scene"))
        .template_with_files("Genres/Rhythm/Create Note Lanes", include_str!("../templates/note_lanes.scene"), &GROOVE)
        .template_with_files(
            "Genres/Rhythm/Create Song Select",
            include_str!("../templates/song_select.scene"),
            &GROOVE
        )
        .template("Genres/Rhythm/Create Hit Error Bar", include_str!("../templates/hit_error_bar.scene"))
);
