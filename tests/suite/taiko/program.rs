//! The sample through the command line, with `--plugin`.

use beatwright_tests::outside::succeed;
use beatwright_tests::program::beatwright;
use serde_json::Value as Json;

use super::*;

fn run(home: &Path, arguments: &[&str]) -> String {
    succeed(beatwright(home).current_dir(home).args(arguments).arg("--plugin").arg(&*LIBRARY))
}

#[test]
fn its_own_tests_pass() {
    assert!(succeed(outside::cargo(&sample()).arg("test")).contains("test result: ok"));
}

#[test]
fn its_template_has_no_problems_and_autoplay_misses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    run(home, &["new", "game", "--template", "taiko"]);
    let checked = run(home, &["check", "game"]);
    assert!(!checked.contains(".table") && !checked.contains(".scene"), "{checked}");
    let play = ["play", "game", "--scene", "Play", "--headless", "--autoplay", "--until", "Song Complete"];
    run(home, &[&play[..], &["--set", "Drum.Drum.Difficulty=Hard", "--report", "report.json"]].concat());
    let report: Json = serde_json::from_slice(&std::fs::read(home.join("report.json")).unwrap()).unwrap();
    let drum = &report["outputs"]["Drum"];
    let chart = std::fs::read_to_string(home.join("game/Tables/Lantern Run Taiko.table")).unwrap();
    let count = |kind: &str| chart.matches(&format!("Kind = \"{kind}\", Difficulty = \"Hard\"")).count();
    assert_eq!([&drum["Perfects"], &drum["Doubles"]], [count("Small") + count("Big"), count("Big")]);
    assert!(drum["Played"] == drum["Notes"] && drum["Best"] == drum["Score"] && drum["Roll Hits"] != 0, "{drum}");
}
