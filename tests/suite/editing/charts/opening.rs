//! Which chart is open, and new ones.

use beatwright_session::panels::PanelKind::{Chart, Output};
use beatwright_tests::simulation::chart;

use super::*;
use crate::engine::shell::Shell;

const OTHER: &str = "Tables/Other.table";

#[test]
fn the_scenes_chart_opens_with_the_lanes_own_song_tempo_and_difficulty() {
    let studio = Studio::open("lanes", &[("Tables/A.table", &chart(&[]))]);
    let shown = ["Chart", "Song", "TempoSource", "Difficulty"].map(|name| studio.shows(Chart, name));
    assert_eq!(shown, ["Tables/Groove.table", "Music/Groove.tune", "Music/Groove.tune", "Normal"]);
    assert_eq!(studio.workspace().lane_keys(), ["D", "F", "J", "K"]);
}

#[test]
fn a_chart_that_no_scene_plays_has_the_song_of_its_name_and_is_checked_live_and_by_check() {
    let faulty = chart(&["Beat = 2, Lane = 1", "Beat = 3, Lane = 5"]);
    let files = files(&[], "");
    files.write(OTHER, faulty.as_bytes()).unwrap();
    files.write("Music/other.wav", &song_with_bursts(&[0.25])).unwrap();
    let mut studio = open(files);
    studio.run("Chart.Open", &[("chart", "other")]);
    assert_onsets(&heard(&mut studio, "Chart.Play", 1.2), &[0.25, 1.0], 1);
    let problems = studio.lines(Output, "Problems");
    assert!(matches!(&problems[..], [only] if only.contains(OTHER) && only.contains("Note 2")), "{problems:?}");
    studio.run("Chart.MoveNote", &[("beat", "3"), ("lane", "5"), ("to_lane", "4")]);
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);

    let shell = Shell::new(&["Beat = 2, Lane = 1"], "");
    shell.write(&format!("game/{OTHER}"), faulty);
    let outcome = shell.run(&["check", "game"]);
    let said = format!("{}{}", outcome.stdout, outcome.stderr);
    assert!(outcome.status == 1 && said.contains("Other.table:10") && said.contains("Note 2"), "{outcome:?}");

    studio.run("Hierarchy.Select", &[("entity", "Note Lanes")]);
    studio.run("Chart.Open", &[]);
    assert_eq!([studio.shows(Chart, "Chart"), studio.shows(Chart, "State")], [CHART, "Stopped"]);
}

#[test]
fn a_song_gets_a_new_chart_even_with_no_lanes_in_the_scene() {
    let files = files(&[], "");
    files.write(stage::SCENE, b"format = 1\n").unwrap();
    files.write("Music/曲 v1.2.wav", &song_with_bursts(&[])).unwrap();
    files.write("Music/Broken.mp3", b"not a song").unwrap();
    files.write("Music/Prices.wav", &song_with_bursts(&[])).unwrap();
    files.write("Tables/Prices.table", stage::table(&["Gold"], &[]).as_bytes()).unwrap();
    files.write("Music/Takes/Song.wav", &song_with_bursts(&[])).unwrap();
    let mut studio = open(files);
    let before = studio.files();
    studio.run("Chart.New", &[("song", "Broken")]);
    assert!(studio.shows(Chart, "Message").starts_with("Music/Broken.mp3 gets no chart"));
    assert!(studio.refused("Chart.New", &[("song", "Prices")]).contains("Tables/Prices.table"));
    assert!(studio.refused("Chart.New", &[("song", "Music/Takes/Song.wav")]).contains(SONG));

    studio.run("Chart.New", &[("song", "曲 v1.2")]);
    assert_eq!(
        [studio.shows(Chart, "Chart"), studio.shows(Chart, "Song")],
        ["Tables/曲 v1.2.table", "Music/曲 v1.2.wav"]
    );
    add(&mut studio, "5", "2");
    studio.run("Chart.SetTempo", &[("tempo", "60")]);
    assert!(studio.file("Tables/曲 v1.2.table").contains("# Normal, bar 2\n  { _name = \"Normal 1\", Beat = 5"));
    studio.run("Game.Autoplay", &[]);
    studio.run("Chart.PlayGame", &[]);
    studio.wait(7.1);
    assert_eq!(studio.output("曲 v1.2", "Perfects").to_string(), "1");
    studio.run("Game.Stop", &[]);
    (0..3).for_each(|_| studio.run("Chart.Undo", &[]));
    assert!(studio.files() == before);
}

#[test]
fn a_stopped_clock_has_the_tempo_of_the_music_that_is_to_come() {
    assert_eq!(Studio::open("adaptive-music", &[]).output("Music", "Tempo Source").to_string(), "Music/Caves.tune");
    assert_eq!(Studio::open("rhythm", &[]).output("Theme", "Tempo Source").to_string(), "Music/Theme.tune");
}

#[test]
fn a_chart_that_the_scene_does_not_play_gets_its_song_once_it_is_on_show() {
    let mut studio = Studio::open("rhythm", &[]);
    assert!(studio.workspace().chart().song.sound().is_none());
    studio.session.workspace_mut().unwrap().show_chart_song();
    studio.wait(0.1);
    assert!(studio.workspace().chart().song.analysis().is_some());
}

#[test]
fn a_chart_is_put_into_the_scene_in_one_step_unless_the_game_picks_its_songs() {
    let tune = Studio::open("lanes", &[]).file("Music/Groove.tune");
    let mut studio = Studio::open("lanes", &[(OTHER, &chart(&["Beat = 8, Lane = 1"])), ("Music/Other.tune", &tune)]);
    let before = studio.files();
    assert!(!studio.is_enabled("Chart.UseInScene"));
    studio.run("Chart.Open", &[("chart", OTHER)]);
    studio.run("Chart.UseInScene", &[]);
    assert_eq!(["Title", "Notes"].map(|name| studio.output("Note Lanes", name).to_string()), ["Other", "1"]);
    assert!(!studio.is_enabled("Chart.UseInScene"));
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);

    let mut studio = Studio::open("rhythm", &[]);
    studio.run("Assets.Open", &[("path", "Scenes/Play.scene")]);
    studio.run("Chart.Open", &[("chart", "Overdrive")]);
    assert!(!studio.is_enabled("Chart.UseInScene"));
}

#[test]
fn the_lanes_keys_are_the_first_controls_that_are_listed() {
    let actions = Studio::open("lanes", &[]).workspace().input_actions_by_use();
    assert_eq!(Vec::from_iter(actions[..4].iter().map(|action| &*action.name)), ["Lane1", "Lane2", "Lane3", "Lane4"]);
}

#[test]
fn the_song_and_the_difficulty_that_are_picked_in_the_game_are_opened_once() {
    let mut studio = Studio::open("rhythm", &[]);
    let shown = |studio: &Studio| ["Chart", "Difficulty"].map(|name| studio.shows(Chart, name));
    studio.run("Assets.Open", &[("path", "Scenes/Songs.scene")]);
    studio.run("Game.Play", &[]);
    studio.wait(0.2);
    studio.press("ArrowDown", 0.0, 0.05);
    studio.press("Enter", 0.2, 0.25);
    studio.wait(1.5);
    assert_eq!(shown(&studio), ["Tables/Neon Avenue.table", "Easy"]);
    studio.run("Chart.Set", &[("property", "Difficulty"), ("value", "Hard")]);
    studio.wait(0.1);
    assert_eq!(shown(&studio)[1], "Hard");
}
