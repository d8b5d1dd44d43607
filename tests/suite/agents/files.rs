//! Text files, other programs' changes, and saves that fail.

use serde_json::json;

use super::{CHART, Site, action, assert_mentions};

#[test]
fn text_files_keep_their_manner_and_their_edits_can_be_undone() {
    let saved = "\u{feff}one\r\ntwo\r\ntwo\r\n";
    let site = Site::new("empty", &[("Notes.txt", saved), ("Images/Dot.svg", "<svg/>")]);
    let (agent, before) = (site.agent(), site.files());
    assert_eq!(agent.call("file_read", json!({ "path": "Notes.txt", "limit": 2 }))["text"], "one\ntwo\n");
    assert_mentions(
        &agent.refused("file_edit", json!({ "path": "Notes.txt", "old": "two", "new": "2" })),
        &["2 times"],
    );
    agent.call("file_edit", json!({ "path": "Notes.txt", "old": "one\ntwo", "new": "1\n2" }));
    agent.call("file_write", json!({ "path": "Images/Dot.svg", "text": "<svg></svg>" }));
    agent.call("file_write", json!({ "path": "Scripts/New.rhai", "text": "" }));
    let texts = ["Notes.txt", "Images/Dot.svg", "Scripts/New.rhai"].map(|path| site.text(path));
    assert_eq!(texts, ["\u{feff}1\r\n2\r\ntwo\r\n", "<svg></svg>", ""]);
    let cause = agent.refused("file_write", json!({ "path": "Scenes/Main.scene", "text": "format = 1\n[[[" }));
    assert_mentions(&cause, &["Scenes/Main.scene:2"]);
    (0..3).for_each(|_| drop(agent.call("undo", json!({}))));
    assert!(site.files() == before);
}

#[test]
fn another_programs_change_is_seen_by_the_very_next_call() {
    let site = Site::with_notes(&["Beat = 0, Lane = 1"]);
    let (agent, text) = (site.agent(), site.text(CHART));
    for beat in 1..9 {
        std::fs::write(site.path(CHART), text.replace("Beat = 0", &format!("Beat = {beat}"))).unwrap();
        assert_eq!(agent.property("Chart", "NoteLines"), json!([format!("beat {beat}, lane 1")]));
    }
    let broken = format!("{text}<<<<<<< ours\n");
    std::fs::write(site.path(CHART), &broken).unwrap();
    assert_mentions(
        &agent.refused("ui_invoke", action("Chart", "AddNote", json!({ "beat": 20, "lane": 2 }))),
        &[CHART],
    );
    assert_eq!(site.text(CHART), broken);
    assert_eq!(agent.call("check", json!({}))["errors"], 1);
    agent.call("file_edit", json!({ "path": CHART, "old": "<<<<<<< ours\n", "new": "" }));
    assert_eq!((site.text(CHART), agent.property("Chart", "NoteLines")), (text, json!(["beat 0, lane 1"])));
    std::fs::remove_file(site.path(CHART)).unwrap();
    assert_eq!(agent.call("project_overview", json!({}))["charts"], json!([]));
}

#[test]
fn a_save_that_fails_is_an_error_and_leaves_nothing_behind() {
    let site = Site::new("empty", &[]);
    let (agent, scene) = (site.agent(), site.path("Scenes/Main.scene"));
    let usual = scene.metadata().unwrap().permissions();
    let mut locked = usual.clone();
    locked.set_readonly(true);
    std::fs::set_permissions(&scene, locked).unwrap();
    assert_mentions(&agent.refused("entity_add", json!({ "name": "Lost" })), &["Scenes/Main.scene", "read-only"]);
    assert_eq!(agent.call("check", json!({}))["problems"], json!([]));
    std::fs::set_permissions(&scene, usual).unwrap();
    agent.call("entity_add", json!({ "name": "Kept" }));
    let text = site.text("Scenes/Main.scene");
    assert!(text.contains("Kept") && !text.contains("Lost"), "{text}");
}

#[test]
fn imports_and_exports_go_by_paths_in_the_project() {
    let site = Site::new("empty", &[("Sheets/Foes.csv", "Name,Health\nSlime,3\n")]);
    let agent = site.agent();
    agent.invoke("Tables", "Import", json!({ "path": "Sheets/Foes.csv" }));
    agent.invoke("Tables", "ExportJson", json!({ "path": "Out/Foes.json" }));
    assert_mentions(&site.text("Out/Foes.json"), &["Slime", "Health"]);
    assert_mentions(&agent.refused("ui_invoke", action("Tables", "ExportCsv", json!("Sheets/Foes.csv"))), &["exists"]);
    // This one is rendered in the background.
    agent.invoke("SoundMaker", "NewEffect", json!({ "name": "Blip" }));
    agent.invoke("SoundMaker", "ExportMix", json!({ "path": "Out/Blip.wav" }));
    assert!(hound::WavReader::open(site.path("Out/Blip.wav")).unwrap().duration() > 0);
}
