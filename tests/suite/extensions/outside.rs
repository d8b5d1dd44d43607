//! What needs no editor: `check` and importers.

use std::sync::Arc;

use beatwright_project::{Files, InlineJobs, Project};
use beatwright_runtime::extensions::importers;

use super::*;

#[test]
fn check_lists_what_the_plugin_finds_by_file_and_line() {
    let scene = "format = 1\n[entities.a]\nname = \"Ayla\"\n[entities.a.components.\"work_shop.fighter\"]\n";
    let marked = "\u{feff}{\r\n\"sprite\": \"None.png\"}\r\n";
    let files = files_of("empty", &[("Scenes/Main.scene", scene), ("Bad.MOVE", "{\n]"), ("Marked.move", marked)]);
    files.write("Wide.move", b"\xff\xfe{\0}\0").unwrap();
    let mut project = Project::open(files, Arc::new(InlineJobs)).unwrap();
    let found = beatwright_runtime::check(&mut project, &registry_with([workshop()]));
    assert_eq!(
        Vec::from_iter(found.iter().map(ToString::to_string)),
        [
            "Bad.MOVE:2: this is no move",
            "Marked.move:2: warning: there is no sprite None.png",
            "Scenes/Main.scene:4: warning: Ayla has no attack",
            "Wide.move:1: this is not UTF-8 text; save the file again as UTF-8",
        ]
    );
}

#[test]
fn an_importer_gets_any_bytes_and_its_failures_name_the_file() {
    let registry = registry_with([workshop()]);
    let taps = importers(&registry).find(|importer| importer.takes("Songs/Intro.TAPS")).unwrap();
    let song = taps.read("Songs/Intro.TAPS", b"\xf01\n4/3\n").unwrap();
    let chart = &song.charts[0];
    assert_eq!((&*song.title, chart.tempo.tempo_at(0.0)), ("Intro.TAPS", 240.0));
    assert_eq!((chart.notes[1].beat.to_string(), &chart.notes[1].cells["Kind"]), ("1 1/3".into(), &"Don".into()));
    let failure = |bytes| taps.read("Songs/A.taps", bytes).unwrap_err().to_string();
    assert!(failure(b"x1\nsoon").starts_with("Songs/A.taps:2: "));
    assert!(failure(b"").starts_with("Songs/A.taps: Workshop: the plugin panicked at "));
}
