//! The Beat Clock, and the pieces that show what the lanes know.

use beatwright_plugin::{Color, Shape, vec2};
use beatwright_project::{Files, PlayerSetting};
use beatwright_tests::simulation::Simulation;
use beatwright_time::Micros;

use super::stage::*;

fn numbers(game: &Simulation, message: &str) -> Vec<i64> {
    let sent = game.playback.game.log().messages.iter().filter(|sent| sent.name == message);
    sent.filter_map(|sent| sent.data.integer()).collect()
}

#[test]
fn each_beat_is_sent_once_at_the_moment_that_it_is_heard() {
    for (frame, offset) in [(4, 0.0), (17, 0.25), (200, 1.0), (42, -0.25)] {
        let mut game = lanes(&["Beat = 0, Lane = 1"], "");
        game.frame = Micros::from_millis(frame);
        game.saves.set_setting(PlayerSetting::AudioOffset, offset * 1000.0);
        let first = f64::max(offset, 0.0);
        game.run_until(first + 2.2);
        assert_eq!(game.times_of("Beat"), [0.0, 0.5, 1.0, 1.5, 2.0].map(|time| time + first), "offset {offset}");
        assert_eq!((numbers(&game, "Beat"), numbers(&game, "Bar")), (vec![0, 1, 2, 3, 4], vec![0, 1]));
    }
}

#[test]
fn a_restart_counts_from_the_top_and_a_pause_repeats_no_beat() {
    let mut game = lanes(&[], &remote("again", 1.2, LANES, "Start", ""));
    game.run_until(1.9);
    game.playback.pause();
    game.run_until(2.5);
    game.playback.resume();
    game.run_until(4.6);
    assert_eq!(numbers(&game, "Beat"), [0, 1, 2, 0, 1, 2]);
}

#[test]
fn the_clocks_outputs_allow_for_the_song_and_for_the_player() {
    let clock = ["Tempo=60", "Offset=0.5", "Beats Per Bar=3"].map(|value| format!("{LANES}.Beat Clock.{value}"));
    let mut game = Simulation::with_plugins(registry(), files(&[], ""), &clock.each_ref().map(String::as_str));
    game.saves.set_setting(PlayerSetting::AudioOffset, 250.0);
    game.saves.set_setting(PlayerSetting::VisualOffset, 125.0);
    game.run_until(4.5);
    let outputs = ["Beats", "Shown Beats", "Beat", "Bar", "Seconds From Beat", "Current Tempo", "Tempo Source"];
    assert_eq!(shown(&game, outputs), ["3.75", "3.875", "3", "1", "-0.25", "60", "the Beat Clock's settings"]);
    assert_eq!(game.times_of("Bar"), [0.75, 3.75]);
}

#[test]
fn counters_texts_and_bars_show_the_play() {
    let pieces = [
        entity("points", "basics.counter", "message = \"Hit\"\ntext = \"{0:0} points\""),
        entity("boos", "basics.counter", "message = \"Miss\"\nfrom = \"Note Lanes\"\ntext = \"{0:0} boos\""),
        entity("label", "basics.text", "track = \"lanes\"\noutput = \"Accuracy\"\ntext = \"{0:0.00}% {key:Lane2}\""),
        entity("bar", "basics.bar", "track = \"lanes\"\noutput = \"Score\"\nfull_at = 2000\ncolor = \"#123456\""),
        remote("bonus", 2.0, "points", "Add", "25"),
    ];
    let mut game = lanes(&["Beat = 1, Lane = 1", "Beat = 2, Lane = 1", "Beat = 3, Lane = 1"], &pieces.concat());
    game.press("D", 0.5, 0.6);
    game.press("D", 1.06, 1.1);
    game.run_until(3.0);
    assert!(game.texts().ends_with(&["525 points", "1 boos", "55.56% F"].map(String::from)), "{:?}", game.texts());
    let filled = *game.draw().items.iter().find(|item| item.color == Color::hex(0x123456)).unwrap();
    assert_eq!((filled.size.x, filled.transform.origin.x), (1.0, -1.5));
}

#[test]
fn a_sprite_keeps_its_images_proportions() {
    let files = files(&[], &entity("logo", "basics.sprite", "image = \"logo.png\"\nsize = [4, 4]"));
    files.write("logo.png", &png([200, 0, 0, 255])).unwrap();
    let mut game = start(files);
    game.run_until(0.1);
    let list = game.draw();
    let image = list.items.iter().find(|item| item.shape == Shape::IMAGE).unwrap();
    assert_eq!((list.text_of(image), image.size), ("logo.png", vec2(4.0, 2.0)));
}
