//! The controls, as edits of the recipe.

use beatwright_tests::studio::Studio;

use super::{PANEL, RECIPE, SONG, set, studio_with, tune_in};

#[test]
fn new_music_and_new_sounds_get_names_of_their_own_and_can_be_undone() {
    let mut studio = Studio::open("empty", &[]);
    let before = studio.files();
    studio.run("SoundMaker.NewEffect", &[]);
    studio.run("SoundMaker.NewEffect", &[("effect", "Power up")]);
    assert_eq!(studio.shows(PANEL, "Tune"), "Sounds/New Sound 2.tune");
    assert!(studio.lines(PANEL, "Settings").contains(&"effect = power-up".into()));
    assert!(!studio.is_enabled("SoundMaker.WriteChart"));
    studio.run("SoundMaker.NewMusic", &[("name", "夜の街"), ("style", "breakbeat")]);
    assert!(tune_in(&studio, "Music/夜の街.tune").is_composed());
    assert_eq!([studio.shows(PANEL, "State"), studio.shows(PANEL, "Summary")], ["Playing", "32 bars, 0:46"]);
    assert!(studio.refused("SoundMaker.NewMusic", &[("name", "../Out")]).contains('/'));
    assert!(studio.refused("SoundMaker.NewMusic", &[("style", "polka")]).contains("choose from synthwave"));
    (0..3).for_each(|_| studio.run("Edit.Undo", &[]));
    assert_eq!(studio.files(), before);
    assert_eq!([studio.shows(PANEL, "Tune"), studio.shows(PANEL, "State")], ["", "Stopped"]);
}

#[test]
fn each_control_is_one_step_that_keeps_the_comments() {
    let mut studio = studio_with(RECIPE);
    set(&mut studio, "Style", "Funk");
    for tempo in ["121", "130", "133"] {
        studio.run("SoundMaker.Set", &[("property", "tempo"), ("value", tempo), ("dragging", "true")]);
    }
    set(&mut studio, "tempo", "133,5");
    studio.run("SoundMaker.Set", &[("part", "Melody"), ("property", "instrument"), ("value", "flute")]);
    let edited = RECIPE.replace("\"house\"", "\"funk\"").replace("120", "133.5");
    assert_eq!(studio.file(SONG), format!("{edited}\n[parts]\nmelody = {{ instrument = \"flute\" }}\n"));
    assert_eq!(studio.lines(PANEL, "Parts")[0], "melody: flute");
    assert!(studio.refused("SoundMaker.Set", &[("property", "tempo"), ("value", "999")]).contains("60 to 200"));
    (0..3).for_each(|_| studio.run("SoundMaker.Undo", &[]));
    assert_eq!(studio.file(SONG), RECIPE);
    assert!(!studio.is_enabled("SoundMaker.Undo") && studio.is_enabled("SoundMaker.Redo"));
}

#[test]
fn each_new_seed_is_another_tune() {
    let mut studio = studio_with(RECIPE);
    let mut heard = vec![tune_in(&studio, SONG)];
    for _ in 0..3 {
        studio.run("SoundMaker.NewSeed", &[]);
        let tune = tune_in(&studio, SONG);
        assert!(heard.iter().all(|earlier| earlier.notes() != tune.notes()));
        heard.push(tune);
    }
}

#[test]
fn a_written_tune_has_the_controls_that_apply_to_it() {
    let mut studio = Studio::open("lanes", &[]);
    assert_eq!(studio.shows(PANEL, "Tune"), "", "nothing is rendered for a panel that nobody has looked at");
    studio.run("SoundMaker.Open", &[("path", "groove")]);
    assert_eq!(studio.lines(PANEL, "Settings"), ["tempo = 120", "loop = false", "volume = 0"]);
    assert_eq!(studio.lines(PANEL, "Sections")[1], "beat 4: verse");
    assert!(!studio.is_enabled("SoundMaker.NewSeed"));
    studio.run("SoundMaker.Select", &[("part", "hat")]);
    assert!(studio.lines(PANEL, "Settings").contains(&"pan = 0.35".into()));
    assert!(
        studio.refused("SoundMaker.Set", &[("property", "mood"), ("value", "sad")]).contains("tempo, loop, volume")
    );
}

#[test]
fn it_follows_another_programs_edits_and_leaves_a_broken_file_alone() {
    let mut studio = studio_with(RECIPE);
    studio.save_file(SONG, &format!("{RECIPE}mood = \"dark\"\n"));
    assert!(studio.lines(PANEL, "Settings").contains(&"mood = dark".into()));
    studio.save_file(SONG, &format!("{RECIPE}mood = \"dar"));
    assert!(studio.refused("SoundMaker.NewSeed", &[]).contains("Music/Mine.tune:6"));
    studio.remove_file(SONG);
    assert!(!studio.is_enabled("SoundMaker.Play"));
}

#[test]
fn a_renamed_tune_stays_open_and_keeps_its_chart() {
    let mut studio = Studio::open("lanes", &[(SONG, RECIPE)]);
    studio.run("SoundMaker.Open", &[("path", SONG)]);
    studio.run("SoundMaker.WriteChart", &[]);
    studio.run("Assets.Rename", &[("path", SONG), ("name", "Finale")]);
    assert_eq!([studio.shows(PANEL, "Tune"), studio.shows(PANEL, "Chart")], ["Music/Finale.tune", "Written"]);
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.shows(PANEL, "Tune"), SONG);
}
