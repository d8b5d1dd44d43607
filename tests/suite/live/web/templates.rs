//! Every template in a browser, and the size of the largest.

use std::io::Write;

use beatwright_tests::browser::Browser;
use beatwright_tests::outside::succeed;
use beatwright_tests::program::template;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::Workshop;

/// The scene with the game in it, where a menu comes first.
fn scene_to_play(workshop: &Workshop) -> &'static str {
    if workshop.path("game/Scenes/Play.scene").exists() { "Play" } else { "" }
}

#[test]
fn every_template_runs_and_a_native_replay_of_it_ends_with_the_same_outputs() {
    let (mut browser, mut scores) = (Browser::default(), 0);
    browser.resize([320, 180]);
    for folder in template("").read_dir().unwrap() {
        let name = folder.unwrap().file_name().into_string().unwrap();
        let workshop = Workshop::new(&name);
        let mut native = workshop.beatwright(&["play", "game", "--headless", "--autoplay", "--seconds", "6"]);
        succeed(native.args(["--scene", scene_to_play(&workshop), "--record", "a.replay", "--report", "native.json"]));
        // Through the browser too, where 1.0 becomes 1.
        let native = browser.evaluate(&format!("({})", workshop.read("native.json")));

        let preview = workshop.publish();
        browser.open(&preview.url());
        browser.tap("F9");
        let colours = std::collections::HashSet::<_>::from_iter(browser.screenshot().pixels().copied());
        assert!(colours.len() > 20 || name == "empty", "{name} shows {} colours", colours.len());
        browser.play(&json!({ "replay": ["a.replay", workshop.read("a.replay")] }));
        browser.wait_for("document.body.dataset.stage != 'playing'");
        let report = browser.report();
        for part in ["scene", "outputs", "messages", "warnings"] {
            assert_eq!(report[part], native[part], "{name}: {part}");
        }
        let outputs = report["outputs"].as_object().unwrap().values();
        scores += outputs.filter(|outputs| outputs["Score"].as_f64() > Some(0.0)).count();
        assert_eq!(browser.console(), [""; 0], "{name}");
    }
    assert!(scores >= 3, "only {scores} of the replays scored");
}

#[test]
fn neon_pulse_with_its_songs_is_under_three_megabytes_gzipped() {
    let workshop = Workshop::new("rhythm");
    workshop.publish();
    let gzipped = |file: std::io::Result<std::fs::DirEntry>| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        encoder.finish().unwrap().len()
    };
    let total: usize = workshop.path("site").read_dir().unwrap().map(gzipped).sum();
    assert!(total < 3_000_000, "it is {total} bytes");
    for song in ["First Light", "Neon Avenue", "Overdrive"] {
        assert!(workshop.read("site/game.json").contains(&format!("Music/{song}.tune")));
    }
}
