//! Nothing is written that was not edited, and no edit is lost.

use std::rc::Rc;

use beatwright_session::panels::PanelKind::{Inspector, Output, Tables};
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

use super::{CHART, SCENE, short_song};

#[test]
fn opening_playing_stopping_and_saving_write_no_file() {
    let mut studio = Studio::open("lanes", &[]);
    studio.run("Game.Autoplay", &[]);
    studio.run("Game.Play", &[]);
    studio.wait(4.0);
    assert!(super::score(&studio) > 0.0);
    for command in ["Game.Stop", "File.Save", "File.Close"] {
        studio.run(command, &[]);
    }
    assert_eq!(studio.writes(), 0);
}

#[test]
fn on_a_full_disk_the_edit_is_kept_and_the_project_stays_open_until_it_is_saved() {
    let mut studio = short_song();
    let before = studio.file(CHART);
    studio.fill_disk(true);
    studio.run("Tables.SetCell", &[("value", "1.5")]);
    assert_eq!((studio.file(CHART), studio.shows(Tables, "Cell")), (before, "1.5".into()));
    for cause in [studio.shows(Output, "Problems"), studio.refused("File.Save", &[]), studio.refused("File.Close", &[])]
    {
        assert!(cause.contains(CHART) && cause.contains("not saved"), "{cause}");
    }
    studio.fill_disk(false);
    studio.run("File.Close", &[]);
    assert!(studio.file(CHART).contains("Beat = 1.5,"));
}

#[test]
fn an_unsaved_edit_that_another_program_overtakes_comes_back_with_undo() {
    let mut studio = short_song();
    studio.fill_disk(true);
    studio.run("Tables.SetCell", &[("value", "1.5")]);
    studio.fill_disk(false);
    studio.save_file(CHART, &studio.file(CHART).replace("Lane = 1", "Lane = 4"));
    assert!(studio.shows(Output, "Log").contains("Undo brings your version back"));
    studio.run("Edit.Undo", &[]);
    assert!(studio.file(CHART).contains("Beat = 1.5, Lane = 1"));
}

#[test]
fn a_file_with_conflict_markers_is_left_alone_until_it_is_fixed() {
    for (path, command, argument) in [(CHART, "Tables.SetCell", "value"), (SCENE, "Hierarchy.Rename", "name")] {
        let mut studio = short_song();
        studio.run(command, &[(argument, "1")]);
        let good = studio.file(path);
        let conflicted = format!("<<<<<<< HEAD\n{good}=======\n{good}>>>>>>> other\n");
        studio.save_file(path, &conflicted);
        for cause in [studio.refused(command, &[(argument, "7")]), studio.refused("Edit.Undo", &[])] {
            assert!(cause.starts_with(&format!("{path}:1:")), "{cause}");
        }
        studio.run("File.Save", &[]);
        assert_eq!(studio.file(path), conflicted);
        studio.save_file(path, &good);
        studio.run(command, &[(argument, "7")]);
        assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
    }
}

#[test]
fn a_scene_that_is_edited_without_its_plugins_keeps_their_data() {
    let mut studio = Studio::with_plugins(Rc::default(), files_of("lanes", &[]));
    let before = studio.file(SCENE);
    assert!(studio.shows(Inspector, "Remarks").contains("needs the plugin \"rhythm\""));
    let song = [("component", "rhythm.note_lanes"), ("setting", "Song"), ("value", "Other.ogg")];
    assert!(studio.refused("Inspector.Set", &song).contains("rhythm"));
    studio.run("Inspector.Set", &[("setting", "Layer"), ("value", "3")]);
    studio.run("Hierarchy.Rename", &[("name", "Highway")]);
    assert_eq!(studio.file(SCENE), before.replace("name = \"Note Lanes\"\n", "name = \"Highway\"\nlayer = 3\n"));
}
