//! `new`, `check`, `table export` and `plugin list`, and what every command has in common.

use std::process::Command;

use beatwright_tests::program::{beatwright, library, template};
use serde_json::{Value as Json, json};

use super::shell::Shell;
use super::stage::*;

#[test]
fn every_template_is_made_and_passes_check_without_a_warning() {
    let shell = Shell::new(&[], "");
    for name in template("").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let folder = format!("my games/夜 {name}");
        assert_eq!(shell.run(&["new", &folder, "--template", &name]).status, 0);
        let checked = shell.run(&["check", &folder]);
        assert_eq!((checked.status, checked.stdout + &checked.stderr), (0, String::new()), "{name}");
    }
}

#[test]
fn wrong_usage_exits_with_2_and_a_problem_in_the_input_with_1() {
    let shell = Shell::new(&[], "");
    let cases: [(&[&str], i32, &str); 15] = [
        (&["new", "other", "--template", "polka"], 2, "lanes"),
        (&["table", "export", "a.table", "--format", "xml"], 2, "json"),
        (&["play", "game", "--headless", "--fps", "0"], 2, "--fps"),
        (&["play", "game", "--headless", "--size", "big"], 2, "1280x720"),
        (&["play", "game", "--headless", "--set", "Speed=3"], 2, "Entity.Component.Field"),
        (&["play", "game", "--headless", "--setting", "AudioOffset=1001"], 2, "-1000 to 1000"),
        (&["play", "game", "--headless", "--replay", "a", "--autoplay"], 2, "--autoplay"),
        (&["new", "game", "--template", "empty"], 1, "not empty"),
        (&["check", "nowhere"], 1, "nowhere does not exist"),
        (&["table", "export", "a.table"], 1, "a.table cannot be read"),
        (&["play", "game/Music", "--headless"], 1, "no beatwright.toml"),
        (&["play", "game", "--headless", "--scene", "Title"], 1, "no scene \"Title\"; choose from Play"),
        (&["play", "game", "--headless", "--set", "Note Lanes.Note Lanes.Sped=3"], 1, "no setting \"Sped\""),
        (&["play", "game", "--headless", "--until", "Never"], 1, "\"Never\" was not sent"),
        (&["play", "game", "--headless", "--replay", "game/beatwright.toml"], 1, "not a Beatwright replay"),
    ];
    for (arguments, status, mentions) in cases {
        let outcome = shell.run(arguments);
        let is_right = outcome.status == status && outcome.stdout.is_empty() && outcome.stderr.contains(mentions);
        assert!(is_right, "{arguments:?}: {outcome:?}");
    }
}

#[test]
fn check_lists_every_problem_with_its_place_and_fails_only_on_errors() {
    let warned = Shell::new(&[], "sped = 3").run(&["check", "game"]);
    assert!(warned.status == 0 && warned.stdout.starts_with("Scenes/Play.scene:7: warning: "), "{warned:?}");
    let shell = Shell::new(&["Beat = \"x\", Lane = 1", "Beat = 1, Lane = 9"], "hit_sound = \"gone.wav\"");
    shell.write("game/Scenes/Other.scene", "format = 1\n[entities.a\n");
    shell.write("game/Unused.tune", "format = 1\ntempo = 5\n");
    let failed = shell.run(&["check", "game"]);
    let places: Vec<_> = failed.stdout.lines().map(|line| line.split_once(": ").unwrap().0).collect();
    let expected =
        ["Scenes/Other.scene:2", "Scenes/Play.scene:7", "Tables/Song.table:9", "Tables/Song.table:10", "Unused.tune:2"];
    assert_eq!((failed.status, places), (1, expected.into()), "{failed:?}");
}

#[test]
fn a_table_is_exported_with_its_formulas_worked_out_or_not_at_all() {
    let shell =
        Shell::new(&["Beat = \"=4 * 4 + 0.5\", Lane = 3", "Beat = 2, Lane = 1, Difficulty = \"Easy, Hard\""], "");
    let export = |format| shell.run(&["table", "export", "game/Tables/Song.table", "--format", format]);
    assert_eq!(
        serde_json::from_str::<Json>(&export("json").stdout).unwrap(),
        json!([
            { "_name": "Note 1", "Beat": 16.5, "Lane": 3 },
            { "_name": "Note 2", "Beat": 2, "Lane": 1, "Difficulty": "Easy, Hard" },
        ])
    );
    let csv = export("csv").stdout;
    assert_eq!(csv.lines().skip(1).collect::<Vec<_>>(), ["Note 1,16.5,3,,", "Note 2,2,1,,\"Easy, Hard\""]);
    shell.write("game/Tables/Song.table", table(&["Beat"], &["Beat = \"=Bar * 4\""]));
    let failed = export("json");
    assert_eq!((failed.status, failed.stdout.as_str()), (1, ""));
    assert!(failed.stderr.starts_with("game/Tables/Song.table:4: ") && failed.stderr.contains("Bar"), "{failed:?}");
}

#[test]
fn plugins_come_from_their_libraries_and_a_projects_missing_one_is_named() {
    let shell = Shell::new(&[], &entity("drum", "taiko.drum", ""));
    let listed = shell.run(&["plugin", "list"]);
    let is_listed = |plugin| listed.stdout.contains(&library(plugin).display().to_string());
    assert!(listed.status == 0 && is_listed("rhythm") && is_listed("basics"), "{listed:?}");
    let lacking = shell.run(&["plugin", "list", "game"]);
    assert!(lacking.status == 1 && lacking.stderr.contains("the plugin \"taiko\""), "{lacking:?}");
}

#[test]
fn a_broken_library_is_named_and_not_replaced_by_the_linked_copy() {
    let (shell, broken) = (Shell::new(&[], ""), library("rhythm"));
    let (original, name) = (beatwright(&shell.path("home")), broken.file_name().unwrap().to_str().unwrap());
    // A link, since a copy that is still open for writing in another test's child cannot be run.
    let folder = tempfile::tempdir_in(broken.parent().unwrap()).unwrap();
    let program = folder.path().join(std::path::Path::new(original.get_program()).file_name().unwrap());
    std::fs::hard_link(original.get_program(), &program).unwrap();
    let list = || {
        let mut copy = Command::new(&program);
        copy.envs(original.get_envs().filter_map(|(key, value)| Some((key, value?))));
        shell.run_program(copy, &["plugin", "list"])
    };
    assert!(list().stdout.lines().any(|line| line.starts_with("rhythm") && line.ends_with("(built in)")));
    std::fs::write(folder.path().join(name), "not a library").unwrap();
    let listed = list();
    assert!(listed.status == 1 && listed.stderr.contains(&format!("{name} is not loaded")), "{listed:?}");
    assert!(listed.stdout.contains("basics") && !listed.stdout.contains("Note Lanes"), "{listed:?}");
    std::fs::write(folder.path().join(name), &std::fs::read(&broken).unwrap()[..20_000]).unwrap();
    let listed = list();
    assert!(listed.status == 1 && listed.stderr.contains(&format!("{name} is not loaded")), "{listed:?}");
}

#[test]
fn the_manuals_reference_is_what_the_declarations_say() {
    let printed = Shell::new(&[], "").run(&["plugin", "reference"]).stdout;
    let is_current = printed == include_str!("../../../docs/components.md");
    assert!(is_current, "run: ./dev run plugin reference > docs/components.md");
}

#[test]
fn a_reader_of_problems_that_has_had_enough_changes_no_status() {
    let shell = Shell::new(&["Beat = 1, Lane = 9"], "");
    for (arguments, status) in [(&["check", "game"][..], 1), (&["play", "game", "--headless", "--seconds", "0.1"], 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut program = beatwright(&shell.path("home"));
        let ended = program.current_dir(shell.path("")).args(arguments).stderr(writer).output().unwrap();
        assert_eq!((ended.status.code(), shell.run(arguments).status), (Some(status), status), "{arguments:?}");
    }
}
