//! Kinds of asset, and checks in the editor.

use beatwright_session::Request;

use super::*;

#[test]
fn a_new_asset_is_asked_for_made_in_its_folder_and_opened() {
    let (mut studio, editor) = (studio(), panel("Move Editor"));
    assert_eq!(studio.session.commands.find("Assets.NewMove").unwrap().menu, "Assets/New/Move…");
    studio.run("Assets.NewMove", &[]);
    assert!(
        matches!(&studio.session.take_requests()[..], [Request::Ask(asked)] if asked.name.as_deref() == Some("Move"))
    );
    studio.run("Assets.NewMove", &[("name", "Kick.move")]);
    assert!(matches!(studio.session.take_requests()[..], [Request::Show(shown)] if shown == editor));
    assert_eq!(studio.shows(editor, "OpenedFile"), "Moves/Kick.move");
    assert!(studio.file("Moves/Kick.move").contains("\"frames\": 4"));
    assert!(studio.refused("Assets.NewMove", &[("name", "slash")]).contains("has that name already"));
    assert!(studio.refused("Assets.NewMove", &[("name", "../Out")]).contains("cannot be named"));
    undo(&mut studio, "New move Kick");
    assert_eq!(studio.lines(editor, "Texts"), ["No move is open"]);
    studio.run("Edit.Redo", &[]);
    assert_eq!(studio.property(editor, "Frames"), 4.into());
}

#[test]
fn edits_here_and_in_other_programs_reach_the_running_game_and_can_be_undone() {
    let mut studio = studio();
    studio.run("Assets.Open", &[("path", SLASH)]);
    studio.run("Game.Play", &[]);
    let mut frames_after = |change: &dyn Fn(&mut Studio)| {
        change(&mut studio);
        studio.wait(0.1);
        studio.output("Hero", "Frames").to_string()
    };
    assert_eq!(frames_after(&|studio| studio.run("MoveEditor.Set", &[("property", "Frames"), ("value", "6")])), "6");
    assert_eq!(frames_after(&|studio| studio.save_file(SLASH, "\u{feff}{\r\n\"frames\": 9}\r\n")), "9");
    assert_eq!(frames_after(&|studio| undo(studio, "the outside change to Moves/Slash.move")), "6");
    assert!(studio.workspace().is_running());
}

#[test]
fn renaming_follows_references_to_an_asset_and_from_it() {
    let (mut studio, editor) = (studio(), panel("Move Editor"));
    let before = studio.files();
    studio.run("Assets.Open", &[("path", SLASH)]);
    assert_eq!(studio.workspace().users_of(SPRITE), [SLASH]);
    studio.run("Assets.Rename", &[("path", SPRITE), ("name", "Ayla's")]);
    assert_eq!(studio.shows(editor, "Picture"), "Images/Ayla's.svg");
    studio.run("Assets.Rename", &[("path", SLASH), ("name", "Cut")]);
    assert!(studio.file(SCENE).contains("attack = \"Moves/Cut.move\""));
    assert_eq!((studio.shows(editor, "OpenedFile"), problems(&studio)), ("Moves/Cut.move".into(), vec![]));
    undo(&mut studio, "Rename Slash.move");
    undo(&mut studio, "Rename Hero.svg");
    assert_eq!((studio.files(), studio.shows(editor, "OpenedFile")), (before, SLASH.into()));
}

#[test]
fn checks_follow_the_files_and_lead_to_them() {
    let mut studio = studio();
    assert_eq!(problems(&studio), [""; 0]);
    studio.save_file("Moves/Unused.move", "{\n\n  oops");
    studio.run("Assets.Delete", &[("path", SPRITE)]);
    studio.run("Inspector.Set", &[("entity", "Hero"), ("component", "Fighter"), ("setting", "Attack")]);
    let found = [
        "Moves/Unused.move:3: this is no move",
        "Moves/Slash.move:2: warning: there is no sprite Images/Hero.svg",
        "Scenes/Play.scene:7: warning: Hero has no attack",
    ];
    assert_eq!(problems(&studio), found);
    studio.run("Output.Reveal", &[("file", "Moves/Unused.move"), ("line", "3")]);
    studio.run("MoveEditor.Set", &[("property", "Text"), ("value", "{}")]);
    assert_eq!(problems(&studio), found[1..]);
    studio.save_file("Moves/Unused.move", "explode");
    let first = problems(&studio).remove(0);
    assert!(
        first.starts_with("Moves/Unused.move:1: Workshop: the plugin panicked at ") && first.ends_with("it blew up"),
        "{first}"
    );
}
