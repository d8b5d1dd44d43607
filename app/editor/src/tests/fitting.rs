//! What has to be within reach in a window of 1280 by 720.

use super::*;

#[test]
fn the_start_screen_shows_the_way_to_a_project_without_scrolling() {
    let mut window = Window::at_the_start_screen();
    window.settle();
    assert!(window.harness.get_by_label("Browse…").rect().bottom() <= 720.0);
}

#[test]
fn every_item_of_every_menu_is_in_the_window() {
    let mut window = Window::with_a_project();
    let commands = window.harness.state().session.commands.iter();
    let headings = commands.filter_map(|command| Some(command.menu.split_once('/')?.0.to_owned()));
    for heading in std::collections::BTreeSet::from_iter(headings) {
        window.menu(&heading, &[]);
        let lowest = window.harness.get_all_by_role(Role::MenuItem).map(|item| item.rect().bottom()).reduce(f32::max);
        assert!(lowest.is_some_and(|lowest| lowest <= 720.0), "{heading} goes down to {lowest:?}");
        window.press(Modifiers::NONE, Key::Escape);
    }
}
