//! The registry as a whole.

use std::collections::BTreeSet;

use beatwright_session::panels::PanelKind;
use beatwright_session::{Call, Session};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::studio::Studio;

use super::{CHART, SCENE, short_song};

/// Each command without arguments, and with each of some bad values for all of them.
fn careless_calls() -> Vec<Call> {
    let session = Session::new(shared_plugins());
    let calls = session.commands.iter().flat_map(|command| {
        let values = ["nothing of the kind", "-1", "1e300"].into_iter().filter(|_| !command.parameters.is_empty());
        let filled = |value| command.parameters.iter().fold(Call::to(&command.id), |call, name| call.with(name, value));
        values.map(filled).chain([Call::to(&command.id)])
    });
    calls.collect()
}

#[test]
fn without_a_project_only_new_open_quit_and_the_users_own_plugins_run() {
    let mut session = Session::new(shared_plugins());
    let ran = careless_calls().into_iter().filter(|call| session.run(call.clone()).is_ok());
    let ran: BTreeSet<_> = ran.map(|call| call.command).collect();
    assert_eq!(
        Vec::from_iter(ran),
        ["File.New", "File.Open", "File.Quit", "Plugins.Install", "Plugins.Reload", "Plugins.ShowFolder"]
    );
    assert!(PanelKind::ALL.into_iter().all(|panel| session.inspect(panel).is_empty()));
}

#[test]
fn with_nothing_to_work_on_every_command_is_refused_or_can_be_undone() {
    let empty = || Studio::open("empty", &[]);
    let without_a_scene = || {
        let mut studio = empty();
        studio.remove_file("Scenes/Main.scene");
        studio
    };
    let unreadable = || Studio::open("empty", &[("Scenes/Main.scene", "[[["), (CHART, "[[[")]);
    let without_a_selection = || {
        let scene = "format = 1\n[entities.first]\n[entities.second]\n";
        let mut studio = Studio::open("empty", &[("Scenes/Main.scene", scene)]);
        studio.save_file("Scenes/Main.scene", &scene.replace("first", "other"));
        assert!(studio.workspace().selected().is_none());
        studio
    };
    let states: [&dyn Fn() -> Studio; 4] = [&empty, &without_a_scene, &unreadable, &without_a_selection];
    for call in careless_calls().into_iter().filter(|call| call.command != "Edit.Undo") {
        for mut studio in states.map(|open| open()) {
            let before = studio.files();
            let outcome = studio.session.run(call.clone());
            studio.wait(0.05);
            for panel in PanelKind::ALL {
                studio.session.inspect(panel);
            }
            if outcome.is_ok() && studio.files() != before {
                studio.run("Edit.Undo", &[]);
            }
            assert_eq!(studio.files(), before, "{call:?}: {outcome:?}");
        }
    }
}

#[test]
fn ids_and_menu_places_are_each_used_once() {
    let session = Session::new(shared_plugins());
    let mut seen = BTreeSet::new();
    for name in session.commands.iter().flat_map(|command| [&command.id, &command.menu]) {
        assert!(name.is_empty() || seen.insert(name), "{name} is used twice");
    }
}

#[test]
fn a_misspelt_command_or_argument_is_refused_with_what_there_is() {
    let mut studio = short_song();
    assert!(studio.refused("Tables.SetCel", &[]).contains("Tables.SetCell"));
    assert!(studio.refused("Hierarchy.Rename", &[("title", "A")]).contains("name"));
    assert_eq!(studio.session.refusal().unwrap().call.command, "Hierarchy.Rename");
    studio.run("Hierarchy.Rename", &[("name", "A")]);
    assert!(studio.session.refusal().is_none() && studio.file(SCENE).contains("name = \"A\"\n"));
}
