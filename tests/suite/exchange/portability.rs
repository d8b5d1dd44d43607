//! What `check` says of a project that would break on a teammate's machine.

use beatwright_platform::disk::Folder;
use beatwright_project::Files;

use super::Desk;

const SCENE: &str = "my game/Scenes/Play.scene";

#[track_caller]
fn assert_problems(desk: &Desk, expected: &[(&str, &str)]) {
    let outcome = desk.run(&["check", "my game"]);
    assert_eq!((outcome.status, outcome.stdout.lines().count()), (1, expected.len()), "{}", outcome.stdout);
    for (line, (place, mention)) in outcome.stdout.lines().zip(expected) {
        assert!(line.starts_with(place) && line.contains(mention), "{line}");
    }
}

#[test]
fn a_project_with_windows_line_endings_checks_and_plays_the_same() {
    let desk = Desk::new();
    let play = || {
        desk.succeed(&["play", "my game", "--headless", "--autoplay", "--seconds", "5", "--report", "report.json"]);
        serde_json::from_str::<serde_json::Value>(&desk.read("report.json")).unwrap()["outputs"].take()
    };
    let before = play();
    for path in Folder::new(desk.path("my game")).list().iter().map(|path| format!("my game/{path}")) {
        if let Ok(text) = std::fs::read_to_string(desk.path(&path)) {
            desk.write(&path, text.replace('\n', "\r\n"));
        }
    }
    assert_eq!(desk.succeed(&["check", "my game"]), "");
    assert!(before["Note Lanes"]["Score"].as_i64() > Some(0));
    assert_eq!(play(), before);
}

#[test]
fn a_path_in_the_wrong_case_is_reported_once_with_its_real_spelling() {
    let desk = Desk::new();
    let scene = desk.read(SCENE);
    let line = 1 + scene.lines().position(|line| line.contains("Music/Groove.tune")).unwrap();
    desk.write(SCENE, scene.replacen("Music/Groove.tune", "music/groove.tune", 1));
    assert_problems(&desk, &[(&format!("Scenes/Play.scene:{line}: "), "the file, which is \"Music/Groove.tune\"")]);
}

#[test]
fn paths_in_tables_and_the_manifest_are_checked_too() {
    let desk = Desk::new();
    desk.write("my game/beatwright.toml", "format = 1\nfirst_scene = \"scenes/Play.scene\"\n");
    desk.write("my game/Art/cafe\u{301}.txt", "");
    let table = r#"columns = [{ name = "File", type = "asset" }, { name = "First", type = "number" }]
rows = [
  { _name = "a", File = 'Music\Groove.tune' },
  { _name = "b", File = "Music/Groove.TUNE" },
  { _name = "c", File = "Art/café.txt" },
  { _name = "d", First = "=MIN([tables/Groove.table]!*.Beat)" },
]"#;
    desk.write("my game/Tables/Things.table", table);
    desk.import("Beat,Tempo\n0,120\n", "my game/Tables/groove.tempo");
    let expected = [
        ("Tables/Things.table:4: ", "letter case from the file, which is \"Music/Groove.tune\""),
        ("Tables/Things.table:5: ", "accents"),
        ("Tables/Things.table:6: ", "which is \"Tables/Groove.table\""),
        ("Tables/groove.tempo:1: ", "rename it to Tables/Groove.tempo"),
        ("beatwright.toml:2: ", "which is \"Scenes/Play.scene\""),
    ];
    assert_problems(&desk, &expected);
}

/// Other systems cannot make these files.
#[cfg(target_os = "linux")]
#[test]
fn names_that_windows_cannot_keep_are_reported() {
    let desk = Desk::new();
    let fine = ["Art/console.txt", "Art/com10.txt", "Art/a b.txt"];
    let faulty =
        ["Art/A.txt", "Art/a.txt", "Art/aux.old.txt", "Art/what?.txt", "Notes./one.txt", "Notes./two.txt", "art/b.txt"];
    fine.iter().chain(&faulty).for_each(|path| desk.write(&format!("my game/{path}"), ""));
    let expected = [
        ("Art/a.txt:1: ", "differs from Art/A.txt only in letter case"),
        ("Art/aux.old.txt:1: ", "AUX is reserved"),
        ("Art/what?.txt:1: ", "the character ?"),
        ("Notes./one.txt:1: ", "folder name \"Notes.\": it ends with a dot"),
        ("art/b.txt:1: ", "art differs from Art"),
    ];
    assert_problems(&desk, &expected);
}

#[test]
fn an_unfetched_file_is_named_as_that_whether_or_not_it_is_used() {
    let desk = Desk::new();
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 12345\n", "ab".repeat(32));
    let paths = ["Art/Source.psd", "Music/Groove.ogg", "Tables/Big.table"];
    paths.iter().for_each(|path| desk.write(&format!("my game/{path}"), &pointer));
    desk.write(SCENE, desk.read(SCENE).replace("Groove.tune", "Groove.ogg"));
    let places = paths.map(|path| format!("{path}:1: "));
    assert_problems(&desk, &places.each_ref().map(|place| (place.as_str(), "git lfs pull")));
}
