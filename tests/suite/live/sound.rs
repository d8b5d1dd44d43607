//! A sound device that is missing, or goes away.

use beatwright_tests::desk::{Key, sleep, wait_for};

use super::performer::{AGREEMENT, Performance};
use super::{NO_PAUSE_MENU, SECONDS_A_BEAT, Stage, list, number, undisturbed};

#[test]
fn without_a_device_the_game_keeps_time_and_says_so() {
    let stage = Stage::new();
    let (first, second, report) = undisturbed(|attempt| {
        let game = stage.play(&[]);
        wait_for("a word about the sound", || game.0.errors().contains("No sound").then_some(()));
        // Nothing can be heard to show that the song has loaded.
        sleep(f64::from(1 << attempt));
        let first = stage.desk.display.tap(Key::D);
        sleep(2.0);
        let second = stage.desk.display.tap(Key::F);
        sleep(0.3);
        let report = stage.close(game);
        (report["stalls"] == 0 && list(&report, "presses").len() == 2).then_some((first, second, report))
    });

    let between = number(&report["presses"][1]["down"]) - number(&report["presses"][0]["down"]);
    let truly = second.sent - first.taken - AGREEMENT..second.taken - first.sent + AGREEMENT;
    assert!(truly.contains(&between), "the song moved {between} s in {truly:?} s");
    assert!(report["warnings"].to_string().contains("keeps time silently"), "{}", report["warnings"]);
}

#[test]
fn when_the_sound_server_dies_and_comes_back_play_goes_on_from_the_same_beat() {
    let stage = Stage::new();
    let sink = stage.desk.start_sink();
    let (notes, mut ear_before) = (stage.save_chart(6, |beat| beat % 4), stage.ear(&sink));
    // Long enough that the server is back before the count is over, when the song would go on in silence.
    let game = stage.play(&[NO_PAUSE_MENU, "--set", "Note Lanes.Note Lanes.Count In=10"]);
    ear_before.wait_until(1.5);
    sink.kill();
    wait_for("a word about the sound", || game.0.errors().contains("No sound").then_some(()));
    let sink = stage.desk.start_sink();
    let mut ear = stage.ear(&sink);
    let performance = Performance::give(&notes, &mut ear, |lane| stage.desk.display.tap(Key::LANES[lane]));
    let report = stage.close(game);

    let lost = ear_before.stretches().last().expect("the song was heard").song().end;
    let found = ear.stretches()[0].song().start;
    assert!((found - lost).abs() < 0.3, "the song broke off at {lost} s and went on at {found} s");
    let times_of = |name: &'static str| {
        let named = list(&report, "messages").iter().filter(move |message| message["name"] == name);
        named.map(|message| number(&message["time"]))
    };
    let returned = times_of("Interrupted").next_back().expect("the game was told of the interruption");
    let counted_in = returned + 10.0 * SECONDS_A_BEAT;
    assert!(times_of("Miss").all(|time| time > counted_in), "{}", report["messages"]);
    performance.assert_perfect(&mut ear, &report);
    performance.assert_timed_as_heard(&mut ear, &report);
}
