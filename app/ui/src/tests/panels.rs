use egui::accesskit::Toggled;
use egui::{Key, Rect, pos2};

use super::*;

fn menus() -> Harness<'static, Vec<&'static str>> {
    window(|ui| {
        let mut chosen = None;
        let mut item = |ui: &mut Ui, enabled, label| {
            if ui.add_enabled(enabled, MenuItem::new(label).shortcut("Ctrl+K")).clicked() {
                chosen = Some(label);
            }
        };
        menu_bar(ui, |ui| {
            menu(ui, "File", |ui| {
                item(ui, false, "Save");
                submenu(ui, "Recent", |ui| item(ui, true, "Lanes"));
            });
            menu(ui, "View", |ui| _ = ui.add(MenuItem::new("Output").checked(true)));
        });
        chosen
    })
}

#[test]
fn a_menu_closes_on_a_choice_and_ignores_a_disabled_one() {
    let mut harness = menus();
    for label in ["File", "Recent", "Lanes"] {
        click(&mut harness, label);
    }
    assert!(harness.query_by_label("Recent").is_none());
    click(&mut harness, "File");
    click(&mut harness, "Save");
    assert_eq!(harness.state(), &["Lanes"]);
}

#[test]
fn pointing_at_the_next_menu_opens_it_only_while_one_is_open() {
    let mut harness = menus();
    harness.get_by_label("View").hover();
    harness.run();
    assert!(harness.query_by_label("Output").is_none());
    click(&mut harness, "File");
    harness.get_by_label("View").hover();
    harness.run();
    assert_eq!(harness.get_by_label("Output").accesskit_node().toggled(), Some(Toggled::True));
    assert!(harness.query_by_label("Save").is_none());
}

#[test]
fn the_transport_asks_only_for_changes_that_make_sense() {
    let mut state = Playback::Stopped;
    let mut harness =
        window(move |ui| toolbar(ui, "Game", |ui| transport(ui, state, [""; 3])).inspect(|&asked| state = asked));
    for label in ["Pause", "Stop", "Play", "Play", "Pause", "Pause", "Stop"] {
        click(&mut harness, label);
    }
    assert_eq!(harness.state(), &[Playback::Playing, Playback::Paused, Playback::Playing, Playback::Stopped]);
}

#[test]
fn a_rows_arrow_folds_it_without_selecting_it() {
    let mut harness = window(|ui| {
        let row = Row::new("Stage").in_tree(1, Some(true)).show(ui);
        Some((row.toggled, row.response.clicked())).filter(|&(toggled, clicked)| toggled || clicked)
    });
    click(&mut harness, "Collapse Stage");
    click(&mut harness, "Stage");
    assert_eq!(harness.state(), &[(true, false), (false, true)]);
}

#[test]
fn a_section_folds_by_its_header_but_not_by_its_actions() {
    let mut harness = window(|ui| {
        let mut removed = false;
        let actions = |ui: &mut Ui| removed = ui.add(Button::icon_only(icons::DELETE, "Remove")).clicked();
        section(ui, icons::IMAGE, "Sprite", actions, |ui| _ = switch(ui, "Flip", false));
        removed.then_some(())
    });
    click(&mut harness, "Remove");
    assert_eq!(harness.state().len(), 1);
    assert!(harness.query_by_label("Flip").is_some());
    click(&mut harness, "Sprite");
    assert!(harness.query_by_label("Flip").is_none());
}

#[test]
fn a_property_can_be_reset_only_while_it_is_changed() {
    let mut on = false;
    let mut harness = window(move |ui| {
        let row = Property::new("Loop").changed(on).show(ui, |ui| switch(ui, "Loop", on));
        row.inner.or(row.reset.then_some(false)).inspect(|&new| on = new)
    });
    click(&mut harness, "Loop");
    click(&mut harness, "Reset Loop");
    assert_eq!(harness.state(), &[true, false]);
    assert!(harness.query_by_label("Reset Loop").is_none());
}

#[test]
fn fields_line_up_whatever_their_labels_and_values() {
    const LONG: &str = "A name that is much too long to fit in the room it has been given";
    let harness = window(|ui| {
        Property::new("A").show(ui, |ui| TextField::new("A", LONG).show(ui));
        Property::new(LONG).changed(true).show(ui, |ui| NumberField::new(LONG, 1e300).show(ui));
        Property::new("C").show(ui, |ui| dropdown(ui, "C", LONG, &[LONG])).inner
    });
    let [first, second, third] = ["A", LONG, "C"].map(|label| harness.get_by_label(label).rect().x_range());
    assert_eq!((first, first), (second, third));
}

#[test]
fn a_dropdown_gives_only_a_new_choice_and_closes() {
    let mut harness = window(|ui| dropdown(ui, "Direction", "Down", &["Down", "Up"]));
    for label in ["Direction", "Down", "Direction", "Up"] {
        click(&mut harness, label);
    }
    assert_eq!(harness.state(), &[1]);
    assert!(harness.query_by_label("Up").is_none());
}

#[test]
fn a_bad_cell_tells_its_cause_when_pointed_at() {
    let mut harness = window(|ui| {
        let cell = Cell::new("Lane, row 3", "nine").formula(Some("=x")).error(Some("Not a number"));
        ui.put(Rect::from_min_max(pos2(8.0, 8.0), pos2(108.0, 32.0)), cell).clicked().then_some(())
    });
    assert_eq!(harness.get_by_label("Lane, row 3").value().unwrap(), "nine");
    harness.get_by_label("Lane, row 3").hover();
    harness.run_steps(5);
    assert!(harness.query_by_label("Not a number").is_some());
}

#[test]
fn long_messages_wrap_within_their_panel() {
    let long = "charts/groove.table ".repeat(10);
    let mut harness = window(move |ui| {
        message_row(ui, Severity::Info, "Short", "");
        message_row(ui, Severity::Warning, &format!("Row {long}"), "line 3");
        banner(ui, Severity::Error, &format!("Banner {long}"), |ui| ui.add(Button::new("Show"))).clicked().then_some(())
    });
    let short = harness.get_by_label("Short").rect();
    for start in ["Row", "Banner"] {
        let rect = harness.get_by_label_contains(start).rect();
        assert!(rect.width() == short.width() && rect.height() > 2.0 * short.height(), "{rect:?}");
    }
    click(&mut harness, "Show");
    assert_eq!(harness.state().len(), 1);
}

#[test]
fn cards_tabs_status_items_and_empty_states_answer_to_their_names() {
    let mut harness = window(|ui| {
        let mut clicked = [false; 4];
        status_bar(ui, |ui| clicked[0] = status_item(ui, Some(Severity::Error.mark()), "1 error").clicked(), |_| {});
        clicked[1] = card(ui, icons::LANES, "Lanes", "Four lanes").clicked();
        clicked[2] = tab(ui, ui.make_persistent_id("tab"), icons::TABLE, "Tables", false, f32::INFINITY).clicked();
        clicked[3] = empty_state(ui, icons::TABLE, "No tables", "Make one.", Some("New table"));
        clicked.iter().position(|&clicked| clicked)
    });
    for label in ["1 error", "Lanes", "Tables", "New table"] {
        click(&mut harness, label);
    }
    assert_eq!(harness.state(), &[0, 1, 2, 3]);
}

#[test]
fn a_dialog_that_cannot_be_confirmed_can_only_be_cancelled() {
    let mut harness = window(|ui| Dialog::new("Delete?", "Delete").can_confirm(false).show(ui, |_| {}));
    press(&mut harness, Key::Enter);
    click(&mut harness, "Delete");
    click(&mut harness, "Cancel");
    assert_eq!(harness.state(), &[Answer::Cancel]);
}
