//! Walls, pickups, doors, enemies, strikes and the goal.

use super::*;

#[test]
fn a_wall_and_the_void_stop_the_player_and_keep_the_combo() {
    let mut rig = grid(&["@.#"]);
    walk(&mut rig, "rru");
    assert_eq!((rig.output("Player Tile"), rig.count("Bumped"), rig.number("Combo")), (tile(1.0, 0.0), 2, 3.0));
}

#[test]
fn pickups_score_by_the_multiplier_and_heal_and_are_taken_once() {
    let mut rig = grid(&["@$+$"]);
    rig.set("Combo Step", 3);
    walk(&mut rig, "rrrll");
    assert_eq!((rig.number("Score"), rig.number("Pickups"), total(&rig, "Heal")), (300.0, 3.0, 1.0));
}

#[test]
fn a_door_takes_a_key_or_an_action() {
    let mut rig = grid(&["k@D.D."]);
    walk(&mut rig, "rlrrrr");
    assert_eq!((rig.output("Player Tile"), rig.count("Bumped"), rig.number("Keys")), (tile(3.0, 0.0), 2, 0.0));
    rig.act("Unlock", "silver").tap("Right", 3.5).run_for(0.5);
    assert_eq!(rig.count("Bumped"), 3);
    rig.act("Unlock", "gold").tap("Right", 4.0).run_for(0.5);
    assert_eq!((rig.output("Player Tile"), rig.count("Unlocked")), (tile(4.0, 0.0), 2));
}

#[test]
fn the_goal_ends_the_level_keeps_the_best_and_start_begins_again() {
    let mut rig = grid(&["@$G."]);
    walk(&mut rig, "rrr");
    assert_eq!((times_of(&rig, "Level Complete"), rig.number("Moves")), (vec![1.0], 2.0));
    assert_eq!((rig.saved("Best.Level.Normal"), rig.output("New Best")), (1100.into(), true.into()));
    rig.act("Start", Value::Empty).run_for(0.1);
    assert_eq!((rig.output("Player Tile"), rig.number("Score"), rig.number("Best")), (tile(0.0, 0.0), 0.0, 1100.0));
    assert_eq!(rig.calls().iter().filter(|call| call.action == "Revive").count(), 1);
}

#[test]
fn an_enemy_hurts_halfway_to_the_next_beat_and_a_pacer_turns_at_a_wall() {
    let mut rig = grid(&["#p.@.#"]);
    walk(&mut rig, ".......");
    assert_eq!((times_of(&rig, "Caught"), total(&rig, "Damage")), (vec![0.75, 1.75, 3.75], 3.0));
}

#[test]
fn a_chaser_finds_its_way_round_walls_within_its_sight_and_waits_behind_a_door() {
    let caught = |picture: &[&str]| times_of(grid_with(picture, &["chase"]).run_for(5.0), "Caught").first().copied();
    assert_eq!(caught(&["@#0", "..."]), Some(1.75));
    assert_eq!(caught(&["@D0"]), None);
    assert_eq!(caught(&["@.C"]), Some(1.75));
    assert_eq!(caught(&["@......C"]), None);
}

#[test]
fn a_strike_hits_what_stays_or_comes_and_one_that_leaves_gets_away() {
    let outcome = |route, attacks: bool| {
        let mut rig = grid_with(&["@0."], &[route]);
        walk(rig.set("Attacks", attacks), "r");
        (rig.number("Defeated"), rig.number("Moves"), total(&rig, "Damage"))
    };
    assert_eq!(outcome("wait", true), (1.0, 0.0, 0.0));
    assert_eq!(outcome("wait, left", true), (1.0, 0.0, 0.0));
    assert_eq!(outcome("wait, right", true), (0.0, 1.0, 0.0));
    assert_eq!(outcome("wait", false), (0.0, 1.0, 1.0));
    assert_eq!(outcome("wait, left", false), (0.0, 1.0, 0.0));
    let mut rig = grid(&["@^"]);
    walk(&mut rig, "r");
    assert_eq!((total(&rig, "Damage"), rig.number("Combo"), rig.number("Enemies Left")), (1.0, 0.0, 0.0));
}

#[test]
fn a_click_near_the_player_moves_that_way() {
    let mut rig = grid(&[".........", "@........"]);
    rig.touch(vec2(1.2, 0.3), 0.5, 0.6).touch(vec2(1.0, 2.0), 1.0, 1.1).touch(vec2(8.0, 1.0), 1.25, 1.3).run_for(2.0);
    assert_eq!((rig.output("Player Tile"), rig.count("Miss")), (tile(1.0, 1.0), 0));
}

#[test]
fn autoplay_fetches_the_key_fights_and_finishes_unhurt() {
    let mut rig = grid(&["k..C.#..$", ".^.c.#.p.", "@....D..G"]);
    rig.file("Beats.json", "[0, 0.3, 0.331, 0.7]").set("Beat File", "Beats.json").set("Repeat Every", 2.0);
    rig.autoplay().run_until("Level Complete");
    assert_eq!((rig.number("Pickups"), total(&rig, "Damage"), rig.output("Full Combo")), (2.0, 0.0, true.into()));
}
