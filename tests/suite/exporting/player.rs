//! An exported game with the real player.

use std::fs;
use std::process::Command;

use beatwright_tests::fixtures;
use serde_json::Value as Json;

use super::*;
use crate::engine::stage::entity;

#[test]
fn a_game_plays_as_its_project_did_with_its_own_plugin_and_no_editor() {
    let shell = project("id = \"abc\"\ntitle = \"Dot Dash\"", &entity("dot", "dots.bouncer", ""));
    fs::create_dir_all(shell.path("home/data/beatwright/plugins")).unwrap();
    fixtures::build("dots", &shell.path("home/data/beatwright/plugins"), &["-Cstrip=debuginfo"]);
    shell.write("home/data/beatwright/plugins/libdrums.so", crate::loading::stub("1.0.0"));
    let options = ["--autoplay", "--until", "Song Complete", "--set", "dot.Bouncer.Speed=9"];
    let expected = shell.play(&options);
    let outcome = shell.run(&["export", "game", "--target", "native", "-o", "out"]);
    assert!(outcome.status == 0 && outcome.stdout.starts_with("Exported Dot Dash to out"), "{outcome:?}");
    assert_eq!(files_in(&shell.path(DATA).join("Plugins")), ["dots/libdots.so"]);

    ["game", "home"].iter().for_each(|gone| fs::remove_dir_all(shell.path(gone)).unwrap());
    fs::rename(shell.path("out"), shell.path("moved")).unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let mut game = Command::new(shell.path(program));
        game.env_clear().env("HOME", shell.path("player"));
        shell.run_program(game, arguments)
    };
    let more = ["--headless", "--report", "played.json", "--save-dir", "saves"];
    let outcome = run("moved/Dot Dash", &[&options[..], &more].concat());
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    let report: Json = serde_json::from_str(&text(&shell, "played.json")).unwrap();
    assert_eq!([&report["outputs"], &report["messages"]], [&expected["outputs"], &expected["messages"]]);
    assert_eq!(report["outputs"]["Note Lanes"]["Score"], 600);
    assert!(report["outputs"]["dot"]["Bounces"].as_i64() > Some(0));

    assert_eq!(run("moved/Dot Dash", &["new", "other"]).status, 2);
    fs::rename(shell.path("moved/Dot Dash"), shell.path("alone")).unwrap();
    assert_refused(run("alone", &["--headless"]), "the game's files are not in");
}
