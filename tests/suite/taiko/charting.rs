//! The Chart panel with the sample's kinds of note.

use beatwright_session::panels::PanelKind::Chart;

use super::*;

fn set(studio: &mut Studio, property: &str, value: &str) {
    studio.run("Chart.Set", &[("property", property), ("value", value)]);
}

/// Such as `4:1 Big, 6:1+2 Drumroll`: a beat, a lane, any length and the kind.
fn notes(studio: &Studio) -> String {
    let short =
        |line: &String| line.replace("beat ", "").replace(", lane ", ":").replace(", hold ", "+").replace(", kind", "");
    studio.lines(Chart, "NoteLines").iter().map(short).collect::<Vec<_>>().join(", ")
}

const PHRASE: [&str; 3] = [
    "Beat = 0, Lane = 1, ID = 'Verse 1'",
    "Beat = 1, Lane = 2, Kind = 'big', ID = 'Verse 2'",
    "Beat = 2, Lane = 1, Hold = 1",
];

#[test]
fn each_genre_gets_its_own_chart_of_a_song() {
    let mut studio = drumming(&[]);
    let lanes_chart = studio.file(stage::CHART);
    assert_eq!(studio.lines(Chart, "Lanes"), ["1", "2", "3", "4"]);
    assert!(studio.refused("Chart.New", &[("song", "Song"), ("genre", "Harp")]).contains("Note Lanes, Drum"));
    studio.run("Chart.New", &[("song", "Song"), ("genre", "Drum")]);
    assert_eq!([studio.shows(Chart, "Chart"), studio.shows(Chart, "Song")], [CHART, SONG]);
    assert_eq!(studio.lines(Chart, "Lanes"), ["Don", "Ka"]);
    assert_eq!(studio.workspace().lane_keys(), ["F J", "D K"]);
    assert!(studio.file(CHART).contains(r#"options = ["Small", "Big", "Drumroll", "Big Drumroll"]"#));
    studio.run("Chart.AddNote", &[("beat", "1"), ("lane", "ka")]);
    assert_eq!((notes(&studio), studio.file(stage::CHART)), ("1:2 Small".into(), lanes_chart));
    studio.run("Chart.Open", &[("chart", "Song")]);
    assert_eq!((studio.lines(Chart, "Kinds").len(), studio.lines(Chart, "Layers")), (0, vec!["Notes".into()]));
}

#[test]
fn a_new_note_has_the_picked_kind_where_that_fits_and_a_wrong_kind_is_refused() {
    let mut studio = drumming(&PHRASE[..1]);
    studio.run("Chart.NextKind", &[]);
    studio.run("Chart.AddNote", &[("beat", "0"), ("lane", "1")]);
    studio.run("Chart.AddNote", &[("beat", "1"), ("lane", "1"), ("hold", "0.5")]);
    set(&mut studio, "Kind", "big drumroll");
    for (beat, lane) in [("2", "1"), ("4", "2")] {
        studio.run("Chart.AddNote", &[("beat", beat), ("lane", lane)]);
    }
    assert_eq!(notes(&studio), "0:1 Big, 1:1+0.5 Drumroll, 2:1+1 Big Drumroll, 4:2 Small");
    assert!(studio.file(CHART).contains(r#"Kind = "Big", ID = 'Verse 1'"#), "{}", studio.file(CHART));
    for (command, arguments, cause) in [
        ("Chart.AddNote", &[("lane", "1"), ("kind", "Huge")][..], "choose from Small, Big, Drumroll, Big Drumroll"),
        ("Chart.AddNote", &[("lane", "2"), ("hold", "1")], "no note in lane 2 can have a length"),
        ("Chart.AddNote", &[("lane", "2"), ("hold", "1"), ("kind", "Drumroll")], "goes in lane 1, and not in lane 2"),
        ("Chart.SetHold", &[("lane", "2"), ("hold", "1")], "the kind Small cannot have a length"),
    ] {
        let refusal = studio.refused(command, &[&[("beat", "4")], arguments].concat());
        assert!(refusal.ends_with(cause), "{refusal}");
    }
}

#[test]
fn kinds_and_other_cells_survive_mirroring_pasting_and_undo() {
    let mut studio = drumming(&PHRASE);
    set(&mut studio, "Difficulty", "Normal");
    let before = studio.files();
    studio.run("Chart.Select", &[]);
    studio.run("Chart.Mirror", &[]);
    studio.run("Chart.Copy", &[]);
    set(&mut studio, "Difficulty", "Hard");
    set(&mut studio, "Playhead", "4");
    studio.run("Chart.Paste", &[]);
    assert_eq!(notes(&studio), "0:1 Small, 1:2 Big, 2:1+1 Drumroll, 4:2 Small, 5:1 Big, 6:1+1 Drumroll");
    assert_eq!(studio.file(CHART).matches("Verse 2").count(), 3);
    set(&mut studio, "Difficulty", "Normal");
    assert_eq!(notes(&studio), "0:2 Small, 1:1 Big, 2:1+1 Drumroll");
    while studio.is_enabled("Chart.Undo") {
        studio.run("Chart.Undo", &[]);
    }
    assert_eq!(studio.files(), before);
}

#[test]
fn a_selection_changes_its_kind_in_one_difficulty_with_the_length_that_the_kind_needs() {
    let mut studio = drumming(&PHRASE);
    set(&mut studio, "Difficulty", "Normal");
    studio.run("Chart.Select", &[]);
    studio.run("Chart.SetKind", &[("kind", "Big Drumroll")]);
    assert_eq!(notes(&studio), "0:1+1 Big Drumroll, 1:2 Big, 2:1+1 Big Drumroll");
    assert!(studio.shows(Chart, "Message").contains("1 left alone"));
    studio.run("Chart.SetKind", &[("beat", "2"), ("lane", "Don"), ("kind", "Small")]);
    assert_eq!(notes(&studio), "0:1+1 Big Drumroll, 1:2 Big, 2:1 Small");
    set(&mut studio, "Difficulty", "Easy");
    assert_eq!(notes(&studio), "0:1 Small, 1:2 Big, 2:1+1 Drumroll");
}

#[test]
fn a_take_records_both_hands_as_a_big_note_and_a_held_key_as_a_drumroll() {
    let mut studio = drumming(&["Beat = 1, Lane = 1, Difficulty = 'Normal', ID = 'Kept'"]);
    studio.run("Chart.Record", &[]);
    // The take starts after a bar of clicks.
    for (key, down, up) in [("F", 2.5, 2.55), ("J", 2.52, 2.6), ("K", 3.0, 3.05), ("J", 3.5, 4.0), ("D", 4.5, 5.0)] {
        studio.press(key, down, up);
    }
    studio.wait(5.2);
    studio.run("Chart.Stop", &[]);
    assert_eq!(notes(&studio), "1:1 Big, 2:2 Small, 3:1+1 Drumroll, 5:2 Small");
    assert!(studio.file(CHART).contains("Kept"));
    set(&mut studio, "Snap", "1/4");
    studio.run("Chart.RecordTake", &[("taps", "2@3.45, 2@3.55, 1@4.0-5.0, 1@4.01-5.0")]);
    assert!(notes(&studio).ends_with("7:2 Small, 8:1+2 Big Drumroll"), "{}", notes(&studio));
}

#[test]
fn go_go_time_is_drawn_in_its_own_lane_and_scores_in_the_game() {
    let mut studio = drumming(&[
        "Beat = 1, Lane = 1, Difficulty = 'Normal'",
        "Beat = 2, Lane = 2",
        "Beat = 2, Lane = 1, Difficulty = 'Hard'",
    ]);
    let problems: Vec<_> = studio.workspace().problems().iter().map(|problem| problem.text.clone()).collect();
    assert!(
        matches!(&problems[..], [only] if only.ends_with("in Hard, beat 2 has both a don and a ka")),
        "{problems:?}"
    );
    set(&mut studio, "Difficulty", "Normal");
    studio.run("Chart.AddNote", &[("layer", "Go-Go"), ("beat", "2")]);
    assert!(studio.file("Tables/Song Taiko Go-Go.table").contains(r#"{ _name = "Go-Go 1", Beat = 2, Length = 1 }"#));
    play(&mut studio, &[("F", 0.5), ("K", 1.0)]);
    assert_eq!(studio.output("drum", "Score").number(), Some(300.0 + 360.0));
}

#[test]
fn the_plugins_command_drafts_a_chart_from_the_lanes_and_never_replaces_one() {
    let mut studio = drumming(&[]);
    studio.run("Taiko.FromLanes", &[]);
    assert_eq!([studio.shows(Chart, "Chart"), notes(&studio)], [CHART, "1:2 Small, 2:1 Big, 4:1+2 Drumroll"]);
    assert!(!studio.is_enabled("Taiko.FromLanes"));
    studio.run("Chart.Open", &[("chart", "Song")]);
    assert!(studio.refused("Taiko.FromLanes", &[]).contains("already"));
}

#[test]
fn a_chart_is_tried_in_a_scene_that_has_its_genre_whichever_is_open() {
    let mut studio = drumming(&PHRASE);
    studio.save_file("Scenes/Title.scene", "format = 1\n");
    studio.run("Hierarchy.OpenScene", &[("scene", "Title")]);
    play(&mut studio, &[("F", 0.0)]);
    assert_eq!(studio.output("drum", "Perfects").number(), Some(1.0));
}

#[test]
fn a_renamed_song_takes_its_chart_and_its_go_go_time_along() {
    let mut studio = drumming(&PHRASE);
    studio.run("Chart.AddNote", &[("layer", "Go-Go"), ("beat", "2")]);
    studio.run("Assets.Rename", &[("path", SONG), ("name", "Parade")]);
    let tables: Vec<_> = studio.files().into_keys().filter(|path| path.starts_with("Tables/")).collect();
    assert_eq!(tables, ["Tables/Parade Taiko Go-Go.table", "Tables/Parade Taiko.table", "Tables/Parade.table"]);
}
