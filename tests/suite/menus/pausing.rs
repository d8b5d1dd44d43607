//! The pause menu, Pause Group, and what follows the song: the results, the pulse and the hit-error bar.

use beatwright_plugin::time::SongTime;
use beatwright_project::PlayerSetting;
use beatwright_runtime::Deed;
use beatwright_tests::simulation::{RATE, Simulation, chart, files_of};

use super::{click, clock_at, drawn_by, is, lanes, open_panels, scene, shows, type_in};

const HOLD_THEN_TAP: [&str; 2] = ["Beat = 2, Lane = 1, Hold = 3", "Beat = 6, Lane = 2"];

/// The tests' clock at a position of the song, as the music stands `now`.
fn clock_of_song(game: &Simulation, now: f64, seconds: f64) -> f64 {
    clock_at(game, now, game.playback.game.music().moment_of(SongTime::from_seconds(seconds)).seconds())
}

fn loudest(game: &Simulation, from: f64, to: f64) -> f32 {
    let [from, to] = [from, to].map(|seconds| (seconds * f64::from(RATE)) as usize);
    game.recording.as_ref().expect("it is recorded")[from..to].iter().map(|frame| frame[0].abs()).fold(0.0, f32::max)
}

/// Pauses in the middle of a hold, lets go of it, resumes, and takes it again during the count-in.
fn play_through_a_pause(mut game: Simulation, switch: impl Fn(&mut Simulation, f64)) {
    game.recording = Some(Vec::new());
    game.run_until(0.5);
    game.press("D", clock_of_song(&game, 0.5, 1.0), 2.0);
    switch(&mut game, 1.5);
    game.run_until(2.0);
    let stood = game.number("Note Lanes", "Song Time");
    game.run_until(6.0);
    assert_eq!(game.number("Note Lanes", "Song Time"), stood);
    assert!((1.4..1.6).contains(&stood) && loudest(&game, 1.0, 1.5) > 0.05 && loudest(&game, 1.7, 6.0) == 0.0);
    switch(&mut game, 6.0);
    game.run_until(7.0);
    assert_eq!(game.number("Note Lanes", "Song Time"), stood, "the count-in is still going");
    game.press("D", 7.1, clock_of_song(&game, 7.0, 2.6));
    let tap = clock_of_song(&game, 7.0, 3.0);
    game.press("F", tap, tap + 0.05);
    game.run_until(tap + 0.5);
    assert!(loudest(&game, 6.0, 7.4) > 0.1, "the count-in clicks");
    assert_eq!(["Perfects", "Misses"].map(|count| game.number("Note Lanes", count)), [3.0, 0.0]);
}

#[test]
fn the_pause_menu_stops_the_song_and_counts_back_in() {
    play_through_a_pause(lanes(&HOLD_THEN_TAP, &[]), |game, at| game.press("Escape", at, at + 0.05));
}

#[test]
fn a_pause_group_does_the_same_without_a_panel() {
    let scene = r#"format = 1
        [entities]
        Group.components."basics.pause_group" = {}
        "Note Lanes" = { parent = "Group", components."rhythm.note_lanes" = { song = "Music/Groove.tune" } }
        Switch = { position = [6, 0], components."basics.button" = { action = "Do Action", target = "Group", target_action = "Toggle" } }"#;
    let files = files_of("lanes", &[("Scenes/Play.scene", scene), ("Tables/Groove.table", &chart(&HOLD_THEN_TAP))]);
    play_through_a_pause(Simulation::new(files, &[]), |game, at| {
        click(game, 0, at, "Switch");
    });
}

#[test]
fn a_pause_group_follows_its_setting_and_its_messages() {
    let mut game = scene(
        r#"[entities]
        Group.components."basics.pause_group" = { paused = true, pause_message = "Interrupted", resume_message = "Bar" }
        Beats = { parent = "Group", components."basics.counter" = { message = "Beat", use_message_number = false } }
        Clock.components."core.beat_clock" = { offset = 1 }"#,
    );
    game.run_until(0.9);
    assert!(is(&game, "Group", "Is Paused"));
    game.at(2.25, Deed::Interrupted);
    game.run_until(2.9);
    assert!(is(&game, "Group", "Is Paused"));
    assert_eq!((game.times_of("Beat").len(), game.number("Beats", "Value")), (4, 2.0));
}

#[test]
fn the_pause_takes_the_moment_of_the_press_at_any_frame_rate() {
    for frames_a_second in [24, 60, 240] {
        let mut game = lanes(&HOLD_THEN_TAP, &[]);
        game.frame = beatwright_time::Micros::from_frames(1, frames_a_second);
        game.run_until(0.5);
        let at = clock_of_song(&game, 0.5, 0.777_777);
        game.press("Pad Start", at, at + 0.1);
        game.run_until(1.5);
        let music = game.playback.game.music();
        assert_eq!(music.position_at(game.playback.now()), SongTime::from_seconds(0.777_777));
    }
}

#[test]
fn an_interruption_opens_the_pause_menu_and_leaves_other_menus_alone() {
    let mut game = lanes(&HOLD_THEN_TAP, &[]);
    game.at(0.5, Deed::Interrupted);
    game.run_until(5.0);
    assert_eq!((open_panels(&game), game.number("Note Lanes", "Misses")), (vec!["Pause Menu"], 0.0));
    let now = click(&mut game, 0, 5.0, "Settings Button");
    game.at(now, Deed::Interrupted);
    type_in(&mut game, now + 0.1, &["Escape"]);
    assert_eq!(open_panels(&game), ["Pause Menu"]);
}

#[test]
fn the_results_open_as_the_song_ends_and_play_it_again() {
    let mut game = lanes(&HOLD_THEN_TAP, &["Note Lanes.Note Lanes.Song=", "Note Lanes.Note Lanes.Chart=Groove"]);
    game.playback.game.autoplay = true;
    game.at(5.5, Deed::Interrupted);
    game.run_until(6.0);
    let now = type_in(&mut game, 6.0, &["Escape"]);
    assert_eq!(open_panels(&game), ["Results"]);
    assert!(["900", "100.00%", "NEW BEST", "FULL COMBO"].into_iter().all(|words| shows(&mut game, words)));
    game.playback.game.autoplay = false;
    type_in(&mut game, now, &["Pad A"]);
    assert!(open_panels(&game).is_empty() && is(&game, "Note Lanes", "Is Playing"));
    game.run_until(12.0);
    assert_eq!(open_panels(&game), ["Results"]);
    assert!(!shows(&mut game, "NEW BEST") && !shows(&mut game, "FULL COMBO"));
}

#[test]
fn the_hit_error_bar_follows_recent_presses() {
    let mut game = lanes(&["Beat = 2, Lane = 1", "Beat = 3, Lane = 2"], &[]);
    game.run_until(0.5);
    let ticks = |game: &mut Simulation| drawn_by(game, "Hit Errors");
    let bare = ticks(&mut game);
    for (key, position) in [("D", 0.97), ("F", 1.47)] {
        let down = clock_of_song(&game, 0.5, position);
        game.press(key, down, down + 0.05);
    }
    game.run_until(2.0);
    assert!((game.number("Hit Errors", "Mean") + 30.0).abs() < 0.01);
    assert_eq!(ticks(&mut game), bare + 3);
    game.run_until(6.0);
    assert_eq!((ticks(&mut game), game.number("Hit Errors", "Mean")), (bare, 0.0));
}

#[test]
fn a_pulse_peaks_between_steps_where_the_offsets_put_the_beat() {
    let mut game =
        scene(r#"entities.Box.components = { "basics.sprite" = {}, "basics.beat_pulse" = { amount = 0.5 } }"#);
    game.saves.set_setting(PlayerSetting::AudioOffset, 200.0);
    game.saves.set_setting(PlayerSetting::VisualOffset, 45.0);
    game.run_until(0.5);
    let beat = clock_at(&game, 0.5, 1.155);
    let scales = [beat - 0.001, beat].map(|moment| {
        game.run_until(moment);
        game.draw().items[0].transform.x_axis.x
    });
    assert_eq!(scales, [1.0, 1.5]);
}

#[test]
fn a_hit_in_the_very_step_of_a_pause_is_counted_once_the_game_goes_on() {
    let mut game = lanes(&HOLD_THEN_TAP[1..], &[]);
    let counter = "\n[entities.Hits.components.\"basics.counter\"]\nmessage = \"Hit\"\n";
    let scene = game.with(|_, outside| outside.project.document("Scenes/Play.scene").unwrap().text().to_owned());
    game.save_file("Scenes/Play.scene", &(scene + counter));
    game.run_until(0.5);
    let tap = clock_of_song(&game, 0.5, 3.005);
    game.press("F", tap, tap + 0.05);
    game.press("Escape", tap + 0.0001, tap + 0.05);
    game.press("Escape", tap + 1.0, tap + 1.05);
    game.run_until(tap + 0.9);
    assert_eq!((game.number("Note Lanes", "Perfects"), game.number("Hits", "Value")), (1.0, 0.0));
    game.run_until(tap + 1.5);
    assert!(game.number("Hits", "Value") > 0.0);
}
