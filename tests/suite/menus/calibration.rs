//! The calibration screens of the `lanes` template, under its pause menu, and one over music that is playing.

use std::ops::Range;

use beatwright_plugin::vec2;
use beatwright_project::PlayerSetting;
use beatwright_runtime::Deed;
use beatwright_tests::simulation::{RATE, Simulation, files_of};

use super::{click, drawn_by, is, lanes, open_panels, selected, shows, type_in};

const BEAT: f64 = 60.0 / 90.0;
/// By then any run that starts at 2 s is over.
const OVER: f64 = 20.0;

/// The template with one of its calibration screens opened at 2 s, and the music turned right down.
fn calibrating(button: &str) -> Simulation {
    let mut game = lanes(&["Beat = 8, Lane = 1"], &[]);
    game.recording = Some(Vec::new());
    game.saves.set_setting(PlayerSetting::MusicVolume, 0.0);
    game.press("P", 0.1, 0.2);
    click(&mut game, 0, 1.0, "Settings Button");
    click(&mut game, 0, 2.0, button);
    game
}

/// The samples at which a sound starts after a silence.
fn onsets(game: &Simulation) -> Vec<usize> {
    let recording = game.recording.as_ref().expect("it is recorded");
    let sounding: Vec<_> = (0..recording.len()).filter(|&sample| recording[sample][0].abs() > 0.01).collect();
    sounding.chunk_by(|earlier, later| later - earlier < 2000).map(|sound| sound[0]).collect()
}

/// Listens for the first click, as a player does, and gives the moment of the first beat to tap.
fn first_beat(game: &mut Simulation) -> f64 {
    game.run_until(2.95);
    onsets(game)[0] as f64 / f64::from(RATE) + 4.0 * BEAT
}

fn beats(run: Range<i32>) -> Vec<f64> {
    run.map(f64::from).collect()
}

fn tap(game: &mut Simulation, control: &str, first: f64, beats: &[f64]) {
    beats.iter().for_each(|beat| game.press(control, first + beat * BEAT, first + beat * BEAT + 0.03));
}

#[test]
fn late_and_early_taps_are_never_taken_for_a_neighbouring_beat() {
    let doubled = [beats(0..16), vec![5.12]].concat();
    let skipped = [beats(0..9), beats(10..16)].concat();
    for delay in [-60.0, 200.0, 400.0, 650.0, 1000.0] {
        for (run, in_use) in [(&doubled, 0.0), (&skipped, 300.0), (&beats(3..16), -120.0), (&beats(-4..16), 900.0)] {
            let mut game = calibrating("Calibrate Button");
            game.saves.set_setting(PlayerSetting::AudioOffset, in_use);
            let first = first_beat(&mut game);
            game.recording = None;
            tap(&mut game, "Space", first + delay / 1000.0, run);
            game.run_until(OVER);
            let result = game.number("Calibrate", "Result");
            assert!((result - delay).abs() < 0.1, "{result} for {delay} over {run:?}");
        }
    }
}

#[test]
fn every_click_starts_on_its_sample_with_the_music_turned_off() {
    let mut game = calibrating("Calibrate Button");
    game.frame = beatwright_time::Micros(37_000);
    game.run_until(OVER);
    let clicks = onsets(&game);
    assert_eq!(clicks, (0..20).map(|beat| clicks[0] + beat * 32_000).collect::<Vec<_>>());
}

#[test]
fn a_result_is_offered_applied_and_measured_again() {
    let mut game = calibrating("Calibrate Button");
    let first = first_beat(&mut game);
    assert_eq!(game.output("Calibrate", "State"), "Counting In".into());
    assert!(shows(&mut game, "press Space") && !shows(&mut game, "Again") && !shows(&mut game, "Fine-tune"));
    let unsteady: Vec<_> = (0..18).map(|beat| f64::from(beat) + [0.015, -0.015][beat as usize % 2]).collect();
    tap(&mut game, "Pad A", first + 0.182, &unsteady);
    game.run_until(first + 2.9 * BEAT);
    assert_eq!((game.output("Calibrate", "State"), game.number("Calibrate", "Taps")), ("Tapping".into(), 3.0));
    assert!(shows(&mut game, "press A"));
    game.run_until(OVER);
    assert!(shows(&mut game, "You tapped 182 ms behind the clicks, ±10 ms."));
    assert_eq!((game.number("Calibrate", "Current"), game.times_of("Calibration Finished").len()), (0.0, 1));
    assert_eq!(selected(&game, "Calibrate"), "Calibration Apply");
    let now = type_in(&mut game, OVER, &["Pad A"]);
    assert_eq!(game.saves.setting(PlayerSetting::AudioOffset), 182.0);
    assert!(is(&game, "Calibrate", "Applied") && shows(&mut game, "Your audio offset is 182 ms"));
    type_in(&mut game, now, &["Pad A"]);
    assert!(is(&game, "Calibrate", "Is Running") && !is(&game, "Calibrate", "Applied"));
    assert_eq!((game.number("Calibrate", "Taps"), game.problems().len()), (0.0, 0));
}

#[test]
fn too_few_taps_leave_nothing_to_apply() {
    let mut game = calibrating("Calibrate Button");
    let first = first_beat(&mut game);
    tap(&mut game, "Space", first + 0.1, &beats(0..7));
    click(&mut game, 0, OVER, "Calibration Apply");
    assert_eq!(game.output("Calibrate", "State"), "Too Few Taps".into());
    assert_eq!(selected(&game, "Calibrate"), "Calibration Again");
    assert!(shows(&mut game, "Try again") && !is(&game, "Calibrate", "Applied"));
}

#[test]
fn fingers_on_the_hidden_buttons_tap_along_to_a_silent_light() {
    let mut game = calibrating("Calibrate Picture Button");
    game.saves.set_setting(PlayerSetting::VisualOffset, 250.0);
    let mut now = 2.1;
    let unlit = drawn_by(&mut game, "Calibrate Picture");
    while drawn_by(&mut game, "Calibrate Picture") == unlit && now < 4.0 {
        now += 0.001;
        game.run_until(now);
    }
    for beat in beats(4..20) {
        game.touch(1, vec2(2.8, -2.95), now + 0.07 + beat * BEAT, now + 0.1 + beat * BEAT);
    }
    click(&mut game, 1, OVER, "Picture Apply");
    let offsets = [PlayerSetting::VisualOffset, PlayerSetting::AudioOffset].map(|setting| game.saves.setting(setting));
    assert!((offsets[0] - 70.0).abs() <= 1.0 && offsets[1] == 0.0, "{offsets:?} with the first flash at {now}");
    assert!(onsets(&game).is_empty() && shows(&mut game, "Visual Offset"));
}

#[test]
fn the_music_waits_and_comes_back_when_it_is_done_closed_or_interrupted() {
    let scene = r#"format = 1
        [entities]
        Lanes.components."rhythm.note_lanes" = { song = "Music/Groove.tune", count_in = 0 }
        Open.components."basics.button" = { action = "Open Panel", panel = "Calibrate" }
        Calibrate = { hidden = true, components = { "basics.panel" = {}, "rhythm.calibration" = { beats = 4 } } }"#;
    let endings: [fn(&mut Simulation); 3] =
        [|_| {}, |game| game.press("Escape", 3.0, 3.1), |game| game.at(3.0, Deed::Interrupted)];
    for (ending, state) in endings.into_iter().zip(["Too Few Taps", "Idle", "Idle"]) {
        let mut game = Simulation::new(files_of("lanes", &[("Scenes/Play.scene", scene)]), &[]);
        click(&mut game, 0, 1.0, "Open");
        let stood = game.playback.game.music().position_at(game.playback.now());
        ending(&mut game);
        game.run_until(2.9);
        assert!(game.playback.game.music().is_paused() && open_panels(&game) == ["Calibrate"]);
        game.run_until(9.0);
        let music = game.playback.game.music();
        assert_eq!((music.is_paused(), music.position), (false, stood));
        assert_eq!(game.output("Calibrate", "State"), state.into());
    }
}

#[test]
fn closing_it_silences_the_clicks_to_come() {
    let mut game = calibrating("Calibrate Button");
    game.press("Escape", 3.3, 3.4);
    game.run_until(6.0);
    assert_eq!((onsets(&game).len(), open_panels(&game)), (1, vec!["Pause Menu", "Settings"]));
    assert!(game.playback.game.music().is_paused(), "the pause menu still holds it");
}
