//! Music that goes round.

use beatwright_project::PlayerSetting;

use super::director::*;
use super::stage::{entity, frames, heard};

fn clock() -> String {
    entity("clock", "core.beat_clock", "")
}

#[test]
fn a_loop_goes_back_to_its_start_at_the_exact_sample_and_the_beats_with_it() {
    for (start, offset, expected) in [(0.0, 0.0, &[0, 1, 2, 3][..]), (1.0, 0.0, &[2, 3]), (0.5, 200.0, &[1, 2, 3])] {
        let make = || {
            let mut game = directed(&[("A", &(director(&[&format!("0 loop {start}")]) + &clock()))]);
            game.saves.set_setting(PlayerSetting::AudioOffset, offset);
            game
        };
        let game = played_every_way(make, 400);
        let lap = 2.0 - start;
        for moment in (0..66).map(|tenths| f64::from(tenths) / 10.0 + 0.05) {
            assert_eq!(heard(&game, moment), Some(frames(start + moment % lap)), "from {start} at {moment}");
        }
        let beats = game.playback.game.log().messages.iter().filter(|message| message.name == "Beat");
        let beats: Vec<_> = beats.filter(|beat| beat.time.seconds() > 0.3).collect();
        assert!(beats.len() >= 12, "{beats:?}");
        for (index, beat) in beats.into_iter().enumerate() {
            let due = (index + 1) as f64 * 0.5 + offset / 1000.0;
            assert!((beat.time.seconds() - due).abs() < 1e-6, "{beat:?} is not at {due}");
            assert_eq!(beat.data.integer(), Some(expected[(index + 1) % expected.len()]));
        }
    }
}

#[test]
fn a_loop_carries_on_into_a_scene_that_asks_for_it_and_stops_in_one_that_does_not() {
    let scenes = [director(&["0 loop 0", "30 load B"]), director(&["0 loop 0", "30 load C"]) + &clock(), clock()];
    let game = played_every_way(|| directed(&[("A", &scenes[0]), ("B", &scenes[1]), ("C", &scenes[2])]), 90);
    for moment in [0.49, 0.5, 0.51, 0.52, 0.53, 0.9] {
        assert_eq!(heard(&game, moment), Some(frames(moment)));
    }
    assert_eq!((heard(&game, 1.1), game.playback.game.music().playing), (None, false));
}

#[test]
fn a_loop_goes_on_from_where_it_was_paused_in_a_later_lap() {
    for start in [0.0, 1.0] {
        let mut game = directed(&[("A", &director(&[&format!("0 loop {start}")]))]);
        game.run_until(2.5);
        game.playback.pause();
        game.run_until(3.0);
        game.playback.resume();
        game.run_until(6.0);
        let position = game.playback.game.music().position_at(game.playback.now()).seconds();
        assert!(heard(&game, 5.99).is_some_and(|frame| (frame - frames(position - 0.01)).abs() <= 1), "{start}");
    }
}
