//! The clock, presses, the metronome and autoplay, as a script has them.

use beatwright_plugin::vec2;
use beatwright_project::PlayerSetting;
use beatwright_tests::simulation::RATE;
use beatwright_time::Micros;

use super::*;

#[test]
fn a_press_is_timed_at_its_own_moment_with_the_players_offsets_at_any_frame_rate() {
    let script = r#"
        fn pressed(press) {
            if press.action == "Fire" {
                print(`${seconds_from(2)} ${seconds_from_nearest()} ${round((shown_beats() - beats()) * 100.0)}`);
            }
        }
        fn step() { for press in presses() { if press.action == "Fire" { print(press.seconds_from(2)); } } }
    "#;
    for rate in [24, 60, 144] {
        let mut game = Simulation::new(files(script, ""), &[]);
        game.frame = Micros::from_frames(1, rate);
        game.saves.set_setting(PlayerSetting::AudioOffset, 200.0);
        game.saves.set_setting(PlayerSetting::VisualOffset, 50.0);
        game.press("Z", 1.207_123, 1.3);
        game.press("Z", 1.69, 1.7);
        game.run_until(2.0);
        assert_prints(&game, &["0.007123 0.007123 10.0", "0.007123", "0.49 -0.01 10.0", "0.49"]);
    }
}

#[test]
fn the_metronome_clicks_at_its_own_tempo_and_volume_and_beat_clocks_count_it() {
    let loudest_and_onsets = |volume: f64| {
        let script = format!("fn start() {{ play_metronome(150, 3, {volume}); print(tempo()); }}");
        let mut game = Simulation::new(files(&script, &entity("Clock", "", "core.beat_clock", "")), &[]);
        game.recording = Some(Vec::new());
        game.run_until(1.5);
        assert_prints(&game, &["150.0"]);
        let start = game.playback.game.music().anchor.seconds();
        let since_start = |times: Vec<f64>| Vec::from_iter(times.iter().map(|time| ((time - start) * 1e3).round()));
        assert_eq!(since_start(game.times_of("Bar")), [0.0, 1200.0]);
        let levels: Vec<_> = game.recording.take().unwrap().iter().map(|[left, _]| left.abs()).collect();
        let loud: Vec<_> = (0..levels.len()).filter(|&frame| levels[frame] > 1e-3).collect();
        let onsets =
            loud.chunk_by(|first, second| second - first < 4800).map(|click| click[0] as f64 / f64::from(RATE));
        assert_eq!(since_start(onsets.collect()), [0.0, 400.0, 800.0, 1200.0]);
        levels.into_iter().fold(0.0, f32::max)
    };
    assert!((loudest_and_onsets(0.25) / loudest_and_onsets(0.5) - 0.5).abs() < 0.01);
}

#[test]
fn autoplay_taps_and_holds_through_the_input_path() {
    let script = r#"
        fn start() { play_metronome(120); }
        fn autoplay() { plan_press("Fire", 0); plan_press("Fire", 1, 1.5); plan_press("Interact", 1); }
        fn pressed(press) { print(`${press.action} down ${press.beats}`); }
        fn released(press) { print(`${press.action} up ${press.beats}`); }
    "#;
    let mut game = Simulation::new(files(script, ""), &[]);
    game.playback.game.autoplay = true;
    game.run_until(2.0);
    let expected =
        ["Fire down 0.0", "Fire up 0.12", "Fire down 1.0", "Interact down 1.0", "Interact up 1.12", "Fire up 2.5"];
    assert_prints(&game, &expected);
    assert_eq!(game.playback.game.log().presses.len(), 3);
}

#[test]
fn a_key_that_is_let_go_during_a_pause_does_not_stick() {
    let script = "output(\"Held\", false); fn step() { this.held = is_down(\"Fire\"); }";
    let menu = entity("Menu", "hidden = true", "basics.panel", "toggle_action = \"Pause\"\npauses_game = true");
    let mut game = Simulation::new(files(script, &menu), &[]);
    game.press("Z", 0.1, 0.5);
    game.press("P", 0.3, 0.35);
    game.press("P", 1.5, 1.55);
    game.run_until(1.0);
    assert_eq!(game.output("Actor", "Held"), true.into());
    game.run_until(1.7);
    assert_eq!(game.output("Actor", "Held"), false.into());
}

#[test]
fn a_touch_is_a_press_with_a_position() {
    let mut game = Simulation::new(files("fn pressed(press) { print(`${press.action} ${press.position}`); }", ""), &[]);
    game.touch(1, vec2(2.0, -1.5), 0.1, 0.2);
    game.run_until(0.3);
    assert_prints(&game, &["Pointer 2, -1.5"]);
}
