//! Work that is broken into: by a crash between two files, by a second editor, or by git.

use std::io;
use std::sync::{Arc, Mutex};

use beatwright_project::{Files, InlineJobs, MemoryFiles, SaveData};
use beatwright_session::panels::PanelKind::{Chart, Hierarchy, Output, Scene};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::{chart, files_of};
use beatwright_tests::studio::Studio;

use super::{CHART, SCENE, short_song, tap};

/// A journal that keeps the last note, as one does whose program is killed.
#[derive(Default)]
struct Lasting(Mutex<Vec<u8>>);

impl Files for Lasting {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.lock().unwrap().clone())
    }

    fn list(&self) -> Vec<String> {
        Vec::new()
    }

    fn write(&self, _: &str, bytes: &[u8]) -> io::Result<()> {
        *self.0.lock().unwrap() = bytes.into();
        Ok(())
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_rename_that_was_cut_short_is_finished_unless_it_had_not_begun_and_spares_later_work() {
    let (mut studio, journal) = (short_song(), Arc::new(Lasting::default()));
    studio.session.workspace_mut().unwrap().keep_journal_in(journal.clone());
    let before = studio.files();
    studio.run("Assets.Rename", &[("path", "Music/Groove.tune"), ("name", "Night")]);
    let after = studio.files();
    let reopened = |scene: &str| {
        let mut files = Vec::from_iter(before.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        files.push((SCENE, scene));
        let mut studio = Studio::with_plugins(shared_plugins(), Arc::new(MemoryFiles::with(&files)));
        studio.session.workspace_mut().unwrap().keep_journal_in(journal.clone());
        studio
    };
    assert!(reopened(&before[SCENE]).files() == before);
    let studio = reopened(&after[SCENE]);
    assert!(studio.files() == after && studio.shows(Output, "Log").contains("now finished in Music/Night.tune"));
    let edited = format!("# Later\n{}", after[SCENE]);
    assert_eq!(reopened(&edited).file(SCENE), edited);
}

#[test]
fn two_editors_keep_edits_of_different_files_and_the_slower_of_one_file_gets_its_edit_back() {
    let files = files_of("lanes", &[(CHART, &chart(&["Beat = 2, Lane = 1"]))]);
    let [mut first, mut second] = [(); 2].map(|()| Studio::with_plugins(shared_plugins(), files.clone()));
    first.run("Tables.SetCell", &[("value", "3")]);
    second.run("Hierarchy.Rename", &[("name", "Highway")]);
    second.run("Tables.SetCell", &[("value", "5")]);
    assert!(first.file(CHART).contains("Beat = 3,") && first.file(SCENE).contains("Highway"));
    second.save_file(CHART, &first.file(CHART));
    assert!(second.shows(Output, "Log").contains("Undo brings your version back"));
    second.run("Edit.Undo", &[]);
    assert!(first.file(CHART).contains("Beat = 5,"));
}

#[test]
fn a_take_whose_chart_is_removed_is_kept_beside_its_place() {
    let mut studio = short_song();
    studio.save_file("Tables/Other.table", &chart(&["Beat = 1, Lane = 1"]));
    studio.run("Chart.Record", &[]);
    tap(&mut studio, "K", 2.5);
    studio.wait(3.0);
    studio.remove_file(CHART);
    let kept = studio.file("Tables/Groove recovered.table");
    assert!(kept.contains("Beat = 1, Lane = 4") && kept.contains("Beat = 6, Lane = 3"), "{kept}");
    assert!(studio.shows(Output, "Log").contains("Groove recovered") && studio.shows(Chart, "State") != "Recording");
    assert_eq!(studio.file("Tables/Other.table"), chart(&["Beat = 1, Lane = 1"]));
    assert!(!studio.files().contains_key(CHART));
}

#[test]
fn a_take_goes_into_the_chart_as_another_branch_has_it() {
    let mut studio = short_song();
    studio.run("Chart.Record", &[]);
    tap(&mut studio, "K", 2.5);
    studio.wait(3.0);
    studio.save_file(CHART, &chart(&["Beat = 9, Lane = 2"]));
    studio.run("Chart.Stop", &[]);
    let text = studio.file(CHART);
    assert!(text.contains("Beat = 1, Lane = 4") && text.contains("Beat = 9") && !text.contains("Beat = 6"), "{text}");
}

#[test]
fn a_drag_ends_without_an_edit_when_its_scene_is_changed_or_removed() {
    let scene =
        |name| format!("format = 1\n[entities.a]\nname = \"{name}\"\n[entities.a.components.\"basics.sprite\"]\n");
    for is_removed in [false, true] {
        let mut studio = Studio::open("empty", &[("Scenes/Main.scene", &scene("A")), ("Scenes/Z.scene", &scene("B"))]);
        studio.run("Scene.Grab", &[("at", "0, 0")]);
        studio.run("Scene.Drag", &[("to", "2, 2")]);
        assert_eq!(studio.shows(Scene, "IsDragging"), "true");
        match is_removed {
            true => studio.remove_file("Scenes/Main.scene"),
            false => studio.save_file("Scenes/Main.scene", &scene("B")),
        }
        _ = studio.session.run(beatwright_session::Call::to("Scene.Release"));
        assert_eq!((studio.writes(), studio.lines(Hierarchy, "Rows")), (0, vec!["B".into()]));
    }
}

#[test]
fn games_that_save_at_the_same_moment_lose_none_of_each_others_keys() {
    let home = tempfile::tempdir().unwrap();
    let files: Arc<dyn Files> = Arc::new(beatwright_platform::disk::Folder::new(home.path().into()));
    let open = || SaveData::open(files.clone(), Arc::new(InlineJobs), "saves");
    let mut waiting = open();
    std::thread::scope(|scope| {
        for (game, mut data) in [("A", open()), ("B", open())] {
            scope.spawn(move || (0..25).for_each(|key| data.set(&format!("{game}{key}"), 1.into())));
        }
    });
    waiting.catch_up();
    let kept = ["A", "B"].map(|game| (0..25).filter(|key| waiting.get(&format!("{game}{key}")) == 1.into()).count());
    assert_eq!(kept, [25, 25]);
}
