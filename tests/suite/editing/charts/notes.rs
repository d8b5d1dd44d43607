//! Editing single notes, and what becomes of their rows.

use beatwright_session::panels::PanelKind::{Chart, Output};
use beatwright_tests::simulation::chart;

use super::*;

#[test]
fn notes_are_added_moved_held_and_removed_each_in_one_saved_step() {
    let mut studio = charting(&["Beat = 2, Lane = 1", "Beat = 8, Lane = 1"]);
    let steps: [(_, &[_], _); 6] = [
        ("Chart.AddNote", &[("beat", "4"), ("lane", "2"), ("hold", "1,5")], "2:1 4:2+1.5 8:1"),
        ("Chart.MoveNote", &[("beat", "4"), ("lane", "2"), ("to_beat", "9")], "2:1 8:1 9:2+1.5"),
        ("Chart.MoveNote", &[("beat", "2"), ("lane", "1"), ("to_lane", "4")], "2:4 8:1 9:2+1.5"),
        ("Chart.SetHold", &[("beat", "8"), ("lane", "1"), ("hold", "2")], "2:4 8:1+2 9:2+1.5"),
        ("Chart.SetHold", &[("beat", "9"), ("lane", "2"), ("hold", "0")], "2:4 8:1+2 9:2"),
        ("Chart.RemoveNote", &[("beat", "2"), ("lane", "4")], "8:1+2 9:2"),
    ];
    let mut texts = Vec::new();
    for (command, arguments, expected) in steps {
        texts.push(studio.file(CHART));
        studio.run(command, arguments);
        assert_eq!(notes(&studio), expected);
    }
    let saved =
        ["{ _name = \"Note 2\", Beat = 8, Lane = 1, Hold = 2 },", "{ _name = \"Note 3\", Beat = 9, Lane = 2 },"];
    assert_eq!(rows(&studio), saved);
    assert_eq!(studio.shows(Chart, "Summary"), "2 notes, 1 hold, at 120 BPM");
    for (text, undo) in texts.iter().rev().zip(["Chart.Undo", "Tables.Undo", "Edit.Undo"].iter().cycle()) {
        studio.run(undo, &[]);
        assert_eq!(studio.file(CHART), *text);
    }
}

#[test]
fn a_note_that_cannot_be_is_refused_with_its_cause() {
    let mut studio = charting(&["Beat = 2, Lane = 1"]);
    for (beat, lane, hold, cause) in [
        ("1", "5", "0", "no lane 5"),
        ("-1", "1", "0", "before the first beat"),
        ("1", "1", "-1", "end before it starts"),
        ("soon", "1", "0", "soon"),
    ] {
        let refusal = studio.refused("Chart.AddNote", &[("beat", beat), ("lane", lane), ("hold", hold)]);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(
        studio.refused("Chart.RemoveNote", &[("beat", "3"), ("lane", "1")]),
        "there is no note on beat 3 in lane 1"
    );
}

#[test]
fn a_shared_row_stays_for_every_other_difficulty_that_is_played() {
    let rows = ["Beat = 2, Lane = 1", "Beat = 4, Lane = 2, Difficulty = 'Easy, Hard'"];
    let mut studio = open(files(&rows, "difficulty = 'Expert'"));
    assert_eq!([studio.shows(Chart, "Difficulty"), notes(&studio)], ["Expert", "2:1"]);
    set(&mut studio, "Difficulty", "hard");
    studio.run("Chart.Select", &[]);
    studio.run("Chart.Shift", &[("beats", "1")]);
    let all = ["Easy", "Normal", "Hard", "Expert"].map(|difficulty| notes_in(&mut studio, difficulty));
    assert_eq!(all, ["2:1 4:2", "2:1", "3:1 5:2", "2:1"]);
    assert_eq!(studio.output("Note Lanes", "Notes").to_string(), "1");
}

#[test]
fn a_chart_of_formulas_is_shown_but_not_edited() {
    let mut studio = charting(&["Beat = '=2*3', Lane = 1"]);
    assert_eq!(notes(&studio), "6:1");
    studio.run("Chart.Select", &[]);
    for command in ["Chart.AddNote", "Chart.Record", "Chart.RecordTake", "Chart.Delete", "Chart.Paste", "Chart.Mirror"]
    {
        studio.refused(command, &[]);
        assert!(!studio.is_enabled(command), "{command}");
    }
    let cause = studio.workspace().chart().open.as_ref().unwrap().view.locked().unwrap();
    assert!(cause.contains("change the formula"), "{cause}");
    assert_onsets(&heard(&mut studio, "Chart.Play", 3.5), &[3.0], 1);
}

#[test]
fn extra_columns_survive_every_edit() {
    let files = files(&[], "");
    let text = chart(&["Beat = 2.1, Lane = 1, Sound = 'bell', Difficulty = 'Normal, Hard'"]);
    files
        .write(CHART, text.replace("]\nrows", "  { name = \"Sound\", type = \"text\" },\n]\nrows").as_bytes())
        .unwrap();
    let mut studio = open(files);
    let bells = |studio: &Studio| rows(studio).iter().filter(|row| row.contains("bell")).count();
    studio.run("Chart.Select", &[]);
    let edits: [(_, &[_]); 7] = [
        ("Chart.Resnap", &[]),
        ("Chart.Mirror", &[]),
        ("Chart.Lengthen", &[("beats", "1")]),
        ("Chart.StretchDouble", &[]),
        ("Chart.Shift", &[("beats", "2")]),
        ("Chart.RecordTake", &[("taps", "4@2-3")]),
        ("Chart.ResnapTake", &[]),
    ];
    for (command, arguments) in edits {
        studio.run(command, arguments);
        assert_eq!(bells(&studio), 2, "{command}");
    }
    studio.run("Chart.Cut", &[]);
    studio.run("Chart.Paste", &[]);
    assert_eq!((notes(&studio), bells(&studio)), ("0:4+2".into(), 2));
}

#[test]
fn step_entry_moves_on_and_a_note_typed_while_playing_goes_where_it_is_heard() {
    let mut studio = charting(&[]);
    set(&mut studio, "Snap", "1/8");
    studio.run("Chart.StepEntry", &[]);
    for (lane, stay) in [("1", "false"), ("2", "true"), ("3", "true"), ("2", "true"), ("4", "false"), ("1", "false")] {
        studio.run("Chart.EnterNote", &[("lane", lane), ("stay", stay)]);
    }
    assert_eq!([notes(&studio), studio.shows(Chart, "Playhead")], ["0:1 0.5:3 0.5:4 1:1", "1.5"]);
    let saves = &mut studio.session.workspace_mut().unwrap().saves;
    saves.set_setting(beatwright_project::PlayerSetting::VisualOffset, 250.0);
    studio.run("Chart.PlayFrom", &[("beat", "4")]);
    studio.wait(1.0);
    studio.run("Chart.EnterNote", &[("lane", "2")]);
    assert!(notes(&studio).ends_with(" 6:2"), "{}", notes(&studio));
}

#[test]
fn a_faulty_note_is_named_at_once_and_can_be_gone_to() {
    let mut studio = charting(&["Beat = 2, Lane = 1, Hold = 2"]);
    add(&mut studio, "3", "1");
    let problems = studio.lines(Output, "Problems");
    assert!(matches!(&problems[..], [only] if only.contains("row \"Note 2\"")), "{problems:?}");
    studio.run("Chart.Deselect", &[]);
    studio.run("Chart.NextProblem", &[]);
    assert_eq!(studio.shows(Chart, "Playhead"), "3");
    studio.run("Chart.Delete", &[]);
    assert_eq!((notes(&studio), studio.lines(Output, "Problems")), ("2:1+2".into(), Vec::new()));
}

#[test]
fn an_edit_of_a_very_long_chart_shows_at_once_and_is_checked_a_frame_later() {
    let rows: Vec<_> = (0..20_000).map(|beat| format!("Beat = {beat}, Lane = 1")).collect();
    let mut studio = charting(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let state = |studio: &Studio| {
        let shown = studio.workspace().chart().open.as_ref().unwrap().notes().count();
        (shown, studio.output("Note Lanes", "Notes").integer().unwrap(), studio.workspace().is_preview_behind())
    };
    add(&mut studio, "0.5", "2");
    assert_eq!(state(&studio), (20_001, 20_000, true));
    studio.wait(0.02);
    assert_eq!(state(&studio), (20_001, 20_001, false));
}

#[test]
fn a_new_note_never_gets_the_name_of_one_that_was_deleted() {
    let mut studio = charting(&[]);
    add(&mut studio, "1", "1");
    let first = rows(&studio);
    studio.run("Chart.RemoveNote", &[("beat", "1"), ("lane", "1")]);
    add(&mut studio, "1", "1");
    assert_eq!(rows(&studio), [first[0].replace(" 1\", Beat", " 2\", Beat")]);
}
