//! Shooter and Weapon, alone and beside the lanes.

use beatwright_plugin::vec2;
use beatwright_tests::simulation::chart;

use super::{Twins, assert_near, entity, order};

fn foe(name: &str, x: f32, y: f32) -> String {
    entity(name, &format!("position = [{x}, {y}]"), &[("basics.health", "max = 1000; team = 'Enemy'")])
}

fn ship(shooter: &str) -> String {
    entity(
        "Ship",
        "",
        &[("basics.shooter", shooter), ("basics.weapon", ""), ("basics.health", ""), ("basics.sprite", "")],
    )
}

fn lost(game: &Twins, foe: &str) -> f64 {
    1000.0 - game.number(foe, "Health")
}

#[test]
fn a_perfect_fires_the_cannon_for_300_while_the_lanes_have_the_input() {
    let fire = "on_message = ['Hit']; from = 'Lanes'; action = 'Do Action'; target = 'Ship'; target_action = 'Fire'";
    let mut game = Twins::new(
        &[
            entity("Lanes", "", &[("rhythm.note_lanes", "song = 'Drums.tune'")]),
            entity("Ship", "", &[("basics.shooter", "controllable = false")]),
            entity("Cannon", "parent = 'Ship'", &[("basics.weapon", "")]),
            entity("Wiring", "", &[("basics.trigger", &format!("{fire}; use_message_number = true"))]),
            foe("Boss", 0.0, 3.0),
        ],
        &[("Drums.table", &chart(&["Beat = 2, Lane = 3", "Beat = 2, Lane = 1", "Beat = 3, Lane = 3"]))],
    );
    game.wait(0.5);
    let first = 0.5 - 1.0 / 60.0 + (1.0 - game.number("Lanes", "Song Time"));
    game.both(|game| {
        [("J", 0.0), ("ArrowLeft", 0.0), ("J", 0.57)]
            .into_iter()
            .for_each(|(key, at)| game.press(key, first + at, first + at + 0.1))
    });
    game.wait(1.6);
    assert_eq!(game.data_of("Hit"), ["300", "300", "200"]);
    assert_eq!((lost(&game, "Boss"), game.says("Cannon", "Shots Fired")), (800.0, "3".into()));
    assert_eq!(game.says("Ship", "Ship Position"), "0, 0");
}

#[test]
fn the_focus_passes_between_the_lanes_and_the_shooter() {
    let mut game = Twins::new(
        &[
            entity("Lanes", "", &[("rhythm.note_lanes", "song = 'Drums.tune'")]),
            ship("controllable = false"),
            order("Interact", "Ship", "Focus", ""),
            order("Back", "Lanes", "Focus", ""),
        ],
        &[("Drums.table", &chart(&["Beat = 1, Lane = 1"]))],
    );
    game.tap(&["J", "Enter", "J"]);
    game.wait(0.5);
    assert_eq!([game.says("Ship", "Has Focus"), game.says("Lanes", "Has Focus")], ["true", "false"]);
    game.tap(&["Escape", "J"]);
    assert_eq!([game.says("Ship", "Shots Fired"), game.says("Lanes", "Misses")], ["1", "0"]);
}

#[test]
fn the_ship_flies_by_keys_stick_and_finger_within_its_area() {
    let mut game = Twins::new(&[ship("speed = [6, 3]; area = [8, 2]")], &[]);
    game.wait(0.1);
    game.hold("ArrowRight", 0.5);
    assert_near(&game.place_of("Ship").expect("it shows"), &[3.0, 0.0], 0.11);
    game.hold("Pad StickDown", 1.0);
    game.hold("Pad Right", 1.0);
    assert_near(&game.place_of("Ship").expect("it shows"), &[4.0, -1.0], 0.001);
    assert_eq!(game.says("Ship", "Shots Fired"), "0");
    game.drag(2, vec2(3.0, 0.0), vec2(-1.0, 0.5), 1.2);
    assert_near(&game.place_of("Ship").expect("it shows"), &[-1.0, 0.5], 0.001);
    assert_eq!(game.says("Ship", "Shots Fired"), "8");
}

#[test]
fn a_dash_goes_the_way_that_it_is_flown_and_then_waits_out_its_cooldown() {
    let place_after = |settings: &str, way: &str, dashes: &[f64]| {
        let mut game = Twins::new(&[ship(&format!("speed = [0.001, 0.001]; area = [14, 4]; {settings}"))], &[]);
        game.both(|game| {
            game.press(way, 0.05, 1.2);
            dashes.iter().for_each(|at| game.press("K", *at, at + 0.05));
        });
        game.wait(1.3);
        game.place_of("Ship").expect("it shows")
    };
    assert_near(&place_after("dash_distance = 3", "ArrowLeft", &[0.1, 0.4, 0.8]), &[-6.0, 0.0], 0.01);
    assert_near(&place_after("dash_distance = 3", "ArrowUp", &[0.1]), &[0.0, 2.0], 0.01);
    assert_near(&place_after("dash_distance = 3", "Q", &[0.1]), &[0.0, 0.0], 0.01);
    assert_near(&place_after("dash_distance = 3; controllable = false", "ArrowLeft", &[0.1]), &[0.0, 0.0], 0.01);
    assert_near(&place_after("lean = 10", "ArrowLeft", &[0.1]), &[0.0, 0.0], 0.01);
}

#[test]
fn held_fire_keeps_to_the_beat_and_no_key_sticks_through_a_pause() {
    let pause = entity("Pause", "hidden = true", &[("basics.panel", "toggle_action = 'Pause'; pauses_game = true")]);
    let mut game = Twins::new(&[ship("unit = 'Beats'; every = 1"), pause], &[]);
    game.wait(0.2);
    game.hold("Pad RT", 2.0);
    assert_eq!(game.says("Ship", "Shots Fired"), "4");
    game.both(|game| game.press("ArrowLeft", 2.3, 2.7));
    game.wait(0.1);
    game.tap(&["P"]);
    game.wait(0.5);
    game.tap(&["P"]);
    let place = game.place_of("Ship");
    game.wait(0.3);
    assert_eq!(game.place_of("Ship"), place);
}

#[test]
fn shots_spare_their_team_and_stop_pierce_spread_aim_and_home() {
    let losses = |weapon: &str| {
        let friend = entity("Friend", "position = [0, 1]", &[("basics.health", "")]);
        let gun = entity("Gun", "", &[("basics.weapon", weapon)]);
        let foes = [foe("Far", 0.0, 6.0), foe("Near", 0.0, 4.0), foe("Side", 3.0, 0.0)];
        let mut game = Twins::new(&[&[friend, gun, order("Up", "Gun", "Fire", "")], &foes[..]].concat(), &[]);
        game.tap(&["W"]);
        game.wait(2.1);
        assert_eq!([game.says("Friend", "Health"), game.says("Gun", "Shots In Flight")], ["3", "0"]);
        ["Near", "Far", "Side"].map(|foe| lost(&game, foe))
    };
    assert_eq!(losses("speed = 5000; damage = 5"), [5.0, 0.0, 0.0]);
    assert_eq!(losses("pierce = 1"), [1.0, 1.0, 0.0]);
    assert_eq!(losses("shots = 3; spread = 90"), [1.0, 0.0, 1.0]);
    assert_eq!(losses("aim = 'At Nearest'"), [0.0, 0.0, 1.0]);
    assert_eq!(losses("aim = 'Homing'; angle = -60; speed = 6"), [0.0, 0.0, 1.0]);
    assert_eq!(losses("lifetime = 0.1"), [0.0; 3]);
}

#[test]
fn the_view_that_holds_the_ship_and_that_movers_leave_is_the_cameras() {
    let leaver = ("basics.mover", "travel = [6, 0]; off_screen_message = 'Gone'");
    let camera = entity("Camera", "position = [-3, 0]", &[("basics.camera", "")]);
    let mut game = Twins::new(&[camera, ship(""), entity("Leaver", "", &[leaver])], &[]);
    game.wait(0.1);
    game.hold("ArrowRight", 1.2);
    assert_eq!(game.says("Ship", "Ship Position"), "4.5, 0");
    assert_near(&game.times_of("Gone"), &[1.0], 0.04);
}
