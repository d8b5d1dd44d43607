//! Choice.

use beatwright_project::PlayerSetting;

use super::{Twins, entity};

fn menu(choice: &str) -> Twins {
    Twins::new(
        &[entity("Menu", "", &[("basics.panel", "")]), entity("Pick", "parent = 'Menu'", &[("basics.choice", choice)])],
        &[],
    )
}

const LEVELS: &str =
    "options = ['Easy', 'Normal', 'Hard']; start = 'normal'; save_as = 'Level'; changed_message = 'Changed'";

#[test]
fn it_is_worked_by_keys_controller_mouse_and_touch_and_keeps_its_option() {
    let mut game = menu(LEVELS);
    game.wait(0.2);
    assert_eq!(game.saves.get("Level").to_string(), "Normal");
    game.tap(&["ArrowRight", "Pad StickRight", "Pad Left", "Enter"]);
    game.click(0, -3.1, 0.0);
    game.click(2, -3.1, 0.0);
    game.click(2, 0.0, 0.0);
    assert_eq!(game.data_of("Changed"), ["Hard", "Easy", "Hard", "Easy", "Hard", "Normal", "Hard"]);
    assert_eq!((game.saves.get("Level").to_string(), game.says("Pick", "Index")), ("Hard".into(), "2".into()));
    assert_eq!(game.texts(), ["Hard"]);
}

#[test]
fn it_starts_on_what_was_kept_and_without_wrapping_stops_at_its_ends() {
    let mut game = menu(&format!("{LEVELS}; wraps = false"));
    game.both(|game| game.saves.set("Level", "Easy".into()));
    game.wait(0.2);
    game.tap(&["ArrowLeft"]);
    assert_eq!(game.says("Pick", "Value"), "Easy");
    game.hold("ArrowRight", 1.0);
    assert_eq!(game.data_of("Changed"), ["Normal", "Hard"]);
}

#[test]
fn it_shows_and_changes_a_players_setting() {
    let mut game = menu("setting = 'Fullscreen'");
    game.wait(0.2);
    game.tap(&["Pad A"]);
    assert_eq!((game.says("Pick", "Value"), game.saves.setting(PlayerSetting::Fullscreen)), ("On".into(), 1.0));

    let mut game = menu("setting = 'NoteSpeed'; options = ['Slow', 'Usual', 'Fast']; values = [0.5, 1, 2]");
    game.wait(0.2);
    assert_eq!(game.says("Pick", "Value"), "Usual");
    game.tap(&["ArrowRight"]);
    assert_eq!(game.saves.setting(PlayerSetting::NoteSpeed), 2.0);
}
