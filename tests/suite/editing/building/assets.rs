//! The project's files.

use beatwright_session::Request;
use beatwright_session::panels::PanelKind::{Assets, Output, Project};

use super::*;

fn rename(studio: &mut Studio, path: &str, name: &str) {
    studio.run("Assets.Rename", &[("path", path), ("name", name)]);
}

fn problems(studio: &Studio) -> Vec<String> {
    let files = studio.files();
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let files = std::sync::Arc::new(beatwright_project::MemoryFiles::with(&files));
    let mut project =
        beatwright_project::Project::open(files, std::sync::Arc::new(beatwright_project::InlineJobs)).unwrap();
    beatwright_runtime::check(&mut project, studio.session.registry()).iter().map(ToString::to_string).collect()
}

#[test]
fn a_song_takes_its_chart_and_tempo_map_along_as_one_step() {
    let tempo = "format = 1\ncolumns = [{ name = \"Tempo\", type = \"number\" }]\nrows = [{ Tempo = 125 }]\n";
    for renamed in ["Music/Groove.tune", "Tables/Groove.table"] {
        let mut studio = Studio::open("lanes", &[("Music/Groove.tempo", tempo)]);
        let before = studio.files();
        rename(&mut studio, renamed, "夜 cafe\u{301}");
        let paths = [
            "Music/夜 cafe\u{301}.tempo",
            "Music/夜 cafe\u{301}.tune",
            "Scenes/Play.scene",
            "Tables/夜 cafe\u{301}.table",
        ];
        assert_eq!(Vec::from_iter(studio.files().into_keys().filter(|path| path.contains('/'))), paths);
        assert_eq!((studio.lines(Output, "Problems"), studio.workspace().chart().path.as_str()), (vec![], paths[3]));
        assert_eq!((undo_all(&mut studio), studio.files()), (1, before));
    }
}

#[test]
fn scenes_prefabs_tables_and_the_manifest_follow_every_kind_of_move() {
    let table = |columns: &str, cells: &str| {
        format!("format = 1\ncolumns = [{columns}]\nrows = [\n  {{ _name = \"A\", {cells} }},\n]\n")
    };
    let tuning = table(
        "{ name = \"Size\", type = \"number\" }, { name = \"Art\", type = \"asset\" }",
        "Size = 2, Art = \"Images/Dot.svg\"",
    );
    let echo = table("{ name = \"Twice\", type = \"number\" }", "Twice = \"=Tuning!A.Size * 2\"");
    let main = scene(&[
        ("go", "", "basics.button", "action = \"Load Scene\"; scene = \"Next\"; label = \"Next\""),
        ("dot", "prefab = \"Prefabs/Dot.prefab\"; rotation = \"=Tuning!A.Size\"", "", ""),
    ]);
    let mut studio = Studio::open(
        "empty",
        &[
            (MAIN, &main),
            ("Scenes/Next.scene", "format = 1\n"),
            ("Prefabs/Dot.prefab", &scene(&[("dot", "", "basics.sprite", "image = \"Images/Dot.svg\"")])),
            ("Images/Dot.svg", SVG),
            ("Tables/Tuning.table", &tuning),
            ("Tables/Echo.table", &echo),
        ],
    );
    studio.run("Project.Set", &[("setting", "Icon"), ("value", "Images/Dot.svg")]);
    assert_eq!(studio.workspace().users_of("Images"), ["Prefabs/Dot.prefab", "Tables/Tuning.table", "beatwright.toml"]);
    let before = studio.files();
    rename(&mut studio, "Images", "Art");
    studio.run("Assets.Move", &[("path", "Art/Dot.svg"), ("folder", "Art/Small")]);
    rename(&mut studio, "Prefabs/Dot.prefab", "Spot.prefab");
    rename(&mut studio, "Tables/Tuning.table", "Game Feel");
    rename(&mut studio, "Scenes/Next.scene", "Alpha");
    studio.run("Scene.Rename", &[("name", "Title")]);
    assert_eq!(problems(&studio), [""; 0]);
    assert_eq!([studio.shows(Hierarchy, "Scene"), studio.shows(Project, "FirstScene")], ["Title", "Title"]);
    assert_eq!([studio.shows(Project, "Icon"), studio.texts().pop().unwrap()], ["Art/Small/Dot.svg"; 2]);
    assert!(studio.file("Scenes/Title.scene").contains("scene = \"Alpha\"\nlabel = \"Next\"\n"));
    assert!(studio.file("Tables/Game Feel.table").contains("Art/Small/Dot.svg"));
    (0..6).for_each(|_| studio.run("Edit.Undo", &[]));
    assert_eq!((studio.files(), studio.shows(Hierarchy, "Scene")), (before, "Main".into()));
}

#[test]
fn no_name_leaves_its_folder_or_takes_another_files_place() {
    let mut studio = Studio::open(
        "lanes",
        &[("Other/Taken.table", "format = 1\ncolumns = []\nrows = []\n"), ("Music/Busy.tune", "")],
    );
    for (name, cause) in [
        ("../Up", "character /"),
        ("A*", "character *"),
        (".hide", "hidden"),
        ("nul", "reserved"),
        (" ", "needs a name"),
        ("busy", "there is Music/Busy.tune"),
        ("Taken", "there is Other/Taken.table"),
    ] {
        let refusal = studio.refused("Assets.Rename", &[("path", "Music/Groove.tune"), ("name", name)]);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(studio.refused("Assets.Move", &[("path", "Music"), ("folder", "Music/In")]).contains("into itself"));
    assert!(studio.refused("Assets.Move", &[("path", "Music"), ("folder", "..")]).contains("cannot be named"));
    assert!(studio.refused("Assets.Delete", &[("path", "beatwright.toml")]).contains("Project Settings"));
    rename(&mut studio, "Scenes/Play.scene", "PLAY");
    assert!(studio.files().contains_key("Scenes/PLAY.scene"));
}

#[test]
fn a_rename_is_refused_whole_while_a_file_that_names_it_has_a_conflict() {
    let mut studio = Studio::open("lanes", &[]);
    studio.save_file("Scenes/Play.scene", &format!("<<<<<<< HEAD\n{}", studio.file("Scenes/Play.scene")));
    assert!(
        studio
            .refused("Assets.Rename", &[("path", "Music/Groove.tune"), ("name", "New")])
            .starts_with("Scenes/Play.scene:1:")
    );
}

#[test]
fn deleting_asks_first_and_is_undone_for_any_kind_of_file() {
    let mut studio =
        Studio::open("empty", &[("Art/Dot.svg", SVG), ("Art/Broken.scene", "[[["), ("Art/notes.txt", "Kept")]);
    studio.run("Hierarchy.Place", &[("path", "Art/Dot.svg"), ("at", "1, 2"), ("component", "Sprite")]);
    let before = studio.files();
    studio.run("Assets.Select", &[("path", "Art")]);
    studio.run("Assets.Delete", &[]);
    let Some(Request::Ask(mut question)) = studio.session.take_requests().pop() else { panic!("it asks") };
    assert!(question.text.starts_with("It holds 3 files. It is used by Scenes/Main.scene."), "{}", question.text);
    studio.send(question.calls.remove(0));
    assert_eq!(studio.lines(Assets, "Entries"), ["Scenes"]);
    assert!(studio.shows(Output, "Problems").contains("Art/Dot.svg is not in the project"));
    studio.run("Edit.Undo", &[]);
    assert_eq!((studio.files(), studio.texts()), (before, vec!["Art/Dot.svg".into()]));
}

#[test]
fn a_sound_is_found_summed_up_and_heard() {
    let mut studio = Studio::open("lanes", &[]);
    studio.run("Assets.Search", &[("text", "groo MUSIC")]);
    assert_eq!(studio.lines(Assets, "Entries"), ["Music/Groove.tune"]);
    studio.run("Assets.Select", &[("path", "Music/Groove.tune")]);
    assert!(studio.shows(Assets, "Summary").contains("120 BPM, Tables/Groove.table, "));
    let loudest = |studio: &mut Studio| {
        studio.wait(0.2);
        studio.recording = Some(Vec::new());
        studio.wait(0.3);
        studio.recording.take().unwrap().iter().fold(0.0, |peak: f32, frame| peak.max(frame[0].abs()))
    };
    studio.run("Assets.Play", &[("from", "0.5")]);
    assert!(loudest(&mut studio) > 0.05);
    studio.run("Assets.Select", &[("path", "Tables/Groove.table")]);
    assert_eq!((loudest(&mut studio), studio.shows(Assets, "IsPlaying")), (0.0, "false".into()));
}

#[test]
fn create_note_lanes_gives_a_playable_game_as_one_step_and_overwrites_nothing() {
    let own = "format = 1\ncolumns = [{ name = \"Mine\", type = \"text\" }]\nrows = []\n";
    for (files, song) in [(&[][..], "Music/Groove.tune"), (&[("Data/groove.table", own)], "Music/Groove 2.tune")] {
        let mut studio = Studio::open("empty", files);
        let before = studio.files();
        studio.run("Hierarchy.CreateNoteLanes", &[]);
        assert!(studio.file(MAIN).contains(song) && files.iter().all(|(path, text)| studio.file(path) == *text));
        studio.run("Game.Autoplay", &[]);
        studio.run("Game.Play", &[]);
        studio.wait(5.0);
        assert!(studio.output("Note Lanes", "Score").number() > Some(0.0));
        assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
        assert_eq!((undo_all(&mut studio), studio.files()), (1, before));
    }
}
