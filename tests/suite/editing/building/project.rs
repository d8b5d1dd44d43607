//! Scenes as files, the project's own settings, the palette, and work that could not be saved.

use beatwright_session::Request;
use beatwright_session::panels::PanelKind::{Output, Project};

use super::*;

#[test]
fn new_scenes_leave_the_first_one_first() {
    let mut studio = Studio::open("empty", &[("beatwright.toml", "format = 1\n")]);
    studio.run("Hierarchy.Create", &[("name", "Logo")]);
    studio.run("Scene.Duplicate", &[("name", "Again")]);
    assert_eq!((studio.shows(Hierarchy, "Scene"), outline(&studio)), ("Again".into(), vec!["Logo".into()]));
    assert_eq!(studio.shows(Project, "FirstScene"), "Main");
    assert_eq!(studio.refused("Scene.New", &[("name", "main")]), "Scenes/Main.scene has that name already");
    studio.run("Assets.Delete", &[("path", MAIN)]);
    assert_eq!((studio.shows(Project, "FirstScene"), studio.lines(Output, "Problems")), ("Again".into(), vec![]));
}

#[test]
fn project_settings_are_checked_and_a_new_title_keeps_the_save_data() {
    let mut studio = Studio::open("empty", &[("beatwright.toml", "format = 1\ntitle = \"Old\" # Ours\n")]);
    for (setting, value) in [("Title", "A/B*"), ("Window Size", "960 x 540"), ("First Scene", "main")] {
        studio.run("Project.Set", &[("setting", setting), ("value", value)]);
    }
    let expected =
        "format = 1\ntitle = \"A/B*\" # Ours\nid = \"Old\"\nwindow_size = [960, 540]\nfirst_scene = \"Main\"\n";
    assert_eq!(
        (studio.file("beatwright.toml"), studio.workspace().project.manifest().save_name()),
        (expected.into(), "game-Old".into())
    );
    for (setting, value, cause) in
        [("Window Size", "5x5", "160 to 8192"), ("Icon", MAIN, "is no picture"), ("First Scene", "X", "no scene")]
    {
        assert!(studio.refused("Project.Set", &[("setting", setting), ("value", value)]).contains(cause), "{setting}");
    }
}

#[test]
fn the_palette_finds_commands_files_and_entities_by_a_few_letters() {
    let studio = Studio::open("lanes", &[]);
    let first = |typed| studio.session.suggestions(typed).remove(0);
    assert_eq!(
        [first("cnl").title, first("proj set").title, first("groove.tu").title],
        ["Create Note Lanes", "Project settings", "Groove.tune"]
    );
    assert_eq!((first("play or").keys, first("pause heading").call.command), ("F5", "Hierarchy.Select".into()));
    assert_eq!(first("cha").title, "Chart");
    assert_eq!(studio.session.suggestions("qqqq"), []);
}

#[test]
fn a_project_that_cannot_be_saved_is_left_only_after_a_warning() {
    let mut studio = Studio::open("empty", &[]);
    studio.fill_disk(true);
    studio.run("Hierarchy.Create", &[]);
    assert!(studio.refused("File.Close", &[]).starts_with("Scenes/Main.scene: not saved: "));
    let Some(Request::Ask(mut question)) = studio.session.take_requests().pop() else { panic!("it asks") };
    studio.send(question.calls.remove(0));
    assert!(studio.session.workspace().is_none());
}

#[test]
fn edits_whose_save_failed_come_back_after_a_crash_and_overwrite_nothing() {
    let other = ("Scenes/Other.scene", "format = 1\n");
    let mut crashed = Studio::open("empty", &[other]);
    crashed.fill_disk(true);
    crashed.run("Hierarchy.OpenScene", &[("scene", "Other")]);
    crashed.run("Hierarchy.Create", &[("name", "Mine")]);
    let theirs = scene(&[("Theirs", "", "", "")]);
    for (file, expected) in [(other, ["Mine", ""]), ((other.0, &theirs), ["Theirs", "Mine"])] {
        let mut studio = Studio::open("empty", &[file]);
        studio.session.workspace_mut().unwrap().recall(crashed.workspace().memento());
        assert!(studio.file(other.0).contains(expected[0]) && outline(&studio) == [expected[0]]);
        studio.run("Edit.Undo", &[]);
        assert_eq!(outline(&studio).concat(), expected[1]);
    }
    let mut studio = Studio::open("empty", &[(other.0, "<<<<<<< HEAD")]);
    studio.session.workspace_mut().unwrap().recall(crashed.workspace().memento());
    assert!(studio.file(other.0) == "<<<<<<< HEAD" && studio.file("Scenes/Other recovered.scene").contains("Mine"));
}
