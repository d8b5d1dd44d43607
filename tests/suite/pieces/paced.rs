//! Spawner, Mover and Switch, by time and to the beat.

use beatwright_project::PlayerSetting;

use super::{Twins, assert_near, entity, key, order};

fn music() -> String {
    entity("Music", "", &[("basics.background_music", "song = 'Drums.tune'"), ("core.beat_clock", "")])
}

/// It sends `Born` as it is shown.
fn original(name: &str, mover: &str) -> String {
    let greeting = format!("when = 'Shown'; message = 'Born'; value = '{name}'");
    entity(name, "hidden = true", &[("basics.trigger", &greeting), ("basics.mover", mover), ("basics.text", "")])
}

#[test]
fn spawners_switches_and_weapons_step_to_the_beat_as_it_is_heard_and_go_round_with_the_song() {
    for offset in [0.0, 200.0] {
        let mut game = Twins::new(
            &[
                music(),
                original("Thing", ""),
                entity("Source", "", &[("basics.spawner", "spawns = ['Thing']; unit = 'Beats'; every = 2")]),
                entity(
                    "Lamp",
                    "",
                    &[("basics.switch", "automatic = true; unit = 'Bars'; on_message = 'On'; off_message = 'Off'")],
                ),
                entity("Gun", "", &[("basics.weapon", "automatic = true; unit = 'Beats'; start_at = 1; every = 4")]),
            ],
            &[],
        );
        game.both(|game| game.saves.set_setting(PlayerSetting::AudioOffset, offset));
        game.wait(5.7);
        let beats = game.times_of("Beat");
        let on = |every: usize, from: usize| {
            beats.iter().skip(from).step_by(every).map(|time| time + 0.0083).collect::<Vec<_>>()
        };
        assert_near(&beats[..1], &[offset / 1000.0 + 0.05], 0.05);
        assert_near(&game.times_of("Born"), &on(2, 0), 0.009);
        assert_near(&game.times_of("On"), &on(8, 0), 0.009);
        assert_near(&game.times_of("Off"), &on(8, 4), 0.009);
        assert_eq!(game.says("Gun", "Shots Fired"), "3");
    }
}

#[test]
fn a_spawner_takes_turns_keeps_its_limits_and_tells_when_its_wave_is_gone() {
    let spawner =
        "spawns = ['A', 'B']; every = 0.2; total = 5; most_alive = 2; lifetime = 0.5; cleared_message = 'Clear'";
    let mut game =
        Twins::new(&[original("A", ""), original("B", ""), entity("Source", "", &[("basics.spawner", spawner)])], &[]);
    game.wait(2.2);
    assert_eq!(game.data_of("Born"), ["A", "B", "A", "B", "A"]);
    assert_near(&game.times_of("Born"), &[0.0, 0.2, 0.6, 0.8, 1.2], 0.001);
    assert_near(&game.times_of("Clear"), &[1.7], 0.001);
    assert_eq!(game.texts(), [""; 0]);
}

#[test]
fn copies_land_within_the_area_and_go_as_they_leave_the_view() {
    let spawner =
        "spawns = ['A']; automatic = false; spawn_message = ['Go']; area = [6, 0]; count = 2; spacing = [0, 1]";
    let falling = original("A", "travel = [0, -4]; remove_off_screen = true; off_screen_message = 'Gone'");
    let mut game = Twins::new(
        &[falling, entity("Source", "position = [4, 0]", &[("basics.spawner", spawner)]), key("Up", "Go", "")],
        &[],
    );
    game.tap(&["W"; 4]);
    let mut across: Vec<_> = game.draw().items.iter().map(|item| item.transform.origin.x).collect();
    assert!(across.len() == 8 && across.iter().all(|x| (1.0..=7.0).contains(x)), "{across:?}");
    across.dedup();
    assert_eq!(across.len(), 4);
    game.wait(1.6);
    assert_eq!((game.times_of("Gone").len(), game.says("Source", "Alive")), (8, "0".into()));
}

#[test]
fn each_route_leads_where_it_says() {
    let stops = |route: &str| {
        let mover = format!("{route}; every = 0.5; style = 'Hop'; arrive_message = 'There'");
        let goal = entity("Goal", "position = [1, 6]", &[]);
        let mut game = Twins::new(
            &[entity("Thing", "position = [1, 1]", &[("basics.mover", &mover), ("basics.text", "")]), goal],
            &[],
        );
        game.wait(0.35);
        let stop = |()| {
            let place = game.place_of("Thing").expect("it shows").map(|part| (part * 1000.0).round() / 1000.0);
            game.wait(0.5);
            place
        };
        ([(); 4].map(stop), game.times_of("There").len())
    };
    assert_eq!(stops("route = 'Straight'"), ([[3.0, 1.0], [5.0, 1.0], [7.0, 1.0], [9.0, 1.0]], 0));
    assert_eq!(stops("route = 'Back And Forth'"), ([[3.0, 1.0], [1.0, 1.0], [3.0, 1.0], [1.0, 1.0]], 0));
    assert_eq!(stops("route = 'Circle'"), ([[3.0, -1.0], [5.0, 1.0], [3.0, 3.0], [1.0, 1.0]], 0));
    assert_eq!(
        stops("route = 'Loop'; points = [[1, 0], [0, 2]]"),
        ([[2.0, 1.0], [1.0, 3.0], [1.0, 1.0], [2.0, 1.0]], 0)
    );
    assert_eq!(
        stops("route = 'Path'; points = [[1, 0], [0, 2]]"),
        ([[2.0, 1.0], [1.0, 3.0], [1.0, 3.0], [1.0, 3.0]], 1)
    );
    assert_eq!(stops("route = 'Chase'; target = 'Goal'"), ([[1.0, 3.0], [1.0, 5.0], [1.0, 6.0], [1.0, 6.0]], 1));
}

#[test]
fn a_mover_hops_on_the_beat_and_holds_still_when_it_is_stopped() {
    let thing =
        entity("Thing", "", &[("basics.mover", "unit = 'Beats'; style = 'Hop'; travel = [1, 0]"), ("basics.text", "")]);
    let mut game = Twins::new(&[music(), thing, order("Up", "Thing", "Stop", "")], &[]);
    game.wait(1.4);
    assert_eq!(game.times_of("Beat").len(), 3);
    game.tap(&["W"]);
    let place = game.place_of("Thing").expect("it shows");
    assert_near(&place, &[3.0, 0.0], 0.001);
    game.wait(1.0);
    assert_eq!(game.place_of("Thing"), Some(place));
}

#[test]
fn a_switch_shows_one_side_at_a_time_by_messages_and_actions() {
    let sign = |name: &str| entity(name, "", &[("basics.text", &format!("text = '{name}'"))]);
    let switch = "shows_when_on = ['Day']; shows_when_off = ['Night']; toggle_message = ['Flip']; on_message = 'Dawn'";
    let lamp = entity("Lamp", "", &[("basics.switch", switch)]);
    let mut game = Twins::new(
        &[sign("Day"), sign("Night"), lamp, key("Up", "Flip", ""), order("Down", "Lamp", "Turn On", "")],
        &[],
    );
    for (control, shown) in [("X", "Night"), ("W", "Day"), ("S", "Day"), ("W", "Night"), ("S", "Day")] {
        game.tap(&[control]);
        assert_eq!(game.texts(), [shown]);
    }
    assert_eq!(game.times_of("Dawn").len(), 2);
}
