//! Scenes, tables and commands.

use serde_json::json;

use super::{Site, action, assert_mentions, screenshot};

#[test]
fn a_game_is_built_from_the_empty_template_and_all_of_it_undone() {
    let site = Site::new("empty", &[]);
    let (agent, before) = (site.agent(), site.files());
    agent.call(
        "file_write",
        json!({ "path": "Music/Jig.tune", "text": "format = 1\nstyle = \"synthwave\"\nbars = 4\n" }),
    );
    agent.invoke("Chart", "New", json!({ "song": "Jig" }));
    agent.invoke("Chart", "AddNote", json!({ "beat": 4, "lane": 1 }));
    let lanes = json!({ "Beat Clock": {}, "note lanes": { "song": "Music/Jig.tune" } });
    agent.call("entity_add", json!({ "name": "Lanes", "components": lanes }));
    let text = json!({ "Text": "{0}", "Track": "Lanes", "Output": "Score", "Color": "#00ff00", "Size": 3 });
    let score = json!({ "Transform": { "Position": [5, 0] }, "Text": text });
    let added = agent.call("entity_add", json!({ "name": "Score", "parent": "Lanes", "components": score }));
    assert_eq!(
        (&added["undo"], &added["entity"]["components"]["Text"]["Track"]),
        (&json!("Add Score"), &json!("Lanes"))
    );
    assert_eq!(agent.call("check", json!({}))["problems"], json!([]));

    let played = agent.call("game_step", json!({ "until": "song complete", "autoplay": true }));
    assert_eq!(played["outputs"]["Lanes"]["Score"], 300);
    let picture = screenshot(&agent, json!({ "width": 320 }));
    let green: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [0, 255, 0, 255]).collect();
    assert!(picture.height() == 180 && green.len() > 50 && green.iter().all(|(x, ..)| *x > 190), "{}", green.len());

    (0..5).for_each(|_| drop(agent.call("undo", json!({}))));
    assert!(site.files() == before);
}

#[test]
fn a_table_is_made_and_changed_in_single_steps() {
    let site = Site::new("empty", &[]);
    let agent = site.agent();
    let columns = json!([{ "name": "Health", "type": "integer" }, { "name": "Value", "type": "number" }]);
    let rows = json!([{ "_name": "Slime", "Health": 3, "Value": 1.125 }, { "_name": "Bat", "health": "2" }, {}]);
    agent.call("table_edit", json!({ "table": "Foes", "create": true, "add_columns": columns, "add": rows }));
    let made = site.files();
    let change = json!([{ "_name": "Bat", "Value": "=Health * 2" }]);
    agent.call("table_edit", json!({ "table": "foes", "change": change, "remove": [3] }));
    let bat = json!({ "_name": "Bat", "Health": 2, "Value": { "formula": "=Health * 2", "value": 4 } });
    let read = agent.call("table_read", json!({ "table": "Foes" }));
    assert_eq!(
        (&read["columns"], &read["rows"]),
        (&columns, &json!([{ "_name": "Slime", "Health": 3, "Value": 1.125 }, bat]))
    );

    let changed = site.files();
    let cause =
        agent.refused("table_edit", json!({ "table": "Foes", "remove": ["Slime"], "add": [{ "Health": "many" }] }));
    assert_mentions(&cause, &["Health", "many"]);
    assert!(site.files() == changed);
    agent.call("undo", json!({}));
    assert!(site.files() == made);
}

#[test]
fn settings_are_set_through_the_inspector_and_new_problems_are_told() {
    let site = Site::new("empty", &[]);
    let agent = site.agent();
    for _ in 0..2 {
        agent.call("entity_add", json!({ "name": "Sign", "components": { "Sprite": {} } }));
    }
    agent.set("Inspector", "Position", "1, 2");
    agent.set("Inspector", "Sprite.Size", json!([3, 4]));
    let result = agent.set("Inspector", "Image", "Images/None.png");
    assert_mentions(result["new_problems"][0].as_str().unwrap(), &["Scenes/Main.scene:", "None.png"]);
    let entities = agent.call("scene_read", json!({}))["entities"].take();
    let expected =
        json!({ "Transform": { "Position": [1, 2] }, "Sprite": { "Size": [3, 4], "Image": "Images/None.png" } });
    assert_eq!(entities[1]["components"], expected);
    agent.call("entity_edit", json!({ "entity": entities[1]["id"], "name": "Sign", "remove_components": ["Sprite"] }));
    assert_mentions(&agent.refused("entity_edit", json!({ "entity": "Sign" })), &[entities[0]["id"].as_str().unwrap()]);
    assert_eq!(agent.call("check", json!({}))["errors"], 0);
}

#[test]
fn what_would_open_a_dialog_says_what_to_give_instead() {
    let site = Site::new("empty", &[("Tables/Foes.table", "format = 1\ncolumns = []\nrows = []\n")]);
    let (agent, before) = (site.agent(), site.files());
    let cases = [
        ("Scene", "New", "name"),
        ("Scene", "Delete", "Assets.Delete with path \"Scenes/Main.scene\""),
        ("Tables", "New", "name"),
        ("Tables", "Import", "path"),
        ("Tables", "ExportCsv", "path"),
        ("Chart", "New", "project's folder"),
        ("Game", "OpenReplay", "only the user"),
    ];
    for (panel, name, hint) in cases {
        assert_mentions(&agent.refused("ui_invoke", action(panel, name, json!({}))), &[hint]);
    }
    assert!(site.files() == before);
}

#[test]
fn every_panel_can_be_read_and_every_command_answers() {
    let site = Site::new("empty", &[]);
    let (agent, before) = (site.agent(), site.files());
    let mut count = 0;
    for panel in agent.call("project_overview", json!({}))["panels"].as_array().unwrap() {
        agent.call("ui_inspect", json!({ "panel": panel }));
        for command in agent.call("commands", json!({ "panel": panel }))["commands"].as_array().unwrap() {
            count += 1;
            // These render songs, which is slow and is tested elsewhere.
            if panel == "SoundMaker" || command["menu"].as_str().is_some_and(|menu| menu.matches('/').count() > 1) {
                continue;
            }
            let result = agent.attempt("ui_invoke", json!({ "panel": panel, "action": command["action"] }));
            assert!(command["users_alone"].is_null() || result.is_error == Some(true), "{command}");
            if site.files() != before {
                agent.call("undo", json!({}));
            }
            assert!(site.files() == before, "{command}");
        }
    }
    assert!(count > 150, "{count}");
}
