//! Charting through the Chart panel.

use serde_json::json;

use super::{CHART, Site, TAPS, action, assert_mentions};

#[test]
fn the_official_client_records_a_take_as_one_step() {
    let site = Site::with_notes(&["Beat = 10, Lane = 3, Difficulty = \"Normal, Hard\""]);
    let (agent, before) = (site.agent(), site.text(CHART));
    agent.call("Rhythm_EditChart", json!({ "chart": "Groove" }));
    agent.set("Chart", "Difficulty", "Hard");
    agent.set("Chart", "Snap", "1/8");
    agent.set("Chart", "RecordMode", "Replace");
    agent.set("Chart", "AudioOffset", 250);
    agent.set("Chart", "Playhead", 7);
    let result = agent.invoke("Chart", "RecordTake", json!({ "taps": format!("3@1.0, {TAPS}") }));

    // At 120 BPM, 250 ms is half a beat.
    let notes = json!(["beat 7.5, lane 1", "beat 8.5, lane 2", "beat 9.5, lane 4, hold 1.5"]);
    assert_mentions(&site.text(CHART), &["Beat = 9.5, Lane = 4, Hold = 1.5, Difficulty = \"Hard\""]);
    assert_eq!(agent.property("Chart", "NoteLines"), notes);
    assert_mentions(result["properties"]["Message"].as_str().unwrap(), &["Take 1: 3 notes in Hard", "in place of 1"]);
    assert_mentions(agent.property("Chart", "Summary").as_str().unwrap(), &["3 notes, 1 hold"]);
    agent.set("Chart", "Difficulty", "normal");
    assert_eq!(agent.property("Chart", "NoteLines"), json!(["beat 10, lane 3"]));

    assert_eq!(agent.call("undo", json!({}))["undone"], result["undo"]);
    assert_eq!(site.text(CHART), before);
    agent.call("redo", json!({}));
    agent.set("Chart", "Difficulty", "Hard");
    assert_eq!(agent.property("Chart", "NoteLines"), notes);
}

#[test]
fn notes_are_edited_and_played_in_whatever_form_they_are_named() {
    let site = Site::with_notes(&[]);
    let agent = site.agent();
    let whole = site.path(CHART).display().to_string();
    for name in ["groove", "Groove.table", CHART, "./tables/groove.table", "Tables\\Groove", &whole] {
        assert_eq!(agent.call("Rhythm_EditChart", json!({ "chart": name }))["properties"]["Chart"], CHART);
    }
    let forms = [
        ("snap", json!("1/4"), "Snap", json!("1/4")),
        ("Snap", json!(16), "Snap", json!("1/16")),
        ("Snap", json!(0.125), "Snap", json!("1/8")),
        ("Snap", json!("1/8T"), "Snap", json!("1/8 triplets")),
        ("Snap", json!("1/16 Triplets"), "Snap", json!("1/16 triplets")),
        ("record mode", json!("replace"), "RecordMode", json!("Replace")),
        ("audio_offset", json!("-12.5 ms"), "AudioOffset", json!(-12.5)),
        ("PLAYHEAD", json!("1 1/3"), "Playhead", json!("1 1/3")),
        ("Playhead", json!("2.25 s"), "Playhead", json!(4.5)),
        ("Metronome", json!("on"), "Metronome", json!(true)),
    ];
    for (property, value, name, shown) in forms {
        assert_eq!(agent.set("chart panel", property, value)["properties"][name], shown);
    }
    agent.invoke("Chart", "add note", json!({ "Beat": "4", "Lane": 1.0 }));
    agent.invoke("Chart", "Chart.AddNote", json!("{\"seconds\": 3, \"lane\": 2, \"length\": 1}"));
    agent.invoke("Chart", "AddNote", json!({ "beat": 9, "lane": 2 }));
    agent.invoke("Chart", "MoveNote", json!({ "beat": 4, "lane": 1, "toBeat": "13/3", "new_lane": 3 }));
    agent.invoke("Chart", "SetHold", json!({ "beat": 6, "lane": 2, "hold": 2.5 }));
    agent.invoke("Chart", "RemoveNote", json!({ "beat": 9, "lane": 2 }));
    agent.invoke("Chart", "RecordTake", json!({ "taps": ["1@0"] }));
    assert_eq!(agent.property("Chart", "NoteLines"), json!(["beat 4 1/3, lane 3", "beat 6, lane 2, hold 2.5"]));

    assert_eq!(agent.invoke("Chart", "PlayFrom", json!({ "beat": 8 }))["properties"]["State"], "Playing");
    let states = ["Rhythm_PlayChart", "Rhythm_RecordChart", "Rhythm_RecordChart", "Rhythm_PlayChart"];
    let states = states.map(|tool| agent.call(tool, json!({}))["properties"]["State"].take());
    assert_eq!(states, ["Stopped", "Recording", "Stopped", "Playing"]);
}

#[test]
fn a_wrong_name_gets_the_right_ones_and_changes_nothing() {
    let site = Site::with_notes(&["Beat = 1, Lane = 1"]);
    let (agent, before) = (site.agent(), site.files());
    let cases = [
        ("ui_inspekt", json!({}), &["ui_inspect", "Rhythm_EditChart"][..]),
        ("ui_inspect", json!({ "pane": "Chart" }), &["panel"]),
        ("ui_inspect", json!({}), &["panel"]),
        ("ui_inspect", json!({ "panel": "Chrat" }), &["Chart", "Tables", "Inspector"]),
        ("ui_set", json!({ "panel": "Chart", "property": "Snip", "value": 4 }), &["Snap", "RecordMode", "Playhead"]),
        ("ui_set", json!({ "panel": "Chart", "property": "NoteLines", "value": 4 }), &["Difficulty"]),
        ("ui_set", json!({ "panel": "Chart", "property": "Snap", "value": "1/7" }), &["1/8 triplets"]),
        ("ui_set", json!({ "panel": "Chart", "property": "RecordMode", "value": "Mix" }), &["Overdub, Replace"]),
        ("ui_invoke", action("Chart", "Take", json!({})), &["RecordTake", "AddNote", "SetHold", "PlayFrom"]),
        ("ui_invoke", action("Chart", "AddNote", json!({ "bar": 1 })), &["beat, lane, hold"]),
        ("ui_invoke", action("Chart", "RecordTake", json!({ "taps": "1@4, 9@5" })), &["lane 9", "1 to 4"]),
        ("ui_invoke", action("Chart", "RecordTake", json!({ "taps": "1@4, x" })), &["tap 2"]),
        ("Rhythm_EditChart", json!({ "chart": "Grove" }), &["Groove"]),
        ("entity_edit", json!({ "entity": "Lanes" }), &["Note Lanes", "Glow"]),
        ("entity_add", json!({ "name": "A", "components": { "Txt": {} } }), &["Text", "Note Lanes"]),
        ("entity_add", json!({ "name": "A", "components": { "Text": { "Sise": 1 } } }), &["Size", "Color"]),
        ("scene_read", json!({ "scene": "Pley" }), &["Play"]),
        ("table_edit", json!({ "table": "Groove", "add": [{ "Bet": 1 }] }), &["Beat, Lane, Hold"]),
        ("table_edit", json!({ "table": "Groove", "remove": ["Note 7"] }), &["Note 1"]),
        ("ui_invoke", action("Tables", "SetCell", json!({ "row": 1, "column": "Bet" })), &["Beat, Lane, Hold"]),
        ("game_step", json!({ "presses": "Lane9@1" }), &["Lane1", "Pause"]),
    ];
    for (tool, arguments, right) in cases {
        assert_mentions(&agent.refused(tool, arguments), right);
    }
    assert!(site.files() == before);
    assert_mentions(&agent.refused("undo", json!({})), &["nothing to undo"]);
}

#[test]
fn a_long_chart_comes_in_pages() {
    let rows: Vec<_> = (0..1200).map(|note| format!("Beat = {note}, Lane = {}", note % 4 + 1)).collect();
    let site = Site::with_notes(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let agent = site.agent();
    let first = agent.call("ui_inspect", json!({ "panel": "Chart" }));
    assert_eq!(first["properties"]["NoteLines"].as_array().unwrap().len(), 1000);
    assert_mentions(first["notes"][0].as_str().unwrap(), &["1200", "offset 1000"]);
    let last = agent.call("ui_inspect", json!({ "panel": "Chart", "property": "NoteLines", "offset": 1199 }));
    assert_eq!(last["properties"], json!({ "NoteLines": ["beat 1199, lane 4"] }));
    let page = agent.call("table_read", json!({ "table": "Groove", "where": { "lane": 2 }, "offset": 10, "limit": 1 }));
    assert_eq!((&page["count"], &page["rows"]), (&json!(300), &json!([{ "_name": "Note 42", "Beat": 41, "Lane": 2 }])));
}

#[test]
fn an_agent_aims_an_event_across_ids_and_reads_which_one_set_a_value() {
    const EVENTS: &str = "Tables/Groove Events.table";
    let site = Site::new("level-events", &[]);
    let (agent, before) = (site.agent(), site.text(EVENTS));
    agent.invoke("Chart", "AddNote", json!({ "layer": "Events", "lane": "Move", "beat": 1, "length": 2 }));
    for (column, value) in [("Target", json!("Sparkle 1")), ("Value", json!([0, 3])), ("Ease", json!("in"))] {
        agent.invoke("Chart", "SetCell", json!({ "column": column, "value": value }));
    }
    agent.invoke("Chart", "Repeat", json!({ "times": 2, "every": 0.5, "across": true }));
    agent.set("Chart", "Playhead", 3);
    agent.set("Hierarchy", "Selected", "Sparkle 3");
    assert_mentions(&agent.property("Inspector", "Influences").to_string(), &["Move = 0, 0.75, by Events 3"]);
    (0..5).for_each(|_| _ = agent.call("undo", json!({})));
    assert_eq!(site.text(EVENTS), before);
}
