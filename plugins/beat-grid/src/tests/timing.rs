//! Windows, costs, offsets, loops and pauses.

use super::*;

#[test]
fn a_press_moves_up_to_the_last_microsecond_of_its_window_and_costs_health_after_that() {
    let mut rig = corridor();
    for seconds in [0.365, 1.135, 1.364_999, 2.135_001, 2.5, 2.51] {
        rig.tap("Right", seconds);
    }
    rig.run_for(3.0);
    assert_eq!(
        (times_of(&rig, "Moved"), times_of(&rig, "Miss")),
        (vec![0.365, 1.135, 2.5], vec![1.364_999, 2.135_001])
    );
    assert_eq!((rig.output("Player Tile"), total(&rig, "Damage")), (tile(3.0, 0.0), 2.0));
    assert_eq!(["Perfects", "Goods", "Misses", "Moves"].map(|name| rig.number(name)), [1.0, 2.0, 2.0, 3.0]);
    assert_eq!(rig.timings(), [-135.0, 135.0, 0.0]);
}

#[test]
fn the_difficulty_picks_the_window() {
    for (difficulty, moves) in [("Easy", 3.0), ("normal", 2.0), ("Hard", 1.0)] {
        let mut rig = corridor();
        rig.set("Saved Difficulty", "Difficulty").keep("Difficulty", difficulty);
        rig.tap("Right", 0.59).tap("Right", 1.135).tap("Right", 1.695).run_for(2.0);
        assert_eq!(rig.number("Moves"), moves, "{difficulty}");
    }
}

/// With a window of 300 ms, damage at its end would come at 2.30 s, in the middle of the next one.
#[test]
fn beats_at_two_seconds_and_a_third_later_divide_a_wide_window_and_hurt_between_its_halves() {
    let play = |presses: &[f64]| {
        // The enemy steps onto the start on the first beat, and follows on the second.
        let mut rig = grid_with(&["0@..."], &["right"]);
        rig.file("Beats.json", "[2.00, 2.33, 3.33]").set("Beat File", "Beats.json").set("Window", 300.0);
        presses.iter().for_each(|seconds| _ = rig.tap("Right", *seconds));
        rig.run_for(2.9);
        (rig.number("Moves"), times_of(&rig, "Caught"), rig.count("Miss"))
    };
    for first in [1.7, 2.0, 2.165] {
        for second in [2.165_001, 2.3, 2.33, 2.63] {
            assert_eq!(play(&[first, second]), (2.0, vec![], 0), "{first}, {second}");
        }
    }
    assert_eq!(play(&[2.1, 2.165]), (1.0, vec![2.83], 0));
    assert_eq!(play(&[2.165_001]), (1.0, vec![2.165, 2.83], 0));
}

#[test]
fn a_skipped_beat_ends_the_combo_and_costs_health_only_if_that_is_set() {
    let mut rig = corridor();
    walk(&mut rig, "rrrrr.rw");
    assert_eq!((rig.number("Combo"), rig.number("Best Combo"), total(&rig, "Damage")), (2.0, 5.0, 0.0));
    let mut rig = corridor();
    rig.set("Skip Ends Combo", false);
    walk(&mut rig, "rrrrr.rw");
    assert_eq!((rig.number("Combo"), rig.number("Moves")), (7.0, 6.0));
    let mut rig = corridor();
    rig.set("Skip Cost", 0.5);
    walk(&mut rig, "....r.");
    assert_eq!((times_of(&rig, "Miss"), total(&rig, "Damage")), (vec![2.135, 3.135], 1.0));
}

#[test]
fn the_players_offset_moves_every_window() {
    for offset in [-0.4, 0.3] {
        let mut rig = corridor();
        rig.player_setting("AudioOffset", offset * 1000.0).player_setting("VisualOffset", 200.0);
        rig.tap("Right", 1.0 + offset).tap("Right", 1.635 + offset).tap("Right", 2.25 + offset).run_for(3.5);
        assert_eq!((rig.timings(), rig.count("Miss")), (vec![0.0, 135.0], 1), "{offset}");
    }
}

#[test]
fn a_pause_costs_nothing_and_counts_the_player_back_in() {
    let mut rig = corridor();
    rig.set("Skip Cost", 1.0).set("Free Beats", 0).autoplay().run_for(1.05).pause(true).run_for(3.0);
    assert_eq!(rig.number("Moves"), 0.0, "with no goal, autoplay waits");
    let combo = rig.number("Combo");
    rig.pause(false).run_for(1.4);
    assert_eq!((rig.number("Combo"), rig.sounds().len()), (combo, 3));
    rig.run_for(2.0);
    assert_eq!((rig.number("Combo"), total(&rig, "Damage")), (combo + 3.0, 0.0));
}

#[test]
fn a_level_is_lost_when_a_song_that_does_not_loop_ends() {
    let mut rig = corridor();
    rig.set("Loops", false).run_until("Level Failed");
    assert_eq!((times_of(&rig, "Level Failed"), rig.count("Grid Beat")), (vec![8.0], 16));
    assert_eq!(rig.output("Is Playing"), false.into());
}

#[test]
fn each_beat_is_sounded_once_at_its_own_moment() {
    let mut rig = corridor();
    rig.sound("Tick.wav", 0.1).set("Beat Sound", "Tick.wav").set("Beat File", "Beats.json");
    rig.file("Beats.json", "[0, 0.67, 1.333, 1.4]").run_for(2.0);
    assert_eq!(Vec::from_iter(rig.sounds().into_iter().map(|(_, seconds)| seconds)), [0.0, 0.67, 1.333, 1.4]);
}
