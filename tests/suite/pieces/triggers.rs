//! Trigger.

use beatwright_plugin::time::Micros;
use beatwright_tests::simulation::{Simulation, files_of};

use super::{Twins, assert_near, entity, key, order, scene};

/// Up sends `Ping` with 7, which a Counter counts, and the trigger answers with `Pong`.
fn answering(settings: &str) -> Twins {
    let mut game = Twins::new(
        &[
            key("Up", "Ping", "7"),
            entity("Tally", "", &[("basics.counter", "message = 'Ping'; use_message_number = false")]),
            entity(
                "Answer",
                "",
                &[("basics.trigger", &format!("on_message = ['Ping']; message = 'Pong'; {settings}"))],
            ),
            order("Down", "Answer", "Rearm", ""),
            order("Left", "Answer", "Enable", ""),
            entity("Pause", "hidden = true", &[("basics.panel", "toggle_action = 'Pause'; pauses_game = true")]),
        ],
        &[],
    );
    game.wait(0.1);
    game
}

fn answers(settings: &str, controls: &[&str]) -> Vec<String> {
    let mut game = answering(settings);
    game.tap(controls);
    assert_eq!(game.problems(), [""; 0]);
    game.data_of("Pong")
}

#[test]
fn it_passes_on_its_value_or_the_messages_number_from_the_sender_that_it_names() {
    assert_eq!(answers("value = 'Hard'", &["W"]), ["Hard"]);
    assert_eq!(answers("value = '1'; use_message_number = true; from = 'Up Key'", &["W"]), ["7"]);
    assert_eq!(answers("from = 'Tally'", &["W"]), [""; 0]);
}

#[test]
fn once_every_cooldown_and_enabled_limit_how_often_it_acts() {
    assert_eq!(answers("once = true", &["W", "W", "S", "W", "W"]).len(), 2);
    assert_eq!(answers("every = 3", &["W"; 7]).len(), 2);
    assert_eq!(answers("cooldown = 0.4", &["W"; 7]).len(), 3);
    assert_eq!(answers("enabled = false", &["W", "W", "ArrowLeft", "W"]).len(), 1);
}

#[test]
fn a_condition_guards_a_message_or_sets_it_off_as_it_comes_true() {
    let condition = "watch = 'Tally'; output = 'Value'; compared_with = '3'; use_message_number = true";
    assert_eq!(answers(condition, &["W"; 5]), ["7"; 3]);
    assert_eq!(answers(&format!("{condition}; when = 'Condition Is Met'"), &["W"; 5]), ["3"]);
    assert_eq!(answers(&format!("{condition}; when = 'Condition Is Met'; is = 'Multiple Of'"), &["W"; 7]), ["3", "6"]);
}

#[test]
fn each_delay_runs_by_itself_and_waits_out_a_pause() {
    let mut game = answering("delay = 1");
    game.tap(&["W", "W", "P"]);
    game.wait(1.85);
    game.tap(&["P"]);
    game.wait(1.0);
    let later: Vec<_> = game.times_of("Ping").iter().map(|time| time + 3.0).collect();
    assert_near(&game.times_of("Pong"), &later, 0.04);
}

#[test]
fn it_shows_hides_and_removes() {
    let after = |delay: &str, action: &str| {
        entity(
            delay,
            "",
            &[("basics.trigger", &format!("when = 'Shown'; delay = {delay}; action = '{action}'; target = 'Sign'"))],
        )
    };
    let sign = entity("Sign", "hidden = true", &[("basics.text", "")]);
    let mut game = Twins::new(
        &[sign, after("0.3", "Show"), after("0.6", "Hide"), after("0.9", "Show"), after("1.2", "Remove")],
        &[],
    );
    game.wait(0.15);
    for shown in [0, 1, 0, 1, 0] {
        assert_eq!(game.texts().len(), shown);
        game.wait(0.3);
    }
}

#[test]
fn triggers_that_feed_each_other_are_named_and_held_in_bounds() {
    let echo = |name: &str, hears: &str, says: &str| {
        entity(name, "", &[("basics.trigger", &format!("on_message = ['{hears}']; message = '{says}'"))])
    };
    let mut game =
        Twins::new(&[key("Up", "A", ""), echo("One", "A", "B"), echo("Two", "A", "B"), echo("Back", "B", "A")], &[]);
    game.tap(&["W"]);
    game.wait(0.5);
    assert!(game.problems()[0].contains("in a loop"), "{:?}", game.problems());
    assert!(game.times_of("B").len() < 40 * 512);
}

#[test]
fn presses_within_a_stall_set_it_off_once_each() {
    let mut game = Simulation::new(files_of("empty", &[("Scenes/Main.scene", &scene(&[key("Up", "Ping", "7")]))]), &[]);
    game.run_until(0.5);
    for (control, down, up) in [("W", 0.6, 0.65), ("S", 0.7, 0.75), ("W", 0.8, 0.85), ("W", 0.9, 1.3)] {
        game.press(control, down, up);
    }
    game.frame_at(Micros::from_millis(1000));
    game.run_until(1.5);
    assert_eq!((game.playback.stalls(), game.times_of("Ping").len()), (1, 3));
}
