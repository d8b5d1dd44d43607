//! Files that change under a running game.

use beatwright_project::Files;
use beatwright_tests::simulation::{Simulation, chart};

use super::stage::*;

/// The judgments of a play in which D is held from 1 s to 2.75 s, and the chart changes at 1.5 s.
fn edited(before: &[&str], after: &[&str]) -> Vec<(f64, i64)> {
    let mut game = lanes(before, "");
    game.press("D", 1.0, 2.75);
    game.run_until(1.5);
    game.save_file(CHART, &chart(after));
    game.run_until(4.0);
    judgments(&game)
}

const PLAYED: &str = "Beat = 2, Lane = 1";
const AHEAD: &str = "Beat = 5, Lane = 2";
const BEHIND: &str = "Beat = 2.9, Lane = 2";

#[test]
fn notes_ahead_follow_the_chart() {
    assert_eq!(edited(&[PLAYED], &[PLAYED, AHEAD]), [(1.0, 300), (2.635, 0)]);
    assert_eq!(edited(&[PLAYED, AHEAD], &[PLAYED, "Beat = 6, Lane = 3"]), [(1.0, 300), (3.135, 0)]);
    assert_eq!(edited(&[PLAYED, AHEAD], &[PLAYED]), [(1.0, 300)]);
}

#[test]
fn notes_put_behind_are_left_out_and_what_was_judged_stands() {
    assert_eq!(edited(&[PLAYED], &[PLAYED, BEHIND, "Beat = 1, Lane = 3"]), [(1.0, 300)]);
    assert_eq!(edited(&[PLAYED, AHEAD], &[PLAYED, BEHIND]), [(1.0, 300)]);
    assert_eq!(edited(&[PLAYED, BEHIND], &[BEHIND]), [(1.0, 300), (1.585, 0)]);
}

#[test]
fn a_note_that_is_being_held_follows_its_edit_and_is_never_missed_for_it() {
    let hold = ["Beat = 2, Lane = 1, Hold = 2"];
    assert_eq!(edited(&hold, &["Beat = 2, Lane = 1, Hold = 3"]), [(1.0, 300), (2.5, 300)]);
    assert_eq!(edited(&hold, &[AHEAD, hold[0]]), [(1.0, 300), (2.0, 300), (2.635, 0)]);
    for after in [&[][..], &[PLAYED], &["Beat = 2, Lane = 2, Hold = 2"], &["Beat = 2.5, Lane = 1, Hold = 2"]] {
        assert_eq!(edited(&hold, after), [(1.0, 300)], "{after:?}");
    }
}

#[test]
fn a_broken_table_leaves_the_last_good_one_playing() {
    let mut game = lanes(&[PLAYED, AHEAD], "");
    game.playback.game.autoplay = true;
    game.run_until(0.5);
    game.save_file(CHART, &chart(&[PLAYED, "Beat = , Lane = 2"]));
    game.run_until(3.0);
    assert_eq!(points(&game), [300, 300]);
    let problems = game.problems();
    assert!(matches!(&problems[..], [only] if only.starts_with("Tables/Song.table:10: ")), "{problems:?}");
    game.save_file(CHART, &chart(&["Beat = 7, Lane = 4"]));
    game.run_until(4.0);
    assert_eq!((points(&game).len(), game.problems()), (3, vec![]));
}

#[test]
fn scene_edits_keep_the_score_and_the_songs_place() {
    let mut game = lanes(&[PLAYED, AHEAD], "");
    game.playback.game.autoplay = true;
    game.run_until(1.5);
    game.save_file(SCENE, &scene(&format!("lanes = 6\nspeed = 3{}", entity("new", "basics.text", "text = \"Hello\""))));
    game.run_until(2.0);
    game.save_file(SCENE, "format = 1\n[entities");
    game.run_until(3.0);
    assert_eq!(shown(&game, ["Score", "Combo"]), ["600", "2"]);
    assert!(game.texts().contains(&"Hello".into()));
    assert_eq!(heard(&game, 2.9), Some(frames(2.9)));
}

#[test]
fn a_pause_ends_when_the_component_that_made_it_is_removed() {
    let mut game = lanes(&[PLAYED], &format!("count_in = 0{}", remote("menu", 0.5, LANES, "Pause", "")));
    game.run_until(2.0);
    game.save_file(SCENE, &scene("count_in = 0\n[entities.menu]"));
    game.run_until(3.0);
    assert_eq!((heard(&game, 1.9), game.times_of("Miss").len()), (None, 1));
}

fn replace_song(game: &mut Simulation, bytes: &[u8]) {
    game.files.write(SONG, bytes).unwrap();
    game.project.refresh(vec![SONG.into()]);
}

#[test]
fn a_song_that_grows_keeps_its_place_and_can_still_be_paused_in_its_new_part() {
    let mut game = lanes(&[PLAYED], "count_in = 0");
    game.run_until(1.0);
    replace_song(&mut game, &counting_song(9.0));
    game.run_until(7.0);
    assert_eq!(heard(&game, 6.5), Some(frames(6.5)));
    game.playback.pause();
    game.run_until(8.0);
    game.playback.resume();
    game.run_until(10.5);
    assert!(heard(&game, 8.5).is_some_and(|frame| frame > frames(7.0)));
    assert_eq!(game.times_of("Song Complete"), [9.0]);
}

#[test]
fn a_changed_tune_goes_on_from_the_same_sample() {
    let tune = |notes| format!("format = 1\narrangement = [\"a\"]\n[sections.a]\nbass = \"{notes}\"\n");
    let [mut changed, mut unbroken] = ["A2 A2 A2 A2", "C3 D3 E3 F3"].map(|notes| {
        let files = files(&[PLAYED], "");
        files.write("Song.tune", tune(notes).as_bytes()).unwrap();
        files.write(SCENE, scene("").replace(SONG, "Song.tune").as_bytes()).unwrap();
        start(files)
    });
    changed.run_until(0.7);
    changed.save_file("Song.tune", &tune("C3 D3 E3 F3"));
    let [changed, unbroken] = [&mut changed, &mut unbroken].map(|game| {
        game.run_until(1.5);
        game.recording.take().unwrap()
    });
    let (before, after) = (..frames(0.7) as usize, frames(0.8) as usize..);
    assert!(changed[before] != unbroken[before] && changed[after.clone()] == unbroken[after]);
}

#[test]
fn a_change_of_tempo_judges_no_note_twice_and_keeps_a_held_one() {
    let mut game = lanes(&["Beat = 2, Lane = 2", "Beat = 2.5, Lane = 1, Hold = 1.5"], "");
    game.press("F", 1.0, 1.05);
    game.press("D", 1.25, 4.5);
    game.run_until(1.5);
    let slower = "format = 1\ncolumns = [{ name = \"Tempo\", type = \"number\" }]\nrows = [{ Tempo = 60 }]";
    game.save_file("Music/Song.tempo", slower);
    game.run_until(5.0);
    assert_eq!(judgments(&game), [(1.0, 300), (1.25, 300), (4.0, 300)]);
}
