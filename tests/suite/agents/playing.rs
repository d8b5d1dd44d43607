//! Stepping and playing the game.

use std::time::Duration;

use serde_json::json;

use super::{Site, assert_mentions, screenshot};

const NOTES: [&str; 3] = ["Beat = 4, Lane = 1", "Beat = 5, Lane = 2, Hold = 2", "Beat = 8, Lane = 3"];

#[test]
fn timed_presses_are_judged_the_same_however_the_steps_are_split() {
    let site = Site::with_notes(&NOTES);
    let agent = site.agent();
    let whole = agent.call("game_step", json!({ "seconds": 5, "presses": "Lane1@2.0, 2@2.51-3.5, lane 3@4.07" }));
    let lanes = &whole["outputs"]["Note Lanes"];
    assert_eq!(
        [&whole["time"], &lanes["Perfects"], &lanes["Greats"], &lanes["Misses"]],
        [&json!(5.0), &json!(3), &json!(1), &json!(0)]
    );
    assert_eq!(whole["message_counts"]["Hit"], 4);

    let presses = json!([{ "action": "Lane1", "down": 2 }, { "action": "Lane2", "down": 2.51, "up": 3.5 }]);
    agent.call("game_step", json!({ "restart": true, "steps": 200, "presses": presses }));
    assert_mentions(&agent.refused("game_step", json!({ "presses": "Lane3@1" })), &["past", "restart"]);
    let split = agent.call("game_step", json!({ "steps": 100, "presses": "Lane3@4.07" }));
    assert_eq!((&split["time"], &split["outputs"]["Note Lanes"]), (&whole["time"], lanes));

    agent.invoke("Game", "Seek", json!({ "seconds": 3.75 }));
    let again = agent.call("game_step", json!({ "seconds": 1.25, "entity": "note lanes" }));
    assert_eq!((&again["time"], &again["outputs"]["Note Lanes"]["Misses"]), (&json!(5.0), &json!(1)));
}

#[test]
fn a_game_plays_in_real_time_takes_actions_and_is_pictured() {
    let site = Site::with_notes(&NOTES);
    let agent = site.agent();
    let scene = screenshot(&agent, json!({ "width": 160, "height": 120 }));
    assert_eq!(agent.call("game_play", json!({ "autoplay": true }))["state"], "Playing");
    while agent.property("Game", "Time").as_f64() < Some(0.1) {
        std::thread::sleep(Duration::from_millis(20));
    }
    let paused = agent.call("game_pause", json!({}));
    assert_eq!(
        (&paused["state"], agent.property("Game", "Time").as_f64()),
        (&json!("Paused"), paused["time"].as_f64())
    );
    assert_eq!(agent.call("game_step", json!({ "until": "Hit" }))["outputs"]["Note Lanes"]["Score"], 300);
    assert!(screenshot(&agent, json!({ "width": 160, "height": 120 })) != scene);
    assert!(screenshot(&agent, json!({ "of": "scene", "width": 160, "height": 120 })) == scene);
    assert_mentions(&agent.refused("screenshot", json!({ "of": "window" })), &["no window"]);

    assert_mentions(&agent.refused("game_action", json!({ "entity": "Note Lanes", "action": "Begin" })), &["Start"]);
    let acted = agent.call("game_action", json!({ "entity": "Note Lanes", "action": "play", "argument": "Hard" }));
    assert_eq!(
        [&acted["outputs"]["Note Lanes"]["Playing"], &acted["outputs"]["Note Lanes"]["Score"]],
        [&json!("Hard"), &json!(0)]
    );
    let waited = agent.call("game_step", json!({ "until": "Never", "seconds": 0.5 }));
    assert_eq!(waited["notes"], json!(["\"Never\" was not sent."]));
    agent.call("game_stop", json!({}));
    assert_eq!(agent.property("Game", "State"), "Stopped");
}

#[test]
fn a_script_is_written_run_and_mended() {
    let site = Site::new("empty", &[]);
    let (agent, path) = (site.agent(), "Scripts/Tally.rhai");
    assert_mentions(agent.call("manual", json!({ "page": "Scripts" }))["text"].as_str().unwrap(), &["fn pressed"]);
    let script = "output(\"Jumps\", 0);\nfn pressed(press) { this.jumps += ; }\n";
    agent.call("file_write", json!({ "path": path, "text": script }));
    agent.call("entity_add", json!({ "name": "Tally", "components": { "Script": { "File": path } } }));
    assert_mentions(agent.call("check", json!({}))["problems"][0].as_str().unwrap(), &["Scripts/Tally.rhai:2"]);
    agent.call("file_edit", json!({ "path": path, "old": "+= ;", "new": "+= 1;" }));
    let played = agent.call("game_step", json!({ "seconds": 1, "presses": "Jump, Jump@0.5, Jump@2", "clock": "now" }));
    assert_eq!(played["outputs"]["Tally"]["Jumps"], 2);

    // The Script panel is a plugin's.
    assert_eq!(agent.invoke("Script", "Open", json!(path))["properties"]["OpenedFile"], path);
}
