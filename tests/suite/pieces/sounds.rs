//! Background Music and Sound.

use super::{Twins, assert_near, entity, key, order, scene};

fn gaps(onsets: &[f64]) -> Vec<f64> {
    onsets.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn looping_music_keeps_its_pulse_through_its_end_and_into_the_next_scene() {
    let music = entity("Theme", "", &[("basics.background_music", "song = 'Blip.tune'")]);
    let leave = "when = 'Shown'; delay = 1.2; action = 'Load Scene'; scene = 'Next'";
    let mut game = Twins::new(
        &[music.clone(), entity("Leave", "", &[("basics.trigger", leave)])],
        &[("Scenes/Next.scene", &scene(&[music]))],
    );
    game.wait(2.9);
    assert_eq!((game.scene_name(), game.says("Theme", "Is Playing")), ("Next".into(), "true".into()));
    assert_near(&gaps(&game.onsets()), &[0.5; 5], 0.0005);
}

#[test]
fn music_waits_to_be_told_and_fades_in_and_out() {
    let settings = "song = 'Drums.tune'; play_on_show = false; fade_in = 1; fade_out = 1.2; play_message = ['Go']";
    let mut game = Twins::new(
        &[
            entity("Theme", "", &[("basics.background_music", settings)]),
            key("Up", "Go", ""),
            order("Down", "Theme", "Stop", ""),
        ],
        &[],
    );
    game.wait(0.5);
    assert_eq!(game.peak(0.5), 0.0);
    game.tap(&["W"]);
    let beats = |game: &mut Twins| {
        [(); 3].map(|()| {
            game.wait(0.5);
            game.peak(0.5)
        })
    };
    let [half, full, still] = beats(&mut game);
    assert!(half < full * 0.7 && half > 0.0 && (full - still).abs() < full * 0.1, "{half} {full} {still}");
    game.tap(&["S"]);
    let [first, second, last] = beats(&mut game);
    assert!(first > second && second > last && game.peak(0.2) == 0.0, "{first} {second} {last}");
    assert_eq!(game.says("Theme", "Is Playing"), "false");
}

#[test]
fn music_that_does_not_loop_tells_of_its_end() {
    let settings = "song = 'Drums.tune'; loops = false; start_at = 3; finished_message = 'Over'";
    let mut game = Twins::new(&[entity("Theme", "", &[("basics.background_music", settings)])], &[]);
    game.wait(2.0);
    assert_eq!(game.onsets().len(), 2);
    assert_near(&game.times_of("Over"), &[1.05], 0.06);
}

#[test]
fn a_sound_plays_on_a_message_and_snaps_to_the_beat() {
    let sound = "sound = 'Blip.tune'; play_message = ['Go']; snap_to = 1";
    let mut game = Twins::new(&[entity("Blip", "", &[("basics.sound", sound)]), key("Up", "Go", "")], &[]);
    game.wait(0.15);
    game.tap(&["W"]);
    game.wait(0.95);
    game.tap(&["W"]);
    game.wait(0.8);
    assert_near(&gaps(&game.onsets()), &[1.0], 0.0005);
    assert_eq!(game.says("Blip", "Times Played"), "2");
}

#[test]
fn a_looping_sound_has_no_gap_and_rests_while_the_game_is_paused() {
    let mut game = Twins::new(
        &[
            entity("Hum", "", &[("basics.sound", "sound = 'Blip.tune'; loops = true; play_on_show = true")]),
            entity("Pause", "hidden = true", &[("basics.panel", "toggle_action = 'Pause'; pauses_game = true")]),
        ],
        &[],
    );
    game.wait(1.8);
    game.tap(&["P"]);
    game.wait(1.0);
    assert_near(&gaps(&game.onsets()), &[0.5; 3], 0.0005);
    game.tap(&["P"]);
    game.wait(0.6);
    assert_eq!(game.onsets().len(), 6);
}
