//! What goes into a game, and what stays out.

use beatwright_tests::program::template;

use super::*;
use crate::engine::stage::{CHART, SCENE, SONG, entity};

#[test]
fn what_is_private_or_unused_stays_out() {
    let shell = project("title = \"Mine\" # see notes.txt", "# after Music/Demo.wav");
    let media = ["Art/cover.psd", "Drafts/Song 2.wav", "Music/Demo.wav", "capture.png"];
    let unused = [&media[..], &["license-key.txt", "notes.txt", "run.replay", "saves/save.toml"]].concat();
    let hidden = [".git/config", ".env", "Plugins/drums/src/lib.rs"];
    [&unused[..], &hidden].concat().iter().for_each(|path| shell.write(&format!("game/{path}"), "secret"));
    shell.write("game/CREDITS.md", "The song is ours.");
    let outcome = export(&shell, "out");
    assert!(outcome.stderr.contains(&format!("Left out: {}\n", unused.join(", "))), "{outcome:?}");
    assert_eq!(files_in(&shell.path(DATA)), ["CREDITS.md", SONG, SCENE, CHART, "beatwright.toml"]);
    assert_eq!(shell.path(DATA).read_dir().unwrap().count(), 5);
    let notices = text(&shell, "out/Licenses.txt");
    assert!(["MIT License", "OPEN FONT LICENSE", "the libraries' licences"].iter().all(|part| notices.contains(part)));
}

#[test]
fn files_whose_paths_a_script_puts_together_go_in() {
    let shell = project("", "");
    let script =
        "fn a(n) { [\"Voices/\" + n, `Steps/grass${n}.wav`, n + \"/boom\" + n, `Text/${n}.txt`, \"Map.json\"] }";
    shell.write("game/Scripts/Paths.rhai", script);
    let wanted = ["Map.json", "Other/Boom 2.wav", "Steps/grass7.wav", "Text/de.txt", "Voices/Yeah.wav"];
    let unwanted = ["Steps/snow.wav", "Text/draft.odt"];
    [&wanted[..], &unwanted].concat().iter().for_each(|path| shell.write(&format!("game/{path}"), ""));
    assert!(export(&shell, "out").stderr.contains(&format!("Left out: {}\n", unwanted.join(", "))));
    assert!(wanted.iter().all(|path| shell.path(DATA).join(path).exists()));
}

#[test]
fn the_project_can_add_and_leave_out_but_not_misspell() {
    let shell = project("[export]\nadd = [\"Manual.pdf\"]\nleave_out = ['.\\Drafts\\']", "");
    shell.write("game/Manual.pdf", "");
    shell.write("game/Drafts/Broken.scene", "not a scene");
    export(&shell, "out");
    assert_eq!(files_in(&shell.path(DATA)), ["Manual.pdf", SONG, SCENE, CHART, "beatwright.toml"]);
    for (rule, cause) in [
        ("leave_out = [\"Draft\"]", "beatwright.toml:3: [export] names \"Draft\""),
        ("leaveout = [\"Drafts\"]", "beatwright.toml:3: [export] has add and leave_out"),
        ("leave_out = [\"Drafts\", \"Music\"]", "Music/Song.wav is left out of the export"),
    ] {
        shell.write("game/beatwright.toml", format!("format = 1\n[export]\n{rule}\n"));
        assert_refused(export_with(&shell, "release", "new"), cause);
    }
}

#[test]
fn a_project_with_errors_is_refused_before_anything_is_written() {
    for (manifest, scene, cause) in [
        ("", "lanes = \"many\"".into(), "Scenes/Play.scene:7"),
        ("", entity("drum", "drums.drum", ""), "drums"),
        ("icon = \"Gone.png\"", String::new(), "the icon Gone.png"),
    ] {
        let shell = project(manifest, &scene);
        assert_refused(export_with(&shell, "release", "out"), cause);
        assert!(!shell.path("out").exists());
    }
}

#[test]
fn any_title_names_a_program_inside_the_folder() {
    let long = "夜".repeat(100);
    let names = [("../A/B: *?", "AB"), ("cafe\\u0301", "caf\u{e9}"), ("CON", "_CON"), ("...", "Game"), ("", "game")];
    for (title, name) in names.into_iter().chain([("Game-Data", "Game-Data Game"), (&long, &long[..3 * 58])]) {
        let shell = project(&format!("title = \"{title}\""), "");
        export(&shell, "out");
        assert_eq!(std::fs::read(shell.path("out").join(name)).unwrap(), platforms::linux_program(), "{title}");
    }
}

#[test]
fn no_template_loses_a_file() {
    let shell = project("", "");
    for folder in template("").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let outcome = shell.run(&["export", folder.to_str().unwrap(), "--platform", "release", "-o", "out"]);
        assert_eq!(outcome.status, 0, "{outcome:?}");
        assert_eq!(files_in(&shell.path(DATA)), files_in(&folder), "{outcome:?}");
    }
}
