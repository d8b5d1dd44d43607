//! The taiko sample, built outside the workspace and loaded from its library, as a stranger's genre would be.

mod charting;
mod playing;
mod program;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use beatwright_platform::disk::Folder;
use beatwright_project::{Files, MemoryFiles};
use beatwright_runtime::Registry;
use beatwright_session::panels::PanelKind;
use beatwright_tests::outside;
use beatwright_tests::studio::Studio;

use crate::engine::stage::{self, SONG, frames, wav};

pub const CHART: &str = "Tables/Song Taiko.table";

fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../plugin-api/samples/taiko")
}

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| outside::build(&sample(), "taiko"));

pub fn plugins() -> Rc<Registry> {
    let mut registry = beatwright_tests::program::plugins();
    registry.add(Some(LIBRARY.display().to_string()), beatwright_platform::libraries::load(&LIBRARY));
    assert_eq!(registry.problems(), []);
    Rc::new(registry)
}

/// The sample's game, starting in one of its scenes.
fn festival(first_scene: &str) -> Arc<MemoryFiles> {
    let (source, files) = (Folder::new(sample().join("project")), MemoryFiles::default());
    for path in source.list() {
        files.write(&path, &source.read(&path).unwrap()).unwrap();
    }
    files.write("beatwright.toml", format!("format = 1\nfirst_scene = '{first_scene}'\n").as_bytes()).unwrap();
    Arc::new(files)
}

/// The text of a chart whose rows may have a Kind and an ID.
pub fn chart(rows: &[&str]) -> String {
    let more = "{ name = \"Kind\", type = \"text\" }, { name = \"ID\", type = \"text\" },\n]\nrows";
    beatwright_tests::simulation::chart(rows).replace("]\nrows", more)
}

/// A drum that plays six seconds of silence at two beats a second. The song has a chart for Note Lanes too.
fn drumming(rows: &[&str]) -> Studio {
    let files = stage::files(
        &["Beat = 1, Lane = 4", "Beat = 2, Lane = 2", "Beat = 2, Lane = 3", "Beat = 4, Lane = 1, Hold = 2"],
        "",
    );
    let drum = stage::entity("drum", "taiko.drum", &format!("song = '{SONG}'"));
    files.write(stage::SCENE, format!("format = 1\n{drum}").as_bytes()).unwrap();
    files.write(SONG, &wav(48_000, (0..frames(6.0)).map(|_| [0; 2]))).unwrap();
    if !rows.is_empty() {
        files.write(CHART, chart(rows).as_bytes()).unwrap();
    }
    Studio::with_plugins(plugins(), files)
}

/// Plays the game from the Chart panel, with keys pressed at these seconds of the song at the speakers.
fn play(studio: &mut Studio, presses: &[(&str, f64)]) {
    studio.run("Chart.PlayGame", &[]);
    studio.wait(0.2);
    let offset = studio.property(PanelKind::Chart, "AudioOffset").number().unwrap() / 1000.0;
    let start = -studio.output("drum", "Song Time").number().unwrap() - offset;
    presses.iter().for_each(|(key, at)| studio.press(key, start + at, start + at + 0.05));
    studio.wait(start + presses[presses.len() - 1].1 + 0.2);
}
