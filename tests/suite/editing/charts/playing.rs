//! The panel and the real game.

use beatwright_session::Request;
use beatwright_session::panels::PanelKind::{Chart, Game};
use beatwright_tests::simulation::chart;

use super::*;

/// The music runs up to the playhead for this many seconds.
const RUN_UP: f64 = 2.0;

fn outputs<const COUNT: usize>(studio: &Studio, names: [&str; COUNT]) -> [String; COUNT] {
    names.map(|name| studio.output("Note Lanes", name).to_string())
}

/// Each note's second and lane, and how many milliseconds late it was pressed.
fn results(studio: &Studio) -> Vec<(f64, i64, Option<f64>)> {
    let results = studio.workspace().chart().results.iter();
    let mut results: Vec<_> = results
        .map(|((time, lane), error)| (time.seconds(), *lane, error.map(|error| error.millis().round())))
        .collect();
    results.sort_by_key(|(_, lane, _)| *lane);
    results
}

#[test]
fn the_game_plays_this_chart_and_difficulty_from_the_playhead_and_keeps_no_best() {
    let files = files(&["Beat = 1, Lane = 1"], "saved_song = 'Song'\nsaved_difficulty = 'Level'");
    let hard = ["2, Lane = 4", "7.75, Lane = 4", "8, Lane = 1", "9, Lane = 2", "10, Lane = 3"]
        .map(|cells| format!("Beat = {cells}, Difficulty = 'Hard'"));
    let rows: Vec<_> = hard.iter().map(String::as_str).chain(["Beat = 9, Lane = 4, Difficulty = 'Normal'"]).collect();
    files.write("Tables/Other.table", chart(&rows).as_bytes()).unwrap();
    files.write("Music/Other.wav", &song_with_bursts(&[4.0])).unwrap();
    let mut studio = open(files);
    studio.session.workspace_mut().unwrap().saves.set("Level", "Easy".into());
    studio.run("Chart.Open", &[("chart", "Other")]);
    set(&mut studio, "Difficulty", "Hard");
    set(&mut studio, "Playhead", "8");
    let (before, saves) = (studio.files(), studio.workspace().saves.revision());

    studio.press("D", RUN_UP - 0.02, RUN_UP + 0.05);
    studio.press("F", RUN_UP + 0.57, RUN_UP + 0.6);
    assert_onsets(&heard(&mut studio, "Chart.PlayGame", RUN_UP + 1.0), &[RUN_UP], 1);
    assert!((studio.workspace().chart_position().unwrap().seconds() - 5.0).abs() < 0.02);
    studio.wait(9.0);
    let judged = ["Title", "Playing", "Perfects", "Greats", "Misses", "Is Playing"];
    let expected = ["Other", "Hard", "1", "1", "1", "false"];
    assert_eq!(outputs(&studio, judged), expected);
    studio.session.take_requests();
    studio.run("Game.Stop", &[]);
    assert!(matches!(studio.session.take_requests()[0], Request::Show(Chart)));
    assert_eq!(results(&studio), [(4.0, 1, Some(-20.0)), (4.5, 2, Some(70.0)), (5.0, 3, None)]);
    assert_eq!((studio.files(), studio.workspace().saves.revision()), (before, saves));
    assert_eq!(["Chart", "Playhead"].map(|name| studio.shows(Chart, name)), ["Tables/Other.table", "8"]);

    studio.run("Game.WatchReplay", &[]);
    studio.wait(13.0);
    assert_eq!((outputs(&studio, judged), studio.shows(Game, "State")), (expected.map(String::from), "Ended".into()));
}

#[test]
fn a_note_and_a_tempo_edit_reach_a_running_game() {
    let mut studio = charting(&["Beat = 20, Lane = 1"]);
    studio.run("Game.Play", &[]);
    studio.wait(1.0);
    add(&mut studio, "4", "2");
    add(&mut studio, "6", "3");
    studio.run("Chart.SetTempo", &[("beat", "4"), ("tempo", "240")]);
    studio.press("F", 1.0, 1.1);
    studio.press("J", 1.5, 1.6);
    studio.wait(2.0);
    assert_eq!(outputs(&studio, ["Perfects", "Misses"]), ["2", "0"]);
}

#[test]
fn the_panel_and_the_game_never_sound_together() {
    let files = files(&[], "");
    files.write(SONG, &song_with_bursts(&[0.5, 0.7])).unwrap();
    let mut studio = open(files);
    studio.run("Game.Play", &[]);
    studio.wait(0.1);
    assert_onsets(&heard(&mut studio, "Chart.Play", 0.6), &[0.5], 1);
    assert_onsets(&heard(&mut studio, "Game.Play", 0.6), &[0.5], 1);
    assert_eq!(studio.shows(Chart, "State"), "Stopped");
}
