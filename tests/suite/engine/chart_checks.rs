//! What Note Lanes say about a chart. The song has 12 beats, at two a second.

use beatwright_plugin::Severity;
use beatwright_table::Splice;
use beatwright_tests::simulation::{Simulation, chart, files_of};

use super::stage::*;

const FAIR: &str = "check_fairness = true";

/// Each problem's severity, its note's number and its cause.
fn found(game: &Simulation) -> Vec<String> {
    let problems = game.playback.game.all_problems(&game.project, &game.saves);
    let shown = problems.map(|problem| {
        let severity = if problem.severity == Severity::ERROR { "error" } else { "warning" };
        format!("{severity} {}", problem.text.replace("row \"Note ", "").replacen("\":", ":", 1))
    });
    shown.collect()
}

fn checked(rows: &[&str], settings: &str) -> Vec<String> {
    let mut game = lanes(rows, settings);
    game.run_until(0.1);
    found(&game)
}

#[test]
fn a_note_inside_a_hold_or_on_its_end_is_an_error() {
    let rows = [
        "Beat = 2, Lane = 1, Hold = 2",
        "Beat = 2.5, Lane = 1, Hold = 0.5",
        "Beat = 4, Lane = 1",
        "Beat = 4.25, Lane = 1",
        "Beat = 3, Lane = 2",
    ];
    assert_eq!(
        checked(&rows, ""),
        [
            "error 2: beat 2.5 is inside lane 1's hold from beat 2 to 4",
            "error 3: beat 4 is inside lane 1's hold from beat 2 to 4"
        ]
    );
}

#[test]
fn a_clash_is_reported_once_with_the_difficulties_that_have_it() {
    let rows = [
        "Beat = 1, Lane = 1, Difficulty = 'Easy'",
        "Beat = 1, Lane = 1, Difficulty = 'Normal'",
        "Beat = 2, Lane = 1, Hold = 1, Difficulty = 'Easy, Hard'",
        "Beat = 2.5, Lane = 1",
        "Beat = 5, Lane = 2",
        "Beat = 5, Lane = 2, Difficulty = 'hard'",
    ];
    assert_eq!(
        checked(&rows, ""),
        [
            "error 4: in Easy, Hard, beat 2.5 is inside lane 1's hold from beat 2 to 3",
            "error 6: in Hard, lane 2 has another note on beat 5; they are played as one"
        ]
    );
}

#[test]
fn lanes_that_are_not_there_and_unusable_beats_are_errors() {
    let rows =
        ["Beat = 1, Lane = 4", "Beat = -0.1, Lane = 1", "Beat = 1e15, Lane = 1", "Beat = 1, Lane = 2, Hold = 1e6"];
    assert_eq!(
        checked(&rows, "lanes = 3"),
        [
            "error 1: there is no lane 4; the lanes go from 1 to 3",
            "error 2: beat -0.1 is before the first beat, which is 0",
            "error 4: the end of its hold, on beat 1000001, is past the limit of 1000000 beats",
            "error 3: beat 1000000000000000 is past the limit of 1000000 beats"
        ]
    );
}

#[test]
fn a_note_on_none_of_the_grids_gets_a_warning() {
    let rows = ["Beat = '1/3', Lane = 1", "Beat = 1.333, Lane = 1", "Beat = 2, Lane = 1, Hold = 0.2"];
    assert_eq!(
        checked(&rows, ""),
        [
            "warning 2: beat 1.333 is off the grid: it is no multiple of 1/192 of a beat",
            "warning 3: the end of its hold, on beat 2.2, is off the grid: it is no multiple of 1/192 of a beat"
        ]
    );
    assert_eq!(
        checked(&rows, "grids = [3, 5]"),
        ["warning 2: beat 1.333 is off the grid: it is no multiple of 1/3 or 1/5 of a beat"]
    );
    assert_eq!(checked(&rows, "grids = []"), [""; 0]);
}

#[test]
fn a_note_past_the_songs_end_gets_a_warning() {
    assert_eq!(
        checked(&["Beat = 12, Lane = 1", "Beat = 11, Lane = 2, Hold = 2", "Beat = 12.5, Lane = 3"], ""),
        [
            "warning 2: the end of its hold, on beat 13, is past the song's end, at 6.00 seconds",
            "warning 3: beat 12.5 is past the song's end, at 6.00 seconds"
        ]
    );
}

#[test]
fn a_fair_chart_leaves_time_between_the_notes_of_a_lane() {
    let rows = ["Beat = 1, Lane = 1", "Beat = 1.72, Lane = 1", "Beat = 2, Lane = 2", "Beat = 2.22, Lane = 1"];
    assert_eq!(checked(&rows, "grids = []"), [""; 0]);
    assert_eq!(
        checked(&rows, &format!("grids = []\n{FAIR}")),
        ["warning 4: beat 2.22 is 0.25 seconds after lane 1's note on beat 1.72; Check Fairness asks for 0.36"]
    );
}

#[test]
fn a_fair_chart_needs_two_lanes_at_once_and_one_on_easy() {
    let rows = [
        "Beat = 1, Lane = 1, Hold = 2",
        "Beat = 2, Lane = 2, Difficulty = 'Easy, Normal'",
        "Beat = 2, Lane = 3, Difficulty = 'Normal, Hard'",
        "Beat = 3, Lane = 4",
    ];
    assert_eq!(
        checked(&rows, FAIR),
        [
            "warning 2: in Easy, beat 2 needs 2 lanes at once; Check Fairness allows 1",
            "warning 3: in Normal, beat 2 needs 3 lanes at once; Check Fairness allows 2"
        ]
    );
}

#[test]
fn notes_that_fail_a_check_still_play() {
    let mut game = lanes(&["Beat = 1.1, Lane = 1", "Beat = 1.5, Lane = 1", "Beat = 13, Lane = 2"], FAIR);
    game.playback.game.autoplay = true;
    game.run_until(7.0);
    assert_eq!((found(&game).len(), points(&game)), (3, vec![300; 3]));
}

#[test]
fn a_fault_comes_and_goes_with_an_edit() {
    let mut game = lanes(&["Beat = 8, Lane = 1, Hold = 2", "Beat = 11, Lane = 1"], "");
    game.run_until(0.1);
    let edited = chart(&["Beat = 8, Lane = 1, Hold = 2", "Beat = 9, Lane = 1"]);
    let splice = Splice::between(game.project.document(CHART).unwrap().text(), &edited);
    let undo = game.project.edit(CHART, &splice).unwrap();
    game.run_until(0.2);
    assert_eq!(
        game.problems(),
        ["Tables/Song.table:10: row \"Note 2\": beat 9 is inside lane 1's hold from beat 8 to 10"]
    );
    game.project.edit(CHART, &undo).unwrap();
    game.run_until(0.3);
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn rows_past_the_first_hundred_with_one_fault_are_counted() {
    let problems = checked(&["Beat = 1, Lane = 1"; 131], "");
    assert_eq!(problems.len(), 101);
    assert!(problems[100].contains("30 more rows of \"Song\""), "{}", problems[100]);
}

#[test]
fn difficulties_past_the_limit_are_said_to_go_unchecked() {
    let rows: Vec<_> = (1..=70).map(|level| format!("Beat = 1, Lane = 1, Difficulty = 'Level {level}'")).collect();
    assert_eq!(
        checked(&rows.iter().map(String::as_str).collect::<Vec<_>>(), "difficulty = 'Level 70'"),
        ["warning 65: \"Level 65\" is past the 64 difficulties whose notes are checked against each other"]
    );
}

#[test]
fn groove_is_fair() {
    let mut game = Simulation::new(files_of("lanes", &[]), &["Note Lanes.Note Lanes.Check Fairness=true"]);
    game.run_until(0.1);
    assert_eq!(game.problems(), [""; 0]);
}
