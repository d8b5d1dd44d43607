//! A project's own libraries run only on the user's word.

use beatwright_runtime::catalog::Change;
use beatwright_session::Request;
use beatwright_session::panels::PanelKind;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::{Studio, call};

use super::*;

/// How often the stub's code ran during a command, in any process, and what the command printed.
fn runs(shell: &Shell, arguments: &[&str]) -> (usize, String) {
    let mut program = beatwright(&shell.path("home"));
    program.env("STUB_LOG", shell.path("log"));
    shell.write("log", "");
    let outcome = shell.run_program(program, arguments);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    (std::fs::read_to_string(shell.path("log")).unwrap().lines().count(), outcome.stdout + &outcome.stderr)
}

#[test]
fn nothing_of_an_untrusted_library_runs_and_a_build_is_tried_only_once() {
    let shell = Shell::new(&[], "");
    shell.write(&own("drums"), stub("1.0.0"));
    for command in [&["check", "game"][..], &["plugin", "list", "game"], &["play", "game", "--headless", "--seconds=0"]]
    {
        let (count, said) = runs(&shell, command);
        assert!(count == 0 && said.contains("--trust") && said.contains("plugin trust"), "{command:?}: {said}");
    }
    assert_eq!(runs(&shell, &["check", "game", "--trust"]).0, 2, "in a child, then in the program");
    assert_eq!(runs(&shell, &["check", "game", "--trust"]).0, 1);
    assert_eq!(runs(&shell, &["check", "game"]).0, 0, "the flag is for one run");
    runs(&shell, &["plugin", "trust", "game"]);
    assert_eq!(runs(&shell, &["check", "game"]).0, 1);
    runs(&shell, &["plugin", "trust", "game", "--withdraw"]);
    assert_eq!(runs(&shell, &["check", "game"]).0, 0);
}

#[test]
fn trust_outlasts_a_rebuild_but_covers_no_other_plugin_and_no_other_folder() {
    let shell = Shell::new(&[], "");
    shell.write(&own("drums"), stub("1.0.0"));
    let (mut plugins, before) = (Plugins::load(search(&shell)), tree(&shell.path("game")));
    plugins.apply(&Change::Trust(vec![plugins.registry().found()[0].place.clone()])).unwrap();
    assert!(tree(&shell.path("game")) == before);
    shell.write(&own("drums"), stub("2.0.0"));
    shell.write(&own("pulled"), stub("crash"));
    let now = Plugins::load(search(&shell)).registry();
    assert_eq!((version(&now), statuses(&now)), (Some("2.0.0"), vec!["Running", "Not trusted"]));

    std::fs::rename(shell.path("game"), shell.path("moved")).unwrap();
    assert_eq!(statuses(&plugins.for_project(Some(&shell.path("moved"))).registry()), ["Not trusted"; 2]);
    shell.write(&own("drums"), stub("2.0.0"));
    let made = |folder| shell.path(folder).metadata().unwrap().created().ok();
    if made("game") != made("moved") {
        assert_eq!(statuses(&Plugins::load(search(&shell)).registry()), ["Not trusted"], "a clone at the same path");
    }
}

#[test]
fn the_flag_does_not_pass_to_the_next_project() {
    let shell = Shell::new(&[], "");
    shell.write(&format!("other/Plugins/{}", file_of("drums")), stub("1.0.0"));
    assert_eq!(statuses(&trusting(&shell).for_project(Some(&shell.path("other"))).registry()), ["Not trusted"]);
}

#[test]
fn a_broken_record_of_trust_is_named_and_left_alone() {
    let (shell, record) = (Shell::new(&[], ""), "home/data/beatwright/plugins.toml");
    shell.write(&own("drums"), stub("1.0.0"));
    shell.write(record, "off = []\nprojects = oops");
    let mut plugins = Plugins::load(search(&shell));
    assert!(problems(&plugins.registry()).contains("plugins.toml:2: ") && version(&plugins.registry()).is_none());
    assert!(plugins.apply(&Change::Distrust).is_err());
    assert_eq!(std::fs::read(shell.path(record)).unwrap(), b"off = []\nprojects = oops");
}

#[test]
fn commands_can_only_ask_for_trust_or_an_install() {
    let shell = Shell::new(&[], "");
    shell.write(&own("drums"), stub("1.0.0"));
    let mut studio = Studio::with_plugins(Plugins::load(search(&shell)).registry(), files_of("empty", &[]));
    assert!(studio.shows(PanelKind::Plugins, "Plugins").contains("Not trusted"));
    studio.session.take_requests();
    for (command, arguments) in [("Trust", &[][..]), ("Install", &[("path", "x")]), ("Link", &[("path", "x")])] {
        studio.session.run(call(&format!("Plugins.{command}"), arguments)).unwrap();
        assert!(matches!(&studio.session.take_requests()[..], [Request::Plugins(change)] if change.needs_consent()));
    }
    assert!(studio.refused("Plugins.Enable", &[("plugin", "drmus")]).contains("choose from drums"));
}
