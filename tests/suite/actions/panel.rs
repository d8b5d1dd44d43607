//! The Actions panel in the real session.

use beatwright_session::PanelName;
use beatwright_session::panels::PanelKind;
use beatwright_tests::studio::Studio;

const HERO: &str = "Actions/Hero.actions";

fn press(studio: &mut Studio, buttons: &[&str]) {
    buttons.iter().for_each(|button| studio.run("Actions.Press", &[("button", button)]));
}

fn set(studio: &mut Studio, values: &[(&str, &str)]) {
    values.iter().for_each(|(property, value)| studio.run("Actions.Set", &[("property", property), ("value", value)]));
}

fn stroke(studio: &mut Studio, canvas: &str, from: &str, to: &str) {
    for (phase, at) in [("press", from), ("drag", to), ("release", to)] {
        studio.run("Actions.Point", &[("canvas", canvas), ("phase", phase), ("at", at)]);
    }
}

fn shows(studio: &Studio, property: &str) -> String {
    studio.shows(PanelKind::Plugin(PanelName::of("Actions")), property)
}

fn hero() -> Studio {
    let mut studio = Studio::open("action", &[]);
    studio.run("Assets.Open", &[("path", HERO)]);
    studio
}

/// For how many steps the player is in an action after a tap of a key.
fn steps_in(studio: &mut Studio, key: &str, action: &str) -> usize {
    studio.press(key, 0.0, 0.05);
    let is_in_it = |_: &_| {
        studio.wait(1.0 / 60.0);
        studio.output("Player", "Action").to_string() == action
    };
    (0..70).filter(is_in_it).count()
}

#[test]
fn an_edit_and_its_undo_reach_the_running_game() {
    let mut studio = hero();
    let before = studio.files();
    studio.run("Game.Play", &[]);
    studio.wait(0.2);
    press(&mut studio, &["Actions/Slide"]);
    set(&mut studio, &[("Duration", "14")]);
    assert_eq!(steps_in(&mut studio, "K", "Slide"), 14);
    studio.run("Edit.Undo", &[]);
    assert_eq!(steps_in(&mut studio, "K", "Slide"), 36);
    assert_eq!(studio.files(), before);
}

#[test]
fn a_dragged_hitbox_is_one_undo_step_and_hits_what_it_now_covers() {
    let mut studio = hero();
    let before = studio.files();
    studio.run("Game.Play", &[]);
    press(&mut studio, &["Actions/Slash", "Actions/Slash/hitbox.blade"]);
    for (value, dragging) in [("5, 2", "true"), ("15, 2", "true"), ("25, 2", "false")] {
        let corner = ("property", "Preview/hitbox.blade top right");
        studio.run("Actions.Set", &[corner, ("value", value), ("dragging", dragging)]);
    }
    studio.wait(0.25);
    assert!(steps_in(&mut studio, "J", "Slash") > 0);
    assert_eq!(studio.output("Street Slider", "Health").number(), Some(2.0));
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);
}

#[test]
fn a_character_is_made_from_a_bare_sheet_with_the_panel_alone_and_undo_takes_it_all_back() {
    let scene = "format = 1\n[entities.p]\nname = 'Player'\n[entities.p.components.'actions.actor']\n\
                 actions = 'Actions/Knight.actions'\ngravity = 0\n";
    let mut studio = Studio::open("action", &[("Scenes/Play.scene", scene)]);
    let before = studio.files();
    studio.run("Assets.NewActions", &[("name", "Knight")]);
    set(&mut studio, &[("Sheet/Image", "Images/Hero.svg"), ("Sheet/Columns", "8"), ("Sheet/Rows", "7")]);
    press(&mut studio, &["New sprite"]);
    stroke(&mut studio, "Cells", "80, -320", "880, -320");
    set(&mut studio, &[("Sprite/Name", "Swing")]);
    assert_eq!(shows(&studio, "Sprite/Cells"), "17-22");

    press(&mut studio, &["Action", "New action"]);
    set(&mut studio, &[("Duration", "18"), ("Add a part", "Start")]);
    assert_eq!(shows(&studio, "Start/On"), "Press");
    set(&mut studio, &[("Start/Input", "Slash"), ("Add a part", "Hitbox")]);
    set(&mut studio, &[("Hitbox/First frame", "3")]);
    assert_eq!(studio.shows(PanelKind::Output, "Problems"), "");
    studio.run("Game.Play", &[]);
    studio.wait(0.1);
    studio.press("J", 0.0, 0.05);
    let mut frames_with_a_hitbox = Vec::new();
    for _ in 0..30 {
        studio.wait(1.0 / 60.0);
        let [frame, hitboxes] = ["Frame", "Hitboxes"].map(|output| studio.output("Player", output).to_string());
        frames_with_a_hitbox.extend((hitboxes == "1").then_some(frame));
    }
    assert_eq!(frames_with_a_hitbox.concat(), "333444555666");
    while studio.is_enabled("Edit.Undo") {
        studio.run("Edit.Undo", &[]);
    }
    assert_eq!(studio.files(), before);
}

#[test]
fn a_shared_action_is_renamed_in_every_file_in_one_step_and_a_taken_name_is_refused() {
    let mut studio = hero();
    let before = studio.files();
    press(&mut studio, &["Actions/Slide"]);
    assert!(studio.refused("Actions.Set", &[("property", "Name"), ("value", "Wind Up")]).contains("is taken"));
    set(&mut studio, &[("Name", "Tackle")]);
    assert!(studio.file("Actions/Slider.actions").contains("to = \"Tackle\""));
    assert_eq!(studio.shows(PanelKind::Output, "Problems"), "");
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);
}

#[test]
fn a_file_as_windows_saves_it_keeps_its_mark_and_its_line_endings() {
    let saved = format!("\u{feff}{}", hero().file(HERO).replace('\n', "\r\n"));
    let mut studio = Studio::open("action", &[(HERO, &saved)]);
    studio.run("Assets.Open", &[("path", HERO)]);
    press(&mut studio, &["Actions/Hurt"]);
    set(&mut studio, &[("Duration", "25")]);
    assert_eq!(studio.file(HERO), saved.replace("duration = 18", "duration = 25"));
}
