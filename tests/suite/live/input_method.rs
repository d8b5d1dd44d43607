//! Keys and typing while an input method is switched on.

use std::collections::BTreeSet;

use beatwright_tests::desk::{Desk, Key, read, sleep, wait_for};

use super::{PROJECT, REPORT, Stage, list};

/// They spell 한글 on a Korean keyboard.
const HANGUL: [Key; 6] = [Key::G, Key::K, Key::S, Key::R, Key::M, Key::F];

/// Types into a field that has just been asked for. Enter comes while the last syllable is still being composed.
fn type_hangul(desk: &Desk) {
    sleep(1.0);
    for key in HANGUL.into_iter().chain([Key::Enter]) {
        desk.display.tap(key);
        sleep(0.2);
    }
}

#[test]
fn the_editor_composes_in_a_field_and_then_takes_shortcuts_by_letter_and_lanes_by_place() {
    let desk = Stage::new().desk;
    desk.save_by_rename("game/Scenes/한글.scene", &read(&desk.path("game/Scenes/Play.scene")));
    let method = desk.start_input_method();
    let (editor, _) = desk.open(method.serving(desk.beatwright(&[PROJECT])));
    wait_for("the palette to open the scene that was typed", || {
        desk.display.tap(Key::Escape);
        desk.display.chord(Key::Control, Key::K);
        type_hangul(&desk);
        sleep(0.5);
        let project = desk.path("data/beatwright/projects").read_dir().ok()?.flatten().next()?;
        std::fs::read_to_string(project.path().join("work-1.json")).ok()?.contains("한글").then_some(())
    });
    desk.display.chord(Key::Control, Key::P);
    for _ in 0..15 {
        Key::LANES.into_iter().for_each(|key| _ = desk.display.tap(key));
        sleep(0.2);
    }
    desk.report_editors_play(editor, PROJECT, REPORT);
    let report = desk.json(REPORT);
    let actions = BTreeSet::from_iter(list(&report, "presses").iter().filter_map(|press| press["action"].as_str()));
    assert_eq!(report["scene"], "한글");
    assert!(actions.is_superset(&["Lane1", "Lane2", "Lane3", "Lane4"].into()), "{actions:?}");
}

#[test]
fn a_games_text_field_takes_what_is_composed() {
    let stage = Stage::new();
    let (desk, method) = (&stage.desk, stage.desk.start_input_method());
    let scene = "format = 1\n[entities.a]\nname = \"Name\"\n[entities.a.components.\"basics.text_field\"]\n";
    desk.save_by_rename("game/Scenes/Play.scene", scene);
    let game = desk.open(method.serving(desk.beatwright(&["play", PROJECT, "--size", "640x360", "--report", REPORT])));
    desk.display.point(game.1, [320, 180]);
    sleep(2.0);
    desk.display.click();
    type_hangul(desk);
    let field = &stage.close(game)["outputs"]["Name"];
    assert_eq!((&field["Text"], &field["Is Typing"]), (&"한글".into(), &false.into()));
}
