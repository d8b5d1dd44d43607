//! Actors among each other, and among other pieces.

use beatwright_plugin::{Field, Vec2};
use beatwright_tests::simulation::chart;

use crate::pieces::order;
use crate::pieces::twins::{Twins, entity};

const FIGHTER: &str = include_str!("../../../plugins/actions/templates/Fighter.actions");
const SHEET: &str = include_str!("../../../plugins/actions/templates/Fighter.svg");

fn fighter(name: &str, x: f32, settings: &str, health: &str) -> String {
    let settings = format!("actions = 'Fighter.actions'; {settings}");
    entity(name, &format!("position = [{x}, 0.75]"), &[("actions.actor", &settings), ("basics.health", health)])
}

fn dummy(x: f32, health: &str) -> String {
    fighter("Dummy", x, "team = 'Enemy'; controllable = false", health)
}

/// A floor from -5 to 5.
fn ring(entities: &[String]) -> Twins {
    let floor = entity("Floor", "position = [0, -0.5]", &[("actions.terrain", "size = [10, 1]")]);
    let notes = chart(&["Beat = 2, Lane = 3", "Beat = 4, Lane = 4", "Beat = 6, Lane = 3"]);
    let files = [("Fighter.actions", FIGHTER), ("Images/Fighter.svg", SHEET), ("Drums.table", &notes)];
    let mut game = Twins::new(&[entities, &[floor]].concat(), &files);
    game.wait(0.1);
    assert_eq!(game.problems(), [""; 0]);
    game
}

fn x_of(game: &Twins, name: &str) -> f32 {
    Vec2::from_value(&game.output(name, "Place")).unwrap().x
}

#[test]
fn a_kick_takes_health_once_and_knocks_its_target_back_facing_the_kicker() {
    let mut game = ring(&[fighter("Hero", 0.0, "", ""), dummy(1.0, "max = 10")]);
    game.tap(&["K"]);
    game.wait(0.1);
    assert_eq!([game.says("Dummy", "Action"), game.says("Dummy", "Facing")], ["Hurt", "Left"]);
    game.wait(1.0);
    assert_eq!((game.number("Dummy", "Health"), game.number("Hero", "Hits")), (8.0, 1.0));
    assert!(x_of(&game, "Dummy") > 2.5 && game.says("Dummy", "Action") == "Idle");
}

#[test]
fn a_target_that_its_health_shields_is_passed_through() {
    let mut game = ring(&[fighter("Hero", 0.0, "", ""), dummy(0.7, "max = 10; invulnerable_time = 5")]);
    for _ in 0..2 {
        game.tap(&["J"]);
        game.wait(0.4);
    }
    assert_eq!((game.number("Dummy", "Health"), game.number("Hero", "Hits")), (9.0, 1.0));
}

#[test]
fn two_that_strike_in_one_step_both_hit() {
    let mut game = ring(&[fighter("One", 0.0, "", ""), fighter("Other", 1.0, "team = 'Enemy'; faces = 'Left'", "")]);
    game.tap(&["J"]);
    assert_eq!(["One", "Other"].map(|name| game.number(name, "Health")), [2.0; 2]);
}

#[test]
fn a_patrol_turns_at_ledges_and_walls_and_a_chaser_attacks_what_it_sees() {
    let wall = entity("Wall", "position = [-3, 1]", &[("actions.terrain", "size = [1, 2]")]);
    let mut game = ring(&[fighter("Guard", 0.0, "team = 'Enemy'; tactic = 'Patrol'", ""), wall]);
    let (mut least, mut most) = (0.0_f32, 0.0_f32);
    for _ in 0..40 {
        game.wait(0.1);
        (least, most) = (least.min(x_of(&game, "Guard")), most.max(x_of(&game, "Guard")));
        assert_eq!(game.says("Guard", "Is Grounded"), "true");
    }
    assert!((-2.16..-1.8).contains(&least) && most > 4.3, "{least} to {most}");

    let mut game =
        ring(&[fighter("Hero", -2.0, "", "max = 9"), fighter("Rival", 3.0, "team = 'Enemy'; tactic = 'Chase'", "")]);
    game.wait(4.0);
    assert!(game.number("Hero", "Health") < 9.0);
}

#[test]
fn punch_and_kick_share_their_keys_with_the_lanes_through_focus() {
    let focus = |action: &str, target: &str| {
        let settings = format!(
            "when = 'Input Is Pressed'; input_action = '{action}'; action = 'Do Action'; target = '{target}'; target_action = 'Focus'"
        );
        entity(action, "", &[("basics.trigger", &settings)])
    };
    let lanes = entity("Lanes", "", &[("rhythm.note_lanes", "song = 'Drums.tune'; chart = 'Drums'")]);
    let hero = fighter("Hero", 0.0, "controllable = false", "");
    let mut game = ring(&[hero, lanes, focus("Interact", "Hero"), focus("Back", "Lanes")]);
    for (before, key, beat, action, score) in
        [("Q", "J", 2.0, "Idle", 300.0), ("E", "K", 4.0, "Kick", 300.0), ("Backspace", "J", 6.0, "Idle", 600.0)]
    {
        game.tap(&[before]);
        let music = game.playback.game.music();
        let due = music.moment_of(beatwright_time::SongTime::from_seconds(beat / 2.0)).seconds();
        game.both(|game| game.press(key, due, due + 0.05));
        let now = game.playback.game.times().now.seconds();
        game.wait(due + 0.1 - now);
        assert_eq!((game.says("Hero", "Action"), game.number("Lanes", "Score")), (action.into(), score), "{beat}");
    }
}

#[test]
fn a_trigger_has_an_actor_do_one_of_its_actions_by_name() {
    let settings = "when = 'Shown'; delay = 0.2; action = 'Do Action'; target = 'Dummy'; target_action = 'Kick'";
    let mut game = ring(&[dummy(0.0, ""), entity("Order", "", &[("basics.trigger", settings)])]);
    game.wait(0.2);
    assert_eq!(game.says("Dummy", "Action"), "Kick");
}

/// What a hero who stays in a pose has left of 9 health, once the others have had half a second.
fn health_in_pose(pose: &str, others: &[String]) -> f64 {
    let file = format!("format = 1\nuses = ['Fighter.actions']\nrest = 'Pose'\n[actions.Pose]\n{pose}");
    let file = file + "\npriority = 9\ngravity = 0\nanimation.sprite = 'Idle'";
    let hero = fighter("Hero", 0.0, "faces = 'Left'", "max = 20; start = 9").replace("Fighter.", "Pose.");
    let files = [("Fighter.actions", FIGHTER), ("Images/Fighter.svg", SHEET), ("Pose.actions", &file)];
    let mut game = Twins::new(&[&[hero], others].concat(), &files);
    game.wait(0.1);
    game.tap(&["W"]);
    game.wait(0.3);
    assert_eq!(game.problems(), [""; 0]);
    game.number("Hero", "Health")
}

#[test]
fn hazards_and_shots_go_by_hurtboxes_and_invulnerability_and_pickups_do_not() {
    let hazard = |place: &str, settings: &str| {
        let settings = format!("size = [0.2, 0.2]; cooldown = 9; {settings}");
        vec![entity("Hazard", &format!("position = {place}"), &[("basics.hazard", &settings)])]
    };
    let shot = |height: f32| {
        let weapon = [("basics.weapon", "team = 'Enemy'; speed = 60; pierce = 3; angle = 0")];
        vec![entity("Gun", &format!("position = [-4, {height}]"), &weapon), order("Up", "Gun", "Fire", "")]
    };
    let crouch = "hurtbox.back = { offset = [0, 0.2], size = [1, 0.4] }\nhurtbox.nose = { offset = [1.5, 0.2], size = [1, 0.4] }";
    let others = [
        hazard("[0, 1.1]", ""),
        hazard("[-1.5, 0.2]", ""),
        hazard("[1.5, 0.2]", ""),
        shot(1.1),
        shot(0.2),
        hazard("[0, 1.1]", "damage = 0; healing = 2"),
    ];
    for (pose, expected) in
        [("", [8, 9, 9, 8, 8, 11]), (crouch, [9, 8, 9, 9, 8, 11]), ("invulnerable = true", [9, 9, 9, 9, 9, 11])]
    {
        assert_eq!(others.each_ref().map(|others| health_in_pose(pose, others) as i32), expected, "{pose}");
    }
}
