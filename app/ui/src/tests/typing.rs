use std::rc::Rc;

use egui::Key;

use super::*;

fn name_field() -> Harness<'static, Vec<String>> {
    let mut harness = window(|ui| {
        let elsewhere = ui.add(Button::new("Elsewhere")).clicked().then(|| "clicked".into());
        TextField::new("Name", "Lanes").show(ui).or(elsewhere)
    });
    click(&mut harness, "Name");
    type_text(&mut harness, " 二");
    harness
}

#[test]
fn a_text_field_commits_once_on_enter() {
    let mut harness = name_field();
    assert!(harness.state().is_empty());
    press(&mut harness, Key::Enter);
    assert_eq!(harness.state(), &["Lanes 二"]);
}

#[test]
fn a_text_field_commits_before_a_click_elsewhere_lands() {
    let mut harness = name_field();
    click(&mut harness, "Elsewhere");
    assert_eq!(harness.state(), &["Lanes 二", "clicked"]);
}

#[test]
fn escape_drops_what_was_typed() {
    let mut harness = name_field();
    press(&mut harness, Key::Escape);
    assert!(harness.state().is_empty());
    assert_eq!(harness.get_by_label("Name").value().unwrap(), "Lanes");
}

#[test]
fn a_focused_but_untouched_field_does_not_undo_a_change_from_outside() {
    let value = Rc::new(std::cell::Cell::new("Old"));
    let shown = value.clone();
    let mut harness = window(move |ui| TextField::new("Name", shown.get()).show(ui));
    click(&mut harness, "Name");
    value.set("New");
    press(&mut harness, Key::Enter);
    assert!(harness.state().is_empty());
    assert_eq!(harness.get_by_label("Name").value().unwrap(), "New");
}

#[test]
fn typed_numbers_replace_the_old_text_and_tab_goes_to_the_next() {
    let mut harness = window(|ui| NumberField::new("X", 1.5).show(ui).or(NumberField::new("Y", 2.0).show(ui)));
    click(&mut harness, "X");
    type_text(&mut harness, "1/3");
    press(&mut harness, Key::Tab);
    type_text(&mut harness, "2,5 ms");
    press(&mut harness, Key::Enter);
    assert_eq!(harness.state(), &[Edit::Typed("1/3".into()), Edit::Typed("2,5 ms".into())]);
}

#[test]
fn a_number_shown_rounded_is_not_changed_by_a_visit() {
    let mut harness = window(|ui| NumberField::new("X", f64::from(0.1_f32)).show(ui));
    assert_eq!(harness.get_by_label("X").value().unwrap(), "0.1");
    click(&mut harness, "X");
    press(&mut harness, Key::Enter);
    assert!(harness.state().is_empty());
}

#[test]
fn an_inline_editor_takes_the_keys_and_says_how_it_ended() {
    for (select_all, key, expected) in
        [(true, Key::Enter, ("5", Finish::Commit)), (false, Key::Escape, ("45", Finish::Cancel))]
    {
        let mut editing = Some("4".to_owned());
        let mut harness = window(move |ui| {
            let finish = inline_editor(ui, ui.max_rect(), "Beat", editing.as_mut()?, select_all)?;
            Some((editing.take()?, finish))
        });
        type_text(&mut harness, "5");
        press(&mut harness, key);
        assert_eq!(harness.state(), &[(expected.0.into(), expected.1)]);
    }
}

#[test]
fn an_editable_dropdown_gives_what_is_chosen_or_typed() {
    let mut harness = window(|ui| editable_dropdown(ui, "Song", "", &["Groove", "Waltz"]));
    click(&mut harness, "Choose Song");
    click(&mut harness, "Waltz");
    click(&mut harness, "Song");
    type_text(&mut harness, "Mine");
    press(&mut harness, Key::Enter);
    assert_eq!(harness.state(), &["Waltz", "Mine"]);
}

fn naming_dialog() -> Harness<'static, Vec<(Answer, String)>> {
    let mut name = "Untitled".to_owned();
    let mut harness = window(move |ui| {
        let answer = Dialog::new("New project", "Create").show(ui, |ui| {
            if let Some(typed) = TextField::new("Name", &name).autofocus().show(ui) {
                name = typed;
            }
        });
        Some((answer?, name.clone()))
    });
    type_text(&mut harness, "Mine");
    harness
}

#[test]
fn a_dialog_is_confirmed_with_the_text_just_typed() {
    let (mut entered, mut clicked) = (naming_dialog(), naming_dialog());
    press(&mut entered, Key::Enter);
    click(&mut clicked, "Create");
    for harness in [entered, clicked] {
        assert_eq!(harness.state(), &[(Answer::Confirm, "Mine".into())]);
    }
}

#[test]
fn escape_leaves_the_field_first_and_the_dialog_second() {
    let mut harness = naming_dialog();
    press(&mut harness, Key::Escape);
    assert!(harness.state().is_empty());
    press(&mut harness, Key::Escape);
    assert_eq!(harness.state(), &[(Answer::Cancel, "Untitled".into())]);
}
