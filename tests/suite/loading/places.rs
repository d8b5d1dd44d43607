//! Where plugins come from, and which of two runs.

use std::sync::Arc;
use std::time::SystemTime;

use beatwright_project::{FileKind, InlineJobs, SaveData};
use beatwright_runtime::catalog::Change;
use beatwright_session::Session;
use beatwright_tests::simulation::chart;
use beatwright_tests::studio::call;

use super::*;

#[test]
fn the_nearest_of_two_with_one_id_runs_and_the_next_takes_over_when_it_is_switched_off() {
    let shell = Shell::new(&[], "");
    shell.write(&format!("{USERS}/{}", file_of("drums")), stub("1.0.0"));
    shell.write(&own("drums (copy)"), stub("2.0.0"));
    let mut plugins = trusting(&shell);
    let registry = plugins.registry();
    assert_eq!((version(&registry), statuses(&registry)), (Some("2.0.0"), vec!["Running", "Replaced"]));
    assert_eq!(problems(&registry), "");
    plugins.apply(&Change::Enable(registry.found()[0].place.clone(), false)).unwrap();
    assert_eq!(version(&plugins.take_news().unwrap().registry), Some("1.0.0"));
    assert_eq!(statuses(&trusting(&shell).registry()), ["Switched off", "Running"]);
    assert_eq!(statuses(&plugins.for_project(None).registry()), ["Running"]);
}

#[test]
fn two_with_one_id_in_one_folder_are_reported() {
    let shell = Shell::new(&[], "");
    ["a", "b"].iter().for_each(|name| shell.write(&own(name), stub("1.0.0")));
    assert!(problems(&trusting(&shell).registry()).contains("already has the id \"drums\""));
}

#[test]
fn a_crates_newest_build_runs_and_only_its_assets_are_in_the_project() {
    let shell = Shell::new(&[], "");
    write_crate(&shell, "game/Plugins/my-drums");
    assert!(problems(&trusting(&shell).registry()).contains("not built yet"));
    for (profile, built) in [("debug", "1.0.0"), ("release", "2.0.0")] {
        shell.write(&format!("game/Plugins/my-drums/target/{profile}/{}", file_of("drums")), stub(built));
    }
    for path in ["assets/Skins/red.svg", "src/Broken.scene", "target/debug/Left.table"] {
        shell.write(&format!("game/Plugins/my-drums/{path}"), path);
    }
    for (profile, newest) in [("release", "1.0.0"), ("debug", "2.0.0")] {
        let older = shell.path(&format!("game/Plugins/my-drums/target/{profile}/{}", file_of("drums")));
        let age = Duration::from_secs(if profile == "debug" { 200 } else { 100 });
        std::fs::File::options().append(true).open(older).unwrap().set_modified(SystemTime::now() - age).unwrap();
        assert_eq!(version(&trusting(&shell).registry()), Some(newest));
    }
    let project = trusting(&shell).open_project(Arc::new(InlineJobs)).unwrap();
    let listed = Vec::from_iter(project.paths(|_| true).filter(|path| path.starts_with("Plugins")));
    assert_eq!(listed, ["Plugins/drums/assets/Skins/red.svg"]);
    assert_eq!(project.read(listed[0]).unwrap(), b"assets/Skins/red.svg");
    assert_eq!((project.paths(FileKind::is_scene).count(), project.problems()), (1, vec![]));
}

#[test]
fn no_edit_of_the_project_can_put_a_file_among_its_plugins() {
    let shell = Shell::new(&[], "");
    shell.write("game/Harmless.png", stub("1.0.0"));
    let mut project = trusting(&shell).open_project(Arc::new(InlineJobs)).unwrap();
    let before = tree(&shell.path("game"));
    for folder in ["Plugins", "plugins", "./Plugins", "Scenes/../Plugins"] {
        let path = format!("{folder}/{}", file_of("drums"));
        assert!(project.create_media(&path, b"code").is_err() && project.rename("Harmless.png", &path).is_err());
    }
    assert!(tree(&shell.path("game")) == before);
}

#[test]
fn a_link_and_the_plugin_option_leave_nothing_in_the_project() {
    let shell = Shell::new(&[], "");
    write_crate(&shell, "work");
    shell.write(&format!("work/target/debug/{}", file_of("drums")), stub("1.0.0"));
    let before = tree(&shell.path("game"));
    let is_listed =
        |options: &[&str]| shell.run(&[&["plugin", "list"], options].concat()).stdout.contains("drums 1.0.0");
    assert!(is_listed(&["--plugin", "work"]) && !is_listed(&["game"]));
    assert_eq!(shell.run(&["plugin", "link", "work", "--project", "game"]).status, 0);
    assert!(is_listed(&["game"]) && !is_listed(&[]));
    assert!(tree(&shell.path("game")) == before);
    assert_eq!(shell.run(&["plugin", "unlink", "work", "--project", "game"]).status, 0);
    assert!(!is_listed(&["game"]));
    let missing = shell.run(&["check", "game", "--plugin", "nowhere"]);
    assert!(missing.status == 1 && missing.stderr.contains("nowhere does not exist"), "{missing:?}");
}

#[test]
fn a_plugins_asset_cannot_be_edited_and_its_change_is_no_step_to_undo() {
    let (shell, asset) = (Shell::new(&[], ""), "Plugins/drums/assets/Song.table");
    shell.write(&format!("game/Plugins/drums/{}", file_of("drums")), stub("1.0.0"));
    shell.write(&format!("game/{asset}"), chart(&[]));
    let plugins = trusting(&shell);
    let mut session = Session::new(plugins.registry());
    session.open(plugins.open_project(Arc::new(InlineJobs)).unwrap(), SaveData::default()).unwrap();
    let refusal = session.run(call("Assets.Rename", &[("path", asset), ("name", "Other")])).unwrap_err();
    assert!(refusal.contains("belongs to the plugins"), "{refusal}");
    shell.write(&format!("game/{asset}"), chart(&["Beat = 1"]));
    session.use_plugins(plugins.registry(), vec![asset.into()]);
    let workspace = session.workspace().unwrap();
    assert!(workspace.project.document(asset).unwrap().text().contains("Beat = 1") && workspace.undo_label().is_none());
    assert_eq!(workspace.project.find(FileKind::Table, "Song"), Ok("Tables/Song.table"));
}
