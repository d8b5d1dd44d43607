//! Panels, driven as an agent drives them.

use beatwright_plugin::vec2;
use beatwright_session::{Call, Request};

use super::workshop::moves::SHOWINGS;
use super::*;

fn editing_the_slash() -> (Studio, PanelKind) {
    let mut studio = studio();
    studio.run("Assets.Open", &[("path", SLASH)]);
    (studio, panel("Move Editor"))
}

fn set(studio: &mut Studio, property: &str, value: &str) {
    studio.run("MoveEditor.Set", &[("property", property), ("value", value)]);
}

#[test]
fn a_panel_is_listed_and_in_the_view_menu_and_says_what_to_do_first() {
    let mut studio = studio();
    let added = studio.session.panels().split_off(PanelKind::ALL.len());
    assert_eq!(Vec::from_iter(added.iter().map(|panel| panel.name())), ["MoveEditor", "Watch", "PaintTiles"]);
    assert_eq!(studio.session.commands.find("View.MoveEditor").unwrap().menu, "View/Move Editor");
    studio.run("View.MoveEditor", &[]);
    assert!(matches!(studio.session.take_requests()[..], [Request::Show(shown)] if shown == added[0]));
    assert_eq!(studio.lines(added[0], "Texts"), ["No move is open"]);
}

#[test]
fn each_kind_of_field_is_read_as_typed_and_reaches_the_file() {
    let (mut studio, editor) = editing_the_slash();
    let before = studio.files();
    let fields = [
        ("Frames", "6", "6"),
        ("speed", "1,5", "1.5"),
        ("Ending", "loop", "Loop"),
        ("Next", ".\\Moves\\Slash.move", SLASH),
        ("Tint", "#F80", "#ff8800"),
        ("Cancels", "on", "true"),
        ("Peak", "0.5, 7", "0.5, 1"),
        ("Picture", "", ""),
    ];
    for (property, typed, _) in fields {
        set(&mut studio, property, typed);
    }
    let shown =
        Vec::from_iter(studio.session.inspect(editor).into_iter().map(|(name, value)| format!("{name}={value}")));
    for (property, _, value) in fields {
        let ending = format!("{property}={value}").to_lowercase();
        assert!(shown.iter().any(|line| line.to_lowercase().ends_with(&ending)), "{ending} is not among {shown:?}");
    }
    assert!(studio.file(SLASH).contains("\"frames\": 6,\n  \"speed\": 1.5,"));
    undo(&mut studio, "Set Picture");
    undo(&mut studio, "Move Peak");
    (0..6).for_each(|_| studio.run("Edit.Undo", &[]));
    assert_eq!((studio.files(), studio.property(editor, "Frames")), (before, 4.into()));
}

#[test]
fn what_does_not_fit_is_refused_with_what_would() {
    let (mut studio, _) = editing_the_slash();
    let mut refused = |property, value| studio.refused("MoveEditor.Set", &[("property", property), ("value", value)]);
    assert_eq!(refused("Frames", "0"), "Frames: it goes from 1 to 32, so it cannot be 0");
    assert_eq!(refused("Speed", "=2"), "Speed: it takes a value, and no formula");
    assert!(refused("Ending", "Bounce").ends_with("choose from Hold, Loop"));
    assert!(refused("Sped", "1").contains("Frames, Speed"));
    assert!(studio.refused("MoveEditor.Press", &[("button", "Remove the hitbox")]).contains("not available"));
    assert!(
        studio
            .refused("MoveEditor.Point", &[("canvas", "Sprite"), ("phase", "drag"), ("at", "0, 0")])
            .contains("press")
    );
}

#[test]
fn buttons_items_and_canvases_change_the_state_without_a_step() {
    let (mut studio, editor) = editing_the_slash();
    studio.run("MoveEditor.Press", &[("button", "Add a hitbox")]);
    assert_eq!(studio.lines(editor, "Lit"), ["Slash.move/Hitbox 1", "Sprite/Corner 1"]);
    set(&mut studio, "Hitbox/Damage", "3");
    studio.run("MoveEditor.Press", &[("button", "Slash.move")]);
    assert_eq!(studio.lines(editor, "Lit"), ["Slash.move"]);
    studio.run("MoveEditor.Point", &[("canvas", "Strip"), ("at", "2.5, 0.5")]);
    assert_eq!(studio.lines(editor, "Texts"), ["Frame 3"]);
    undo(&mut studio, "Set Damage");
    undo(&mut studio, "Add a hitbox");
}

#[test]
fn a_drag_is_one_step_and_one_that_comes_back_is_none() {
    let (mut studio, editor) = editing_the_slash();
    studio.run("MoveEditor.Press", &[("button", "Add a hitbox")]);
    let before = studio.files();
    let mut drag = |way: &[f32]| {
        for (index, &x) in way.iter().enumerate() {
            let call = Call::to("MoveEditor.Set").with("property", "Sprite/Hitbox 1").with("value", vec2(x, 0.0));
            studio.send(call.with("dragging", index + 1 < way.len()));
        }
    };
    drag(&[0.5, 0.75, 0.25]);
    drag(&[0.5, 0.6, 0.7, 0.7]);
    drag(&[0.1, -0.5]);
    undo(&mut studio, "Move Hitbox 1");
    assert_eq!(studio.property(editor, "Sprite/Hitbox 1"), vec2(0.7, 0.0).into());
    undo(&mut studio, "Move Hitbox 1");
    assert_eq!((studio.files(), studio.workspace().undo_label()), (before, Some("Add a hitbox")));
}

#[test]
fn the_plugin_is_asked_only_when_what_it_read_has_changed_or_it_animates() {
    let (mut studio, editor) = editing_the_slash();
    let mut showings_after = |change: &dyn Fn(&mut Studio)| {
        let before = SHOWINGS.get();
        change(&mut studio);
        (0..3).for_each(|_| drop(studio.session.inspect(editor)));
        SHOWINGS.get() - before
    };
    assert_eq!(showings_after(&|_| {}), 1);
    assert_eq!(showings_after(&|studio| studio.wait(1.0)), 0);
    assert_eq!(showings_after(&|studio| studio.run("Hierarchy.Create", &[])), 0);
    assert_eq!(showings_after(&|studio| studio.save_file(SLASH, "{\"frames\": 8}")), 1);
    assert_eq!(showings_after(&|studio| studio.save_file("Moves/Kick.move", "{}")), 1);
    assert_eq!(showings_after(&|studio| studio.run("MoveEditor.Press", &[("button", "Preview")])), 2);
    assert_eq!(showings_after(&|studio| studio.wait(0.26)), 1);
    assert_eq!(studio.lines(editor, "Texts"), ["Frame 3"]);
    assert!(studio.workspace().plugin_view(PanelName::of("Move Editor")).is_animated);
}

#[test]
fn a_panel_follows_the_selection_and_a_running_game_and_calls_commands() {
    let (mut studio, watch) = (studio(), panel("Watch"));
    studio.run("Hierarchy.Select", &[("entity", "Hero")]);
    assert_eq!(studio.lines(watch, "Texts"), ["Zoom 0.9", "Hero", "At 3, 1"]);
    studio.run("Inspector.Set", &[("setting", "Position"), ("value", "0, -2")]);
    studio.run("Scene.Zoom", &[("by", "2")]);
    assert_eq!(studio.lines(watch, "Texts"), ["Zoom 1.8", "Hero", "At 0, -2"]);
    studio.run("Watch.Set", &[("property", "Output"), ("value", "Frames")]);
    studio.run("Watch.Press", &[("button", "Play")]);
    studio.save_file(SLASH, "{\"frames\": 7}");
    studio.wait(0.1);
    assert!(studio.workspace().is_running());
    assert_eq!(studio.property(watch, "Level"), 0.7.into());
}

#[test]
fn a_panic_is_refused_with_its_place_and_the_panel_goes_on() {
    let (mut studio, watch) = (studio(), panel("Watch"));
    studio.run("Watch.Set", &[("property", "Note"), ("value", "=kept")]);
    let cause = studio.refused("Watch.Set", &[("property", "Note"), ("value", "explode")]);
    assert!(cause.contains("moves.rs:") && cause.ends_with("the note blew up"), "{cause}");
    assert_eq!((studio.shows(watch, "Note"), studio.property(watch, "Error")), ("=kept".into(), Value::Empty));
    studio.run("Watch.Reset", &[]);
    assert_eq!(studio.shows(watch, "Note"), "");
}
