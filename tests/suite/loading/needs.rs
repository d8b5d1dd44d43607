//! The plugins that a project records.

use std::rc::Rc;

use beatwright_session::panels::PanelKind;
use beatwright_tests::program::library;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

use super::*;

const MANIFEST: &str = "beatwright.toml";
const PLAIN: &str = "\u{feff}format = 1 # ours\r\n";

/// With `basics` as a stranger's plugin, since here nothing comes with the program.
fn with_basics() -> Rc<Registry> {
    Plugins::load(Search { given: vec![library("basics")], ..search(&Shell::new(&[], "")) }).registry()
}

fn studio(manifest: &str) -> Studio {
    let files = files_of("lanes", &[(MANIFEST, manifest)]);
    Studio::with_plugins(with_basics(), files)
}

#[test]
fn a_plugin_is_recorded_with_its_first_component_and_dropped_with_its_last() {
    let files = beatwright_project::MemoryFiles::with(&[(MANIFEST, PLAIN), ("Main.scene", "format = 1\n")]);
    let mut studio = Studio::with_plugins(with_basics(), files.into());
    let recorded = format!("{PLAIN}\r\n[plugins]\r\nbasics = \"{}\"\r\n", env!("CARGO_PKG_VERSION"));
    studio.run("Hierarchy.CreateText", &[]);
    assert_eq!(studio.file(MANIFEST), recorded);
    studio.run("Edit.Undo", &[]);
    assert_eq!((studio.file(MANIFEST), studio.workspace().undo_label()), (PLAIN.into(), None));
    for (command, expected) in [("CreateText", &*recorded), ("CreateShape", &recorded), ("Delete", &recorded)] {
        studio.run(&format!("Hierarchy.{command}"), &[]);
        assert_eq!(studio.file(MANIFEST), expected);
    }
    studio.run("Hierarchy.Select", &[("entity", "Text")]);
    studio.run("Hierarchy.Delete", &[]);
    assert_eq!(studio.file(MANIFEST), PLAIN);
}

#[test]
fn a_version_rises_only_when_a_component_is_added_and_never_falls() {
    for (before, after) in [("0.0.1", env!("CARGO_PKG_VERSION")), ("99", "99")] {
        let manifest = |version| format!("format = 1\n[plugins]\nbasics = \"{version}\" # why\n");
        let mut studio = studio(&manifest(before));
        studio.run("Hierarchy.Create", &[]);
        assert_eq!(studio.file(MANIFEST), manifest(before));
        studio.run("Hierarchy.CreateText", &[]);
        assert_eq!(studio.file(MANIFEST), manifest(after));
        assert_eq!(studio.shows(PanelKind::Plugins, "Problems").contains("99 or newer"), before == "99");
    }
}

#[test]
fn every_command_names_one_that_is_missing_or_too_old() {
    let shell = Shell::new(&[], "");
    shell.write("game/beatwright.toml", "format = 1\n[plugins]\ndrums = \"1.10\"\nbells = \"\"\n");
    shell.write(&format!("{USERS}/{}", file_of("drums")), stub("1.0.0"));
    for command in [&["check", "game"][..], &["plugin", "list", "game"], &["play", "game", "--headless", "--seconds=0"]]
    {
        let outcome = shell.run(command);
        let said = outcome.stdout + &outcome.stderr;
        assert!(
            said.contains(
                "beatwright.toml:3: the project needs the plugin \"drums\" 1.10 or newer, but it is only 1.0.0"
            ),
            "{said}"
        );
        assert!(
            said.contains("beatwright.toml:4: the project needs the plugin \"bells\", which is not installed"),
            "{said}"
        );
        assert_eq!(outcome.status, i32::from(command[0] != "play"));
    }
}

#[test]
fn two_branches_that_each_record_a_plugin_merge() {
    let shell = Shell::new(&[], "");
    for (side, more) in
        [("base", ""), ("ours", "\n[plugins]\ndrums = \"1.0.0\"\n"), ("theirs", "\n[plugins]\nbells = \"2.0.0\"\n")]
    {
        shell.write(side, format!("format = 1\n{more}"));
    }
    let merged = shell.run(&["table", "merge", "base", "ours", "theirs", "--name=beatwright.toml"]);
    let text = std::fs::read_to_string(shell.path("ours")).unwrap();
    assert!(merged.status == 0 && text.contains("drums = \"1.0.0\"") && text.contains("bells = \"2.0.0\""), "{text}");
    assert_eq!(text.matches("[plugins]").count(), 1);
}
