//! `plugin check` passes the bundled plugins, and gives the right reason for each fault.

/// Here only for the linters and the formatter; the tests load it as a library.
#[path = "../../fixtures/faulty.rs"]
#[expect(dead_code)]
mod faulty;

use std::path::PathBuf;
use std::sync::LazyLock;

use beatwright_tests::outside::target_folder;
use beatwright_tests::program::library;

use super::{assert_has, plugin_check};

pub static FAULTY: LazyLock<PathBuf> =
    LazyLock::new(|| beatwright_tests::fixtures::build("faulty", &target_folder(), &[]));

/// The lines under a failed check.
#[track_caller]
fn failure(report: &str, title: &str) -> String {
    let (_, rest) =
        report.split_once(&format!("FAIL  {title}\n")).unwrap_or_else(|| panic!("{title} did not fail:\n{report}"));
    Vec::from_iter(rest.lines().take_while(|line| line.starts_with(' '))).join("\n")
}

#[test]
fn the_bundled_plugins_pass() {
    for (plugin, seconds, passed) in [
        ("actions", "2", "ok    Template \"Genres/Action/Create Fighter\""),
        ("adaptive_audio", "2", "ok    Template \"Audio/Create Adaptive Music\""),
        ("basics", "2", "ok    Template \"Genres/Shooter/Create Shooter\""),
        ("beat_grid", "2", "ok    Template \"Genres/Beat Grid/Create Beat Grid\""),
        ("level_events", "1", "ok    Level Events, alone"),
        ("network", "1", "ok    Template \"Network/Create Network Menu\""),
        ("rhythm", "3", "ok    Note Lanes, alone"),
        ("scripting", "1", "ok    Declarations"),
    ] {
        let (status, report, complaints) = plugin_check(&library(plugin), &["--seconds", seconds], "");
        assert_has(&report, &[passed, " 0 failed"]);
        assert_eq!((status, complaints.as_str()), (Some(0), ""));
    }
}

#[test]
fn each_broken_rule_is_named_with_its_component_its_step_and_its_field() {
    let project = tempfile::tempdir().unwrap();
    let scene = |component| format!("format = 1\n[entities.It.components.\"{component}\"]\n");
    for (path, text) in [
        ("beatwright.toml", "format = 1\n".into()),
        ("Sound.scene", scene("faulty.honest")),
        ("Adrift.scene", scene("faulty.drifter")),
        ("Other.scene", scene("core.beat_clock")),
    ] {
        std::fs::write(project.path().join(path), text).unwrap();
    }
    let (status, report, complaints) =
        plugin_check(&FAULTY, &["--seconds", "1", "--project", project.path().to_str().unwrap()], "");
    let unsaved = "some state is not saved";
    let expected: [(&str, &[&str]); 15] = [
        ("Hoarder, alone", &["random presses (seed 1)", unsaved, "Hoarder: its state tally[1][0] is "]),
        ("Drifter, alone", &[unsaved, "in step 1 (", "Drifter: in item 1 of its drawing, transform.origin.x is 0.0"]),
        ("Repeater, alone", &[unsaved, "in step 2 (", "Repeater: its message is \"Hello\" with \"1\""]),
        ("Global, alone", &["depends on a static", "in step 1 (", "Global: its output Steps is"]),
        ("Painter, alone", &["draw must change nothing", "Painter: its state frames is 2, and in the first run 1"]),
        ("Schemer, alone", &["plan must change nothing", "Schemer: its state plans"]),
        ("Fidget, alone", &["prepare must change nothing", "Fidget: its output Prepared"]),
        (
            "Divider, with settings at their limits",
            &["Parts = \"0\"", "panicked at fixtures/faulty.rs:", "divide by zero"],
        ),
        ("Boundless, alone", &["its saved state could not be loaded: best: invalid type: null"]),
        ("Forgetful, with settings at their limits", &["could not be brought to version 1: there is no speed"]),
        ("Doomed, alone", &["in step 20 (", "Doomed: it broke down", "twenty is too many"]),
        ("Template \"Unreadable\"", &["line 2: "]),
        ("Template \"Stale\"", &["_version"]),
        ("Adrift.scene", &[unsaved, "Drifter on \"It\""]),
        ("Template \"Hiding\"", &[unsaved, "Drifter on \"Boat\""]),
    ];
    for (title, reasons) in expected {
        assert_has(&failure(&report, title), reasons);
    }
    assert_has(&report, &["ok    Honest, alone", "ok    Divider, alone", "ok    Sound.scene", "passed, 15 failed."]);
    assert!(!report.contains("Other.scene"));
    assert_eq!((status, complaints.as_str()), (Some(1), ""));
}

#[test]
fn faulty_declarations_are_listed_together() {
    let (status, report, _) = plugin_check(&FAULTY, &[], "declarations");
    let faults = [
        "the component key \"honest\" is used twice",
        "input action Hit: ",
        "Muddled: the setting key \"lanes\" is used twice",
        "Muddled: the setting name \"Lanes\" is used twice",
        "Muddled: setting Lanes: its default does not fit: it goes from 1 to 10, so it cannot be 20",
        "\"Nothing\", is an input action that no plugin adds",
    ];
    assert_has(&failure(&report, "Declarations"), &faults);
    assert_eq!(status, Some(1));
}

#[test]
fn a_crash_or_a_hang_is_reported_with_the_step_that_it_was_in() {
    for (fixture, patience, reason) in
        [("crash", "60", "ended the process"), ("exit", "60", "ended the process"), ("hang", "5", "hangs")]
    {
        let (status, report, _) = plugin_check(&FAULTY, &["--seconds", "1", "--patience", patience], fixture);
        assert_has(&failure(&report, "Doomed, alone, with autoplay, in step 20"), &[reason]);
        assert!(report.contains("ok    Honest, alone") && status == Some(1), "{report}");
    }
}

#[test]
fn a_file_that_is_no_plugin_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(library("basics").file_name().unwrap());
    let (status, _, complaints) = plugin_check(&path, &[], "");
    assert!(complaints.contains("beatwright_basics") && status == Some(1), "{complaints}");
    std::fs::write(&path, "no library").unwrap();
    let (status, report, _) = plugin_check(&path, &[], "");
    assert!(report.starts_with("FAIL  Loading ") && status == Some(1), "{report}");
}
