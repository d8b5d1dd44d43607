//! Buttons that change scenes, their sounds, and panels on top of each other.

use super::{Twins, entity, scene};

fn button(name: &str, panel: &str, y: f32, settings: &str) -> String {
    entity(
        name,
        &format!("parent = '{panel}'; position = [0, {y}]"),
        &[("basics.button", &format!("label = '{name}'; {settings}"))],
    )
}

fn title() -> Twins {
    let play = scene(&[
        entity("Tally", "", &[("basics.counter", "message = 'Add'")]),
        entity("Menu", "", &[("basics.panel", "back_closes = false")]),
        button("Add", "Menu", 1.0, "message = 'Add'"),
        button("Again", "Menu", 0.0, "action = 'Restart'"),
        button("Leave", "Menu", -1.0, "action = 'Load Scene'; scene = 'Main'; shortcut = 'Back'; pointer_only = true"),
    ]);
    let mut game = Twins::new(
        &[
            entity("Menu", "", &[("basics.panel", "back_closes = false; move_sound = 'Blip.tune'")]),
            button("Play", "Menu", 1.0, "action = 'Load Scene'; scene = 'Play'; press_sound = 'Blip.tune'"),
            button("Quit", "Menu", 0.0, "action = 'Quit'"),
        ],
        &[("Scenes/Play.scene", &play)],
    );
    game.wait(0.2);
    game
}

#[test]
fn a_button_loads_a_scene_by_keys_controller_mouse_and_touch() {
    let ways: [fn(&mut Twins); 4] = [
        |game| game.tap(&["Enter"]),
        |game| game.tap(&["Pad A"]),
        |game| game.click(0, 1.0, 1.0),
        |game| game.click(3, -1.0, 1.2),
    ];
    for press in ways {
        let mut game = title();
        press(&mut game);
        game.wait(0.2);
        assert_eq!((game.scene_name().as_str(), game.onsets().len()), ("Play", 1));
        assert_eq!(game.problems(), [""; 0]);
    }
}

#[test]
fn restart_starts_afresh_and_a_shortcut_presses_a_button_that_keys_skip() {
    let mut game = title();
    game.tap(&["Enter", "Enter", "Enter"]);
    assert_eq!(game.says("Tally", "Value"), "2");
    game.tap(&["Pad StickUp", "Pad A"]);
    assert_eq!((game.scene_name().as_str(), game.says("Tally", "Value").as_str()), ("Play", "0"));
    game.tap(&["Pad B"]);
    assert_eq!(game.scene_name(), "Main");
}

#[test]
fn moving_plays_the_panels_sound_and_quit_ends_the_game() {
    let mut game = title();
    assert_eq!(game.onsets(), [0.0; 0]);
    for control in ["S", "Pad Up", "ArrowDown"] {
        game.tap(&[control]);
        game.wait(0.2);
    }
    assert_eq!((game.onsets().len(), game.playback.game.has_quit()), (3, false));
    game.tap(&["Space"]);
    assert!(game.playback.game.has_quit());
}

#[test]
fn only_the_top_of_three_panels_listens_and_shows_and_back_closes_one() {
    let mut game = Twins::new(
        &[
            entity("Third", "hidden = true", &[("basics.panel", "")]),
            button("Ring", "Third", 0.0, "message = 'Rung'"),
            entity("Pause", "hidden = true", &[("basics.panel", "toggle_action = 'Pause'; pauses_game = true")]),
            button("Settings", "Pause", 0.0, "action = 'Open Panel'; panel = 'Second'"),
            entity("Second", "hidden = true", &[("basics.panel", "")]),
            button("Calibrate", "Second", 0.0, "action = 'Open Panel'; panel = 'Third'"),
        ],
        &[],
    );
    game.wait(0.2);
    game.tap(&["Pad Start", "Enter"]);
    game.click(1, 0.0, 0.0);
    game.click(0, 0.0, 0.0);
    assert_eq!((game.texts(), game.times_of("Rung").len()), (vec!["Ring".to_owned()], 1));
    for shown in [&["Calibrate"][..], &["Settings"], &[]] {
        game.tap(&["Escape"]);
        assert_eq!(game.texts(), shown);
    }
}
