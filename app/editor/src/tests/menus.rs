//! Whom the keys belong to while a menu is open, and how menus write them.

use beatwright_runtime::Deed;

use super::*;

#[test]
fn escape_closes_a_context_menu_and_keeps_the_selection() {
    let mut window = Window::with_a_project();
    window.harness.get_all_by_label("Twin").find(|row| row.rect().right() < 640.0).unwrap().click_secondary();
    window.settle();
    window.harness.get_by_role_and_label(Role::MenuItem, "Duplicate");
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.harness.query_by_role_and_label(Role::MenuItem, "Duplicate").is_none());
    assert_eq!(window.workspace().selected().map(|entity| &*entity.name), Some("Twin"));
}

#[test]
fn a_running_game_gets_no_keys_while_a_menu_is_open() {
    let mut window = Window::with_a_project();
    let escape = Deed::Button { control: "Escape".parse().unwrap(), device: 0, down: true };
    // The editor asks before it lays anything out.
    let is_the_games = |window: &Window| {
        let mut takes = false;
        let game = &window.harness.state().panels.game;
        window
            .harness
            .ctx
            .run_ui(Default::default(), |ui| takes = game.takes(&escape, ui.ctx()))
            .textures_delta
            .clear();
        takes
    };
    window.click("Play");
    assert!(is_the_games(&window));
    window.settle();
    window.menu("Edit", &[]);
    assert!(!is_the_games(&window));
}

#[test]
fn a_mark_is_written_as_it_is_on_its_key() {
    let window = Window::at_the_start_screen();
    let written = ["]", "Alt+[", "Shift+Left", "B"].map(|keys| crate::menus::keys_text(&window.harness.ctx, keys));
    assert_eq!(written, ["]", "Alt+[", "Shift+Left", "B"]);
}
