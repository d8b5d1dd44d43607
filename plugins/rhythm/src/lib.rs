//! Rhythm games: note lanes, calibration and a hit-error bar.

mod calibration;
mod hit_error_bar;
mod lanes;

use beatwright_plugin::{PluginBuilder, export_plugin};

export_plugin!(
    PluginBuilder::new("rhythm", "Rhythm", env!("CARGO_PKG_VERSION"))
        .component::<calibration::Calibration>()
        .component::<hit_error_bar::HitErrorBar>()
        .chart_component::<lanes::NoteLanes>(lanes::NoteLanes::timeline_info())
        .input_action("Lane1", &["D", "ArrowLeft", "Pad X", "Pad Left"])
        .input_action("Lane2", &["F", "ArrowDown", "Pad A", "Pad Down"])
        .input_action("Lane3", &["J", "ArrowUp", "Pad Y", "Pad Up"])
        .input_action("Lane4", &["K", "ArrowRight", "Pad B", "Pad Right"])
        .template("Audio/Create Calibration Screen", include_str!("../templates/calibration.scene"))
        .template("Audio/Create Visual Calibration Screen", include_str!("../templates/visual_calibration.scene"))
        .template("Genres/Rhythm/Create Hit Error Bar", include_str!("../templates/hit_error_bar.scene"))
);
