//! The Game view: live edits, pausing, rewinding and replays.

use beatwright_runtime::Replay;
use beatwright_session::Request;
use beatwright_session::panels::PanelKind::{Game, Inspector};
use beatwright_tests::studio::Studio;

use super::{CHART, score, short_song, tap};

fn time(studio: &Studio) -> f64 {
    studio.property(Game, "Time").number().unwrap()
}

/// Plays until the first two notes have been hit.
fn two_hits() -> Studio {
    let mut studio = short_song();
    studio.run("Game.Play", &[]);
    tap(&mut studio, "D", 1.0);
    tap(&mut studio, "F", 2.06);
    studio.wait(2.5);
    assert_eq!(score(&studio), 500.0);
    studio
}

#[test]
fn an_edit_in_the_panel_or_in_the_file_reaches_the_running_game() {
    let mut studio = two_hits();
    studio.run("Tables.SetCell", &[("row", "Note 3"), ("column", "Lane"), ("value", "4")]);
    tap(&mut studio, "K", 0.5);
    studio.wait(0.6);
    assert_eq!(score(&studio), 800.0);
    studio.save_file(CHART, &studio.file(CHART).replace("rows = [\n", "rows = [\n{ Beat = 8, Lane = 1 },\n"));
    tap(&mut studio, "D", 0.9);
    studio.wait(1.0);
    assert!(studio.lines(Inspector, "Outputs").contains(&"Note Lanes.Score = 1100".into()));
}

#[test]
fn a_plays_stalls_stay_beside_its_timings_once_it_is_stopped() {
    let mut studio = two_hits();
    studio.stall(0.5);
    studio.wait(0.1);
    studio.run("Game.Stop", &[]);
    assert_eq!((studio.workspace().timings().len(), studio.workspace().stalls()), (2, 1));
}

#[test]
fn stop_shows_the_scene_as_it_was() {
    let before = short_song().texts();
    let mut studio = two_hits();
    tap(&mut studio, "Escape", 0.0);
    studio.wait(0.5);
    assert!(studio.texts().contains(&"Paused".into()));
    studio.run("Game.PlayOrStop", &[]);
    assert_eq!((studio.texts(), studio.shows(Game, "State")), (before, "Stopped".into()));
    assert_eq!(studio.lines(Inspector, "Outputs"), [""; 0]);
}

#[test]
fn pausing_stopping_and_closing_end_the_sound() {
    for command in ["Game.Pause", "Game.Stop", "File.Close"] {
        let mut studio = two_hits();
        let is_heard = |studio: &mut Studio| {
            studio.wait(0.1);
            studio.recording = Some(Vec::new());
            studio.wait(0.2);
            studio.recording.take().unwrap().iter().any(|frame| *frame != [0.0; 2])
        };
        assert!(is_heard(&mut studio));
        studio.run(command, &[]);
        assert!(!is_heard(&mut studio), "{command}");
    }
}

#[test]
fn a_pause_holds_the_time_and_a_step_adds_one_frame() {
    let mut studio = two_hits();
    studio.run("Game.Pause", &[]);
    let paused_at = time(&studio);
    studio.wait(1.0);
    studio.run("Game.Step", &[]);
    assert!((time(&studio) - paused_at - 1.0 / 60.0).abs() < 1e-5);
    assert_eq!(studio.shows(Game, "State"), "Paused");
    studio.run("Game.Pause", &[]);
    assert_eq!(studio.shows(Game, "State"), "Playing");
}

#[test]
fn scrubbing_moves_the_score_both_ways_and_play_goes_on_from_there() {
    let mut studio = two_hits();
    for (seconds, points) in [("0.5", 0.0), ("99", 500.0), ("-1", 0.0), ("1.5", 300.0)] {
        studio.run("Game.Seek", &[("seconds", seconds)]);
        assert_eq!(score(&studio), points, "at {seconds} s");
    }
    assert_eq!((time(&studio), studio.shows(Game, "Length")), (1.5, "2.5".into()));
    studio.run("Game.Play", &[]);
    let count_in = 1.5;
    tap(&mut studio, "F", count_in + 0.5);
    studio.wait(count_in + 0.6);
    assert_eq!(score(&studio), 600.0);
    assert_eq!(studio.property(Game, "Length"), studio.property(Game, "Time"));
}

#[test]
fn a_replay_judges_alike_whatever_is_pressed_or_edited_since() {
    let mut studio = two_hits();
    let timings = studio.workspace().timings().to_vec();
    studio.run("Game.Stop", &[]);
    studio.run("Game.SaveReplay", &[]);
    let requests = studio.session.take_requests();
    let [.., Request::KeepReplay(kept), Request::SaveReplay(saved)] = &requests[..] else { panic!("{requests:?}") };
    assert_eq!(kept.to_text(), saved.to_text());
    studio.run("Tables.RemoveRow", &[]);

    let watch_to_the_end = |studio: &mut Studio| {
        tap(studio, "F", 2.0);
        studio.wait(3.0);
        assert_eq!([studio.shows(Game, "State"), studio.shows(Game, "IsReplay")], ["Ended", "true"]);
        assert_eq!((score(studio), studio.workspace().timings()), (500.0, &timings[..]));
    };
    studio.run("Game.WatchReplay", &[]);
    watch_to_the_end(&mut studio);
    studio.run("Game.Play", &[]);
    assert_eq!(score(&studio), 0.0);
    watch_to_the_end(&mut studio);
    let mut other = short_song();
    other.session.workspace_mut().unwrap().watch(Replay::parse("Play.replay", &saved.to_text()).unwrap());
    watch_to_the_end(&mut other);
}
