//! What version 1 stored opens whole in every later release. The files in `tests/fixtures/v1` are never edited.

mod components;
mod newer;
mod project;
mod user;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use beatwright_platform::disk::Folder;
use beatwright_project::{Files, MemoryFiles};

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1").join(path)
}

fn text_of(path: &str) -> String {
    std::fs::read_to_string(fixture(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// A copy in memory of one of the fixture's folders.
fn files_in(folder: &str) -> Arc<MemoryFiles> {
    let (source, files) = (Folder::new(fixture(folder)), MemoryFiles::with(&[]));
    source.list().iter().for_each(|path| files.write(path, &source.read(path).unwrap()).unwrap());
    Arc::new(files)
}

/// A file's text as a later release might write it.
#[track_caller]
fn of_format_2(text: &str) -> String {
    let newer = text.replacen("format = 1", "format = 2", 1).replacen("\"format\":1", "\"format\":2", 1);
    assert_ne!(newer, text, "it has no format number");
    newer
}

/// A command, with its arguments.
type Typed = (&'static str, &'static [(&'static str, &'static str)]);

/// For each kind of file that the editor writes: one of them, and the commands that change a value in it.
const EDITS: [(&str, &[Typed]); 9] = [
    ("beatwright.toml", &[("Project.Set", &[("setting", "title"), ("value", "Other")])]),
    (
        "Scenes/Song.scene",
        &[("Inspector.Set", &[("entity", "Left Sign"), ("component", ""), ("setting", "layer"), ("value", "4")])],
    ),
    (
        "Prefabs/Sign.prefab",
        &[
            ("Assets.Open", &[("path", "Prefabs/Sign.prefab")]),
            ("Inspector.Set", &[("entity", "Label"), ("component", "Text"), ("setting", "Size"), ("value", "2")]),
        ],
    ),
    (
        "Tables/Kinds.table",
        &[
            ("Tables.Open", &[("table", "Kinds")]),
            ("Tables.SetCell", &[("row", "Bat"), ("column", "Pace"), ("value", "2")]),
        ],
    ),
    (
        "Tables/Written.tempo",
        &[("Chart.Open", &[("chart", "Written")]), ("Chart.SetTempo", &[("beat", "2"), ("tempo", "200")])],
    ),
    (
        "Music/Composed.tune",
        &[
            ("SoundMaker.Open", &[("path", "Music/Composed.tune")]),
            ("SoundMaker.Set", &[("property", "tempo"), ("value", "190")]),
        ],
    ),
    (
        "Actions/Hero.actions",
        &[
            ("Assets.Open", &[("path", "Actions/Hero.actions")]),
            ("Actions.Press", &[("button", "Dash")]),
            ("Actions.Set", &[("property", "Priority"), ("value", "4")]),
        ],
    ),
    (
        "Music/Cave.music",
        &[
            ("Assets.Open", &[("path", "Music/Cave.music")]),
            ("Music.Press", &[("button", "Mood")]),
            ("Music.Set", &[("property", "Starts in"), ("value", "Danger")]),
        ],
    ),
    (
        "Sounds/Hum.sound",
        &[("Assets.Open", &[("path", "Sounds/Hum.sound")]), ("Music.Set", &[("property", "Fade out"), ("value", "2")])],
    ),
];
