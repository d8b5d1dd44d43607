//! The Sound Maker and the Chart Writer.

mod charts;
mod editing;
mod files;
mod listening;
mod neon_pulse;

use beatwright_session::panels::PanelKind;
use beatwright_synth::Tune;
use beatwright_tests::studio::Studio;

const PANEL: PanelKind = PanelKind::SoundMaker;
const SONG: &str = "Music/Mine.tune";
const CHART: &str = "Tables/Mine.table";
/// Eight seconds, so that it renders quickly.
const RECIPE: &str = "# For the first level\nformat = 1\nstyle = \"house\" # or funk?\ntempo = 120\nbars = 4\n";

/// The empty template with a tune, which is open in the Sound Maker.
fn studio_with(recipe: &str) -> Studio {
    let mut studio = Studio::open("empty", &[(SONG, recipe)]);
    studio.run("SoundMaker.Open", &[("path", SONG)]);
    studio
}

#[track_caller]
fn set(studio: &mut Studio, property: &str, value: &str) {
    studio.run("SoundMaker.Set", &[("property", property), ("value", value)]);
}

fn tune_in(studio: &Studio, path: &str) -> Tune {
    Tune::parse(&studio.file(path)).unwrap()
}
