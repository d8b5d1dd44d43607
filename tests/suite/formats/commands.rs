//! `chart notes` and `chart convert`.

use std::fs;

use super::{SM, charts_of, notes_in, run, succeed};

fn folder_with_a_chart() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.sm"), SM).unwrap();
    folder
}

#[test]
fn charts_with_lanes_of_their_own_get_tables_of_their_own_that_check_and_play() {
    let folder = folder_with_a_chart();
    let folder = folder.path();
    succeed(folder, &["new", "game", "--template", "lanes"]);
    let [_, warnings] = succeed(folder, &["chart", "convert", "in.sm", "game/Tables/Night.table"]);
    assert_eq!(warnings, "in.sm:16: warning: a mine is left out\n");
    let tables = ["Night", "Night [7K]"].map(|name| charts_of(folder, &format!("game/Tables/{name}.table")));
    assert_eq!(tables.concat(), charts_of(folder, "in.sm"));
    assert_eq!(notes_in(&tables[0][1]), [(1, 0.5, None), (2, 1.0, Some(2.0)), (4, 2.0, None)]);
    assert_eq!(succeed(folder, &["check", "game"])[0], "");

    let settings =
        ["Chart=Night [7K]", "Difficulty=Hard"].map(|setting| format!("--set=Note Lanes.Note Lanes.{setting}"));
    let play =
        ["play", "game", "--headless", "--autoplay", "--seconds=3", "--report=r.json", &settings[0], &settings[1]];
    succeed(folder, &play);
    let report: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("r.json")).unwrap()).unwrap();
    let actions: Vec<_> = report["presses"].as_array().unwrap().iter().map(|press| &press["action"]).collect();
    assert_eq!(actions, ["LaneLeft3", "LaneMiddle", "LaneRight3", "Lane1"]);
    assert_eq!(report["outputs"]["Note Lanes"]["Perfects"], 4);
}

#[test]
fn a_table_in_a_project_takes_its_tempo_from_where_the_game_does() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    succeed(folder, &["new", "game", "--template", "lanes"]);
    let last_time = || notes_in(&charts_of(folder, "game/Tables/Groove.table")[0]).last().unwrap().1;
    let tempo = |tempo: &str| {
        format!(
            "format = 1\ncolumns = [{{ name = \"Tempo\", type = \"number\" }}]\nrows = [{{ _name = \"A\", Tempo = {tempo} }}]"
        )
    };
    let by_the_tune = last_time();
    fs::write(folder.join("game/Music/Groove.tempo"), tempo("60")).unwrap();
    assert_eq!(last_time(), 2.0 * by_the_tune);
    fs::write(folder.join("game/Music/Groove.tempo"), tempo("-1")).unwrap();
    assert_eq!(run(folder, &["chart", "notes", "game/Tables/Groove.table"]).status.code(), Some(1));
    fs::write(folder.join("game/Tables/Groove.tempo"), tempo("240")).unwrap();
    assert_eq!(last_time(), by_the_tune / 2.0);
    let names: Vec<_> =
        charts_of(folder, "game/Tables/Groove.table").iter().map(|chart| chart["difficulty"].clone()).collect();
    assert_eq!(names, ["Easy", "Normal", "Hard"]);
}

#[test]
fn what_the_target_cannot_hold_is_reported_and_what_is_replaced_is_kept() {
    let folder = folder_with_a_chart();
    let folder = folder.path();
    fs::write(folder.join("out.osu"), "mine").unwrap();
    let [_, warnings] = succeed(folder, &["chart", "convert", "in.sm", "out.osu"]);
    assert!(warnings.contains("chart 3 (Hard) is left out") && warnings.contains("has no stops"), "{warnings}");
    assert_eq!(fs::read_to_string(folder.join(".replaced/out.1.osu")).unwrap(), "mine");
    let [_, warnings] = succeed(folder, &["chart", "convert", "in.sm", "out.chart", "--chart", "3"]);
    assert!(warnings.contains("at most 6 lanes"), "{warnings}");
    assert_eq!(notes_in(&charts_of(folder, "out.chart")[0]).len(), 3);
}

#[test]
fn bad_input_exits_1_with_its_cause_and_writes_nothing() {
    let folder = folder_with_a_chart();
    let folder = folder.path();
    fs::write(folder.join("cut.sm"), &SM[..SM.len() - 9]).unwrap();
    fs::write(folder.join("wrong.qua"), SM).unwrap();
    fs::write(folder.join("in.txt"), SM).unwrap();
    fs::File::create(folder.join("huge.bms")).unwrap().set_len(40 << 20).unwrap();
    let cases: [(&[&str], &str); 8] = [
        (&["cut.sm", "out.table"], "cut.sm:19: the file is cut short"),
        (&["wrong.qua", "out.table"], "wrong.qua: it is named .qua, but holds what a .sm file does"),
        (&["in.txt", "out.table"], "in.txt: its ending is not a chart's"),
        (&["huge.bms", "out.table"], "huge.bms cannot be read: the file is over the limit of 32 MiB"),
        (&["none.sm", "out.table"], "none.sm cannot be read"),
        (&["in.sm", "out.qua"], "out.qua: charts are written as"),
        (&["in.sm", "./in.sm"], "./in.sm: it is a folder or the input itself"),
        (&["in.sm", "out.table", "--chart", "4"], "in.sm: there is no chart 4; it has 3"),
    ];
    for (arguments, cause) in cases {
        let output = run(folder, &[&["chart", "convert"], arguments].concat());
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.starts_with(cause), "{arguments:?}: {said}");
    }
    assert_eq!(folder.read_dir().unwrap().flatten().filter(|entry| entry.path().is_file()).count(), 5);
    assert_eq!(fs::read_to_string(folder.join("in.sm")).unwrap(), SM);
}
