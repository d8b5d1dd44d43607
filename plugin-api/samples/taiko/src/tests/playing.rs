//! The drum alone, at two beats a second.

use beatwright_kit::Rig;

use crate::genre::{LEFT_DON, LEFT_KA, RIGHT_DON, RIGHT_KA};

/// Each row is a beat, a lane, a kind and a length.
fn drum(rows: &[&str]) -> Rig {
    let mut rig = Rig::new(crate::plugin(), "Drum");
    rig.table("Song Taiko", &[&["Beat | Lane | Kind | Hold"], rows].concat());
    rig.sound("Song.wav", 5.0).set("Song", "Song.wav");
    rig
}

fn finish<const N: usize>(rig: &mut Rig, outputs: [&str; N]) -> [f64; N] {
    rig.run_until("Song Complete");
    outputs.map(|name| rig.number(name))
}

#[test]
fn either_hand_hits_a_note_and_the_wrong_part_of_the_drum_misses_it() {
    let mut rig = drum(&["2 | 1 | |", "3 | 2 | |", "4 | 1 | small |"]);
    rig.tap(RIGHT_DON, 1.035).tap(LEFT_KA, 1.45).tap(RIGHT_KA, 2.0).tap(LEFT_DON, 2.02);
    assert_eq!(finish(&mut rig, ["Perfects", "Greats", "Misses", "Score"]), [1.0, 1.0, 1.0, 500.0]);
    assert_eq!(rig.timings(), [35.0, -50.0, 0.0]);
}

#[test]
fn a_big_note_scores_twice_only_for_the_other_hand_in_time() {
    let score = |second: &str, after: f64| {
        finish(drum(&["2 | 1 | Big |"]).tap(LEFT_DON, 1.0).tap(second, 1.0 + after), ["Score", "Doubles", "Best Combo"])
    };
    assert_eq!(score(RIGHT_DON, 0.05), [600.0, 1.0, 1.0]);
    for (second, after) in [(RIGHT_DON, 0.051), (LEFT_DON, 0.02), (RIGHT_KA, 0.02)] {
        assert_eq!(score(second, after), [300.0, 0.0, 1.0], "{second} after {after}");
    }
}

#[test]
fn a_drumroll_counts_any_strike_and_spares_the_note_after_it() {
    let mut rig = drum(&["2 | 1 | Drumroll | 1", "3 1/5 | 2 | |", "6 | 1 | Big Drumroll | 1"]);
    rig.tap(LEFT_DON, 0.9).tap(LEFT_DON, 1.0).tap(LEFT_KA, 1.2).tap(RIGHT_DON, 1.5).tap(LEFT_KA, 1.6).tap(LEFT_KA, 3.2);
    let outputs = ["Roll Hits", "Score", "Accuracy", "Best Combo", "Played", "Notes"];
    assert_eq!(finish(&mut rig, outputs), [4.0, 800.0, 100.0, 1.0, 3.0, 3.0]);
    rig.act("Start", "").run_for(0.1);
    assert_eq!(rig.number("Roll Hits"), 0.0);
}

#[test]
fn one_dropped_note_does_not_spoil_a_fast_run() {
    let mut rig = drum(&["2 | 1 | |", "2.2 | 2 | |", "2.4 | 1 | |"]);
    rig.tap(LEFT_KA, 1.1).tap(RIGHT_DON, 1.2);
    assert_eq!(finish(&mut rig, ["Misses", "Perfects"]), [1.0, 2.0]);
}

#[test]
fn go_go_time_adds_a_fifth_and_leaves_the_accuracy_alone() {
    let mut rig = drum(&["2 | 1 | |", "4 | 1 | Big |", "6 | 1 | |"]);
    rig.table("Song Taiko Go-Go", &["Beat | Length", "4 | 2"]).autoplay().run_for(2.5);
    assert_eq!(rig.output("Is Go Go"), true.into());
    assert_eq!(finish(&mut rig, ["Score", "Accuracy"]), [300.0 + 720.0 + 300.0, 100.0]);
    assert_eq!(rig.count("Go-Go"), 1);
}

#[test]
fn autoplay_is_perfect_through_a_pause_and_an_offset_and_sets_a_best() {
    let mut rig =
        drum(&["0 | 1 | Drumroll | 1", "2 | 2 | Big |", "2.5 | 1 | |", "2.75 | 1 | |", "4 | 1 | Big Drumroll | 2"]);
    rig.player_setting("AudioOffset", 120.0).autoplay().run_for(2.4).pause(true).run_for(1.0).pause(false).run_for(0.2);
    assert!(rig.texts().contains(&"3".to_owned()), "{:?}", rig.texts());
    let score = 8.0 * 100.0 + 600.0 + 600.0 + 16.0 * 200.0;
    assert_eq!(finish(&mut rig, ["Roll Hits", "Doubles", "Perfects", "Score"]), [24.0, 1.0, 3.0, score]);
    assert_eq!(rig.saved("Best.Song Taiko.Normal").number(), Some(score));
    assert_eq!(rig.output("Title"), "Song".into());
}

#[test]
fn the_drum_sounds_for_keys_and_fingers_with_no_note_there() {
    let mut rig = drum(&["8 | 1 | |"]);
    rig.sound("Don.wav", 0.2).sound("Ka.wav", 0.2).set("Don Sound", "Don.wav").set("Ka Sound", "Ka.wav");
    let point = beatwright_plugin::vec2;
    rig.tap(LEFT_KA, 0.5).touch(point(1.0, -3.0), 1.0, 1.1).touch(point(7.0, -3.0), 1.5, 1.6).touch(
        point(0.0, 3.0),
        2.0,
        2.1,
    );
    rig.run_for(3.0);
    assert_eq!(rig.sounds().iter().map(|(path, _)| *path).collect::<Vec<_>>(), ["Ka.wav", "Don.wav", "Ka.wav"]);
}

#[test]
fn what_two_hands_cannot_play_is_reported_by_its_row() {
    let rows = [
        "1 | 1 | |",
        "1 | 2 | |",
        "2 | 1 | | 2",
        "3 | 2 | |",
        "5 | 1 | Big |",
        "5 1/8 | 2 | |",
        "7 | 2 | Drumroll | 1",
        "9 | 1 | Huge |",
    ];
    let mut rig = drum(&rows);
    let problems = rig.table("Song Taiko Go-Go", &["Beat | Length", "4 |"]).problems();
    let expected = [
        "the kind Drumroll goes in lane 1, and not in lane 2",
        "there is no kind \"Huge\"; choose from Small, Big, Drumroll, Big Drumroll",
        "beat 1 has both a don and a ka",
        "beat 3 is inside the drumroll from beat 2 to 4",
        "beat 5.125 is 63 ms after the last note; a big note needs 120 ms either side",
        "go-go time needs a Beat, and a Length above 0",
    ];
    assert_eq!(problems.iter().map(|problem| &problem.text).collect::<Vec<_>>(), expected);
}
