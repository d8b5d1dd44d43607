//! Joining the editor's real window.

use std::os::unix::fs::MetadataExt;

use beatwright_tests::agent::Agent;
use beatwright_tests::desk::{Desk, Key, Priority, read, wait_for};
use beatwright_tests::simulation::chart;
use serde_json::json;

use super::{TAPS, assert_mentions, screenshot};

const CHART: &str = "game/Tables/Groove.table";

#[test]
fn an_agent_keeps_its_place_while_editors_come_and_go() {
    let desk = Desk::new(Priority::Ordinary);
    desk.run(&["new", "game", "--template", "lanes"]);
    desk.save_by_rename(CHART, &chart(&[]));
    std::os::unix::fs::symlink("game", desk.path("alias")).unwrap();
    let agent = Agent::start(desk.beatwright(&["mcp", "alias"]));
    let is_joined = || agent.call("project_overview", json!({}))["editor_is_open"] == true;
    let open_editor = || {
        let opened = desk.open(desk.beatwright(&["game"]));
        wait_for("the agent to join", || is_joined().then_some(()));
        opened
    };
    agent.set("Chart", "Difficulty", "Hard");
    agent.set("Chart", "Snap", "1/4");
    assert!(!is_joined());

    let (editor, window) = open_editor();
    let sockets = std::fs::metadata(format!("/tmp/beatwright-{}", rustix::process::geteuid().as_raw())).unwrap();
    assert_eq!(sockets.mode() & 0o777, 0o700);
    let before = screenshot(&agent, json!({ "of": "window" }));
    agent.invoke("Chart", "RecordTake", json!({ "taps": TAPS }));
    assert_mentions(&read(&desk.path(CHART)), &["Beat = 10, Lane = 4, Hold = 2, Difficulty = \"Hard\""]);
    let after = screenshot(&agent, json!({ "of": "window" }));
    assert!(after != before && after.dimensions() == desk.display.screenshot(window).dimensions());
    let played = agent.call("game_step", json!({ "seconds": 1 }));
    assert_eq!((&played["time"], &played["state"]), (&json!(1.0), &json!("Paused")));
    agent.call("game_stop", json!({}));

    // The take is in the user's own history.
    desk.display.chord(Key::Control, Key::Z);
    wait_for("the user's undo", || (read(&desk.path(CHART)) == chart(&[])).then_some(()));
    assert_eq!(agent.call("redo", json!({}))["redone"], "Take 1");

    // Killed, it leaves its socket behind.
    drop(editor);
    assert!(!is_joined());
    agent.invoke("Chart", "AddNote", json!({ "beat": 20, "lane": 1 }));
    assert_mentions(&read(&desk.path(CHART)), &["Beat = 20, Lane = 1, Difficulty = \"Hard\""]);

    let (editor, _) = open_editor();
    assert_eq!(agent.property("Chart", "NoteLines").as_array().unwrap().len(), 4);
    desk.display.chord(Key::Control, Key::Q);
    editor.finish();
    assert!(!is_joined());
}
