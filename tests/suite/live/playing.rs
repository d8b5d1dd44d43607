//! `beatwright play` in a window.

use beatwright_tests::desk::{Key, sleep, wait_for};

use super::performer::Performance;
use super::{Stage, number, output};

#[test]
fn keys_on_the_heard_beat_get_perfects_and_a_chart_saved_meanwhile_is_played() {
    let stage = Stage::new();
    let (display, sink) = (&stage.desk.display, stage.desk.start_sink());
    let (left_hand, mut ear) = (stage.save_chart(2, |beat| beat % 2), stage.ear(&sink));
    let game = stage.play(&[]);
    let strike = |lane: usize| display.tap(Key::LANES[lane]);

    let before = Performance::give(&left_hand, &mut ear, strike);
    let screen = display.screenshot(game.1);
    let right_hand = stage.save_chart(3, |beat| 2 + beat % 2);
    sleep(1.0);
    let after = Performance::give(&right_hand, &mut ear, strike);
    let report = stage.close(game);

    for colour in [[0xff, 0x5c, 0x8a], [0xff, 0xc2, 0x4b], [0x4b, 0xe3, 0xa4], [0x55, 0xb7, 0xff_u8]] {
        let is_like = |pixel: &image::Rgb<u8>| pixel.0.iter().zip(colour).all(|(seen, lane)| seen.abs_diff(lane) < 50);
        assert!(screen.pixels().any(is_like), "no lane on the screen has the colour {colour:x?}");
    }
    assert_eq!(output(&report, "Notes"), right_hand.len() as f64);
    let on_the_beat = before.assert_perfect(&mut ear, &report) + after.assert_perfect(&mut ear, &report);
    assert!(output(&report, "Perfects") >= on_the_beat as f64, "{on_the_beat} were on the beat: {}", report["outputs"]);
    before.assert_timed_as_heard(&mut ear, &report);
    after.assert_timed_as_heard(&mut ear, &report);
    let recorded: f64 = ear.stretches().iter().map(|stretch| stretch.song().end - stretch.song().start).sum();
    assert!(recorded > 0.8 * output(&report, "Song Time"), "the recording holds {:?}", ear.stretches());
}

#[test]
fn after_a_stall_the_song_goes_back_and_keys_are_still_on_the_beat() {
    let stage = Stage::new();
    let sink = stage.desk.start_sink();
    let (notes, mut ear) = (stage.save_chart(3, |beat| beat % 4), stage.ear(&sink));
    let game = stage.play(&[]);
    ear.wait_until(0.5);
    // A frozen X server holds up drawing, while the sound goes on.
    stage.desk.display.freeze_for(1.5);
    let performance = Performance::give(&notes, &mut ear, |lane| stage.desk.display.tap(Key::LANES[lane]));
    let report = stage.close(game);

    assert!(number(&report["stalls"]) >= 1.0);
    let went_back = ear.stretches().windows(2).any(|pair| pair[1].song().start < pair[0].song().end - 0.5);
    assert!(went_back, "the recording holds {:?}", ear.stretches());
    performance.assert_perfect(&mut ear, &report);
    performance.assert_timed_as_heard(&mut ear, &report);
}

#[test]
fn losing_the_focus_pauses_the_song_and_escape_goes_on_from_there() {
    let stage = Stage::new();
    let (display, sink) = (&stage.desk.display, stage.desk.start_sink());
    let (notes, mut ear) = (stage.save_chart(3, |beat| beat % 4), stage.ear(&sink));
    let game = stage.play(&[]);
    ear.wait_until(0.6);
    display.focus(None);
    sleep(1.5);
    wait_for("the song to stop", || ear.latest().is_none().then_some(()));
    let before = ear.stretches().to_vec();
    display.focus(Some(game.1));
    display.tap(Key::Escape);
    let performance = Performance::give(&notes, &mut ear, |lane| display.tap(Key::LANES[lane]));
    let report = stage.close(game);

    let (left, resumed) = (before[before.len() - 1].song().end, ear.stretches()[before.len()].song().start);
    // What was already on its way to the speakers is heard again.
    assert!((-0.4..0.1).contains(&(resumed - left)), "the song stopped at {left} s and went on at {resumed} s");
    performance.assert_perfect(&mut ear, &report);
    performance.assert_timed_as_heard(&mut ear, &report);
}
