//! The Changes panel, on a real repository.

use std::sync::Arc;

use beatwright_project::{InlineJobs, Project, SaveData};
use beatwright_session::panels::PanelKind::{Changes, Chart};
use beatwright_session::panels::changes::NoteChange;
use beatwright_tests::simulation::RATE;
use beatwright_tests::studio::Studio;

use super::merges::table;
use super::repository::Repository;
use super::{CHART, SCENE, rows};

const NOTES: &str = "Beat,Lane,Hold / A 1:4,1 / A 2:5,2 / A 3:6,3";

pub fn open(repository: &Repository) -> Studio {
    let (mut studio, project) = (Studio::open("empty", &[]), Project::open(repository.files(), Arc::new(InlineJobs)));
    studio.session.open(project.unwrap(), SaveData::default()).unwrap();
    studio.wait(0.02);
    studio
}

/// The eighths of a second at which a sound starts while a side of the first conflict is tried.
fn eighths_heard(studio: &mut Studio, side: &str) -> Vec<usize> {
    studio.recording = Some(Vec::new());
    studio.run("Changes.Try", &[("conflict", "1"), ("side", side)]);
    studio.wait(3.9);
    let recording = studio.recording.take().unwrap();
    let eighths = recording.chunks(RATE as usize / 8).enumerate();
    eighths.filter(|(_, frames)| frames.iter().any(|frame| frame[0].abs() > 0.1)).map(|(eighth, _)| eighth).collect()
}

#[test]
fn changes_against_any_revision_are_listed_and_marked_as_they_are_made() {
    let repository = Repository::new(true, &[(CHART, &table(NOTES))]);
    repository.git(&["tag", "first"]);
    repository.commit(&[(CHART, &table("Beat,Lane,Hold / A 1:4,1 / A 2:5,2"))]);
    let mut studio = open(&repository);
    assert_eq!(studio.workspace().changes_in(CHART), None);
    studio.run("Changes.Compare", &[]);
    assert_eq!(studio.lines(Changes, "Files"), [""; 0]);
    studio.run("Tables.SetCell", &[("row", "A 2"), ("column", "Lane"), ("value", "4")]);
    assert_eq!(studio.lines(Changes, "Files"), [format!("{CHART}: 1 change")]);

    studio.run("Changes.Compare", &[("revision", "first")]);
    studio.run("Changes.Open", &[("file", CHART)]);
    assert_eq!(studio.lines(Changes, "Changes"), ["~ row \"A 2\": Lane 2 → 4", "- row \"A 3\": Beat = 6, Lane = 3"]);
    let marks =
        studio.workspace().note_marks().iter().map(|mark| (mark.placed.beat.floor(), mark.placed.lane, mark.change));
    assert_eq!(
        marks.collect::<Vec<_>>(),
        [(5, 4, NoteChange::Edited), (5, 2, NoteChange::Gone), (6, 3, NoteChange::Gone)]
    );
    studio.run("Changes.Reveal", &[("row", "2")]);
    assert_eq!(studio.shows(Chart, "Playhead"), "5");

    studio.run("Changes.Compare", &[("revision", "--output=stolen")]);
    assert_eq!(studio.shows(Changes, "Trouble"), "git knows no revision \"--output=stolen\"");
    assert!(studio.workspace().note_marks().is_empty());
}

#[test]
fn looking_at_a_repository_runs_none_of_the_programs_that_it_names() {
    let repository = Repository::new(false, &[(CHART, &table(NOTES)), (".gitattributes", "* filter=own diff=own")]);
    repository.merge(CHART, &table(&format!("{NOTES},1")), &table(&format!("{NOTES},2")));
    let trace = repository.folder().join("../ran");
    for setting in ["core.fsmonitor", "core.pager", "filter.own.smudge", "filter.own.clean", "diff.own.textconv"] {
        repository.git(&["config", setting, &format!("touch \"{}\"; true", trace.display())]);
    }
    let mut studio = open(&repository);
    studio.run("Changes.Compare", &[]);
    assert_eq!((studio.lines(Changes, "Conflicts").len(), trace.exists()), (1, false));
}

#[test]
fn the_editor_offers_to_register_the_drivers() {
    let repository = Repository::new(false, &[]);
    let mut studio = open(&repository);
    assert_eq!(studio.shows(Changes, "NeedsSetUp"), "true");
    studio.run("Changes.SetUpGit", &[]);
    assert!(repository.git(&["config", "merge.beatwright.driver"]).contains("table merge %O %A %B"));
    assert!(!studio.is_enabled("Changes.SetUpGit"));
}

#[test]
fn each_side_of_a_conflict_is_heard_and_chosen_with_gits_markers_or_ours() {
    for has_drivers in [false, true] {
        let silent = Repository::new(has_drivers, &[(CHART, &table(NOTES))]);
        silent.commit(&[(SCENE, &silent.read(SCENE).replace("song = \"Music/Groove.tune\"", "chart = \"Groove\""))]);
        std::fs::remove_dir_all(silent.folder().join("Music")).unwrap();
        let [ours, theirs] = ["A 1:4,1,1 / A 2:5.25,2 / A 3:6,3", "A 1:4,1 / A 2:5.5,2 / A 3:6,4"];
        let [ours, theirs] = [ours, theirs].map(|rows| table(&format!("Beat,Lane,Hold / {rows}")));
        assert_eq!(silent.merge(CHART, &ours, &theirs).status, 1);
        let (mut studio, conflicted) = (open(&silent), silent.read(CHART));
        assert_eq!(studio.lines(Changes, "Conflicts"), ["row \"A 2\": Beat is 5.25 in ours and 5.5 in theirs (open)"]);
        assert!(!studio.is_enabled("Changes.Save"));

        // Without a song, each beat clicks too. It starts on beat 1, and stops by itself on beat 9.
        for (side, disputed) in [("ours", 17), ("theirs", 18)] {
            assert_eq!(eighths_heard(&mut studio, side), [0, 4, 8, 12, 16, disputed, 20, 24, 28]);
            studio.wait(0.5);
            assert!(studio.workspace().chart().listening.is_none());
        }
        studio.refused("Chart.AddNote", &[("beat", "9"), ("lane", "1")]);
        studio.run("Changes.Choose", &[("conflict", "1"), ("side", "theirs")]);
        assert_eq!(silent.read(CHART), conflicted);
        studio.run("Changes.Save", &[]);
        assert_eq!(
            rows(&silent.read(CHART)),
            ["A 1: Beat=4 Lane=1 Hold=1", "A 2: Beat=5.5 Lane=2", "A 3: Beat=6 Lane=4"]
        );

        studio.run("Changes.Choose", &[("side", "both")]);
        assert_eq!(rows(&silent.read(CHART))[1..3], ["A 2: Beat=5.25 Lane=2", "A 4: Beat=5.5 Lane=2"]);
        studio.run("Changes.Choose", &[("side", "theirs")]);
        studio.run("Changes.Choose", &[("side", "ours")]);
        assert_eq!(rows(&silent.read(CHART))[1], "A 2: Beat=5.25 Lane=2");
        studio.run("Edit.Undo", &[]);
        assert_eq!(rows(&silent.read(CHART))[1], "A 2: Beat=5.5 Lane=2");
    }
}

#[test]
fn a_scenes_conflict_is_settled_too_and_a_choice_that_breaks_the_file_is_refused() {
    let repository = Repository::new(true, &[]);
    let named = |name: &str| repository.read(SCENE).replacen("name = \"Note Lanes\"", &format!("name = \"{name}\""), 1);
    let (ours, theirs) = (named("Highway"), named("Track"));
    assert_eq!(repository.merge(SCENE, &ours, &theirs).status, 1);
    let mut studio = open(&repository);
    assert!(studio.refused("Changes.Choose", &[("side", "both")]).contains("could not be read"));
    studio.run("Changes.Choose", &[("side", "theirs")]);
    assert!(studio.workspace().scene().unwrap().find("Track").is_some());
    studio.run("Changes.Save", &[]);
    assert_eq!(repository.read(SCENE), theirs);
}

#[test]
fn giving_up_the_merge_in_git_ends_the_conflict_and_forgets_the_choices() {
    let repository = Repository::new(true, &[(CHART, &table(NOTES))]);
    let ours = table(&format!("{NOTES},1"));
    repository.merge(CHART, &ours, &table(&format!("{NOTES},2")));
    let mut studio = open(&repository);
    studio.run("Changes.Choose", &[("side", "theirs")]);
    repository.git(&["merge", "--abort"]);
    studio.session.workspace_mut().unwrap().take_in(vec![CHART.into()]);
    studio.wait(0.02);
    assert_eq!(studio.lines(Changes, "Conflicted"), [""; 0]);
    assert_eq!(studio.workspace().project.document(CHART).unwrap().text(), ours);
}
