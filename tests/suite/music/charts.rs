//! Write Chart, and what `check` makes of its charts.

use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use beatwright_session::panels::PanelKind;
use beatwright_synth::{Allowed, Tune, with_setting};
use beatwright_tests::program::beatwright;
use beatwright_tests::simulation::{chart, files_of};
use beatwright_tests::studio::Studio;

use super::{CHART, PANEL, RECIPE, SONG, set, tune_in};

fn lanes_with(files: &[(&str, &str)]) -> Studio {
    let mut studio = Studio::open("lanes", &[&[(SONG, RECIPE)], files].concat());
    studio.run("SoundMaker.Open", &[("path", SONG)]);
    studio
}

/// What `check` says of the lanes template with more files.
pub fn checked(files: &[(String, String)]) -> String {
    let home = tempfile::tempdir().unwrap();
    let files = files_of("lanes", &Vec::from_iter(files.iter().map(|(path, text)| (&**path, &**text))));
    let folder = Folder::new(home.path().join("game"));
    files.list().iter().for_each(|path| folder.write(path, &files.read(path).unwrap()).unwrap());
    let output = beatwright(home.path()).arg("check").arg(home.path().join("game")).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_written_chart_opens_follows_its_tune_and_can_be_undone() {
    let mut studio = lanes_with(&[]);
    let before = studio.files();
    studio.run("SoundMaker.WriteChart", &[]);
    assert_eq!(studio.shows(PANEL, "Chart"), "Written");
    assert_eq!(studio.workspace().chart().path, CHART);
    assert!(studio.lines(PanelKind::Chart, "NoteLines").len() > 5);
    set(&mut studio, "volume", "-3");
    assert_eq!(studio.shows(PANEL, "Chart"), "Written");
    set(&mut studio, "seed", "9");
    assert_eq!(studio.shows(PANEL, "Chart"), "Outdated");
    studio.run("SoundMaker.WriteChart", &[]);
    assert_eq!(studio.file(CHART), tune_in(&studio, SONG).chart().unwrap());
    assert_eq!(studio.workspace().problems(), []);
    (0..4).for_each(|_| studio.run("Edit.Undo", &[]));
    assert_eq!(studio.files(), before);
}

#[test]
fn a_chart_that_someone_has_edited_is_replaced_only_when_they_say_so() {
    let mut studio = lanes_with(&[(CHART, &chart(&[]))]);
    studio.run("SoundMaker.WriteChart", &[]);
    studio.run("Chart.AddNote", &[("beat", "1"), ("lane", "1")]);
    let edited = studio.file(CHART);
    assert!(
        studio
            .refused("SoundMaker.WriteChart", &[])
            .contains("Tables/Mine.table has notes that the Chart Writer did not")
    );
    studio.run("SoundMaker.WriteChart", &[("replace", "true")]);
    assert_eq!(studio.shows(PANEL, "Chart"), "Written");
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.file(CHART), edited);
}

#[test]
fn another_table_a_broken_one_and_another_tempo_are_never_written_over() {
    let table = "format = 1\ncolumns = [{ name = \"Price\", type = \"number\" }]\nrows = []\n";
    let tempo = "format = 1\ncolumns = [{ name = \"Beat\", type = \"number\" }, { name = \"Tempo\", type = \"number\" }]\n\
                 rows = [{ _name = \"Start\", Beat = 0, Tempo = 90 }]\n";
    for (file, cause) in [
        ((CHART, table), "is no chart"),
        ((CHART, "<<<<<<< ours"), "Tables/Mine.table:1"),
        (("Music/Mine.tempo", tempo), "Music/Mine.tempo would put the notes off"),
    ] {
        let refusal = lanes_with(&[file]).refused("SoundMaker.WriteChart", &[("replace", "true")]);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn charts_of_random_recipes_pass_check_without_a_warning() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut files = Vec::new();
    for number in 0..16 {
        let mut recipe = RECIPE.to_owned();
        for (setting, _) in Tune::parse(RECIPE).unwrap().settings() {
            let value = match setting.allowed {
                _ if setting.key == "bars" => random.i64(4..=16).into(),
                Allowed::Choice(names) => (*random.choice(names).unwrap()).into(),
                Allowed::Number { min, max, .. } => random.i64(min as i64..=max as i64).into(),
                Allowed::Switch => random.bool().into(),
            };
            recipe = with_setting(&recipe, None, setting.key, &value).unwrap();
        }
        files.push((format!("Tables/Song {number}.table"), Tune::parse(&recipe).unwrap().chart().unwrap()));
        files.push((format!("Music/Song {number}.tune"), recipe));
    }
    assert_eq!(checked(&files), checked(&[]));
    // These charts are looked at: a note too many in one of them is found.
    files[0].1 = files[0].1.replace("# Easy, bar 1\n", "{ _name = \"Late\", Beat = 999, Lane = 1 },\n");
    assert!(checked(&files[..2]).contains("past the song's end"));
}
