//! Libraries that change on the disk while they run.

use std::io::Write;

use beatwright_plugin::Value;
use beatwright_runtime::catalog::Change;
use beatwright_session::panels::PanelKind;
use beatwright_tests::program::library;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

use super::*;

fn watching(shell: &Shell) -> Plugins {
    let mut plugins = trusting(shell);
    plugins.watch(|| {}).unwrap();
    plugins
}

#[test]
fn a_crate_is_followed_from_before_it_exists_and_through_a_clean() {
    let (shell, built) = (Shell::new(&[], ""), format!("game/Plugins/drums/target/debug/{}", file_of("drums")));
    let mut plugins = watching(&shell);
    write_crate(&shell, "game/Plugins/drums");
    wait_until(&mut plugins, |news| statuses(&news.registry) == ["Not built"]);
    shell.write(&built, stub("1.0.0"));
    wait_until(&mut plugins, |news| version(&news.registry) == Some("1.0.0"));
    std::fs::remove_dir_all(shell.path("game/Plugins/drums/target")).unwrap();
    let cleaned = wait_until(&mut plugins, |news| problems(&news.registry).contains("is gone"));
    assert_eq!(version(&cleaned.registry), Some("1.0.0"));
    shell.write(&built, stub("2.0.0"));
    let rebuilt = wait_until(&mut plugins, |news| version(&news.registry) == Some("2.0.0"));
    assert_eq!(rebuilt.registry.changes_since(&cleaned.registry), ["Reloaded the plugin Drums 2.0.0."]);
    for picture in ["first", "the second"] {
        shell.write("game/Plugins/drums/assets/skin.svg", picture);
        let news = wait_until(&mut plugins, |news| news.assets.contains(&"Plugins/drums/assets/skin.svg".into()));
        assert!(news.registry.has_same_code(&rebuilt.registry));
    }
}

#[test]
fn a_library_that_is_written_in_place_is_loaded_once_whole_and_a_deleted_one_runs_until_a_reload() {
    let (shell, new) = (Shell::new(&[], ""), stub("2.0.0"));
    shell.write(&own("drums"), stub("1.0.0"));
    let mut plugins = watching(&shell);
    let mut file = std::fs::File::create(shell.path(&own("drums"))).unwrap();
    for part in new.chunks(new.len() / 4) {
        file.write_all(part).unwrap();
        std::thread::sleep(Duration::from_millis(10));
        plugins.take_news();
        assert!(version(&plugins.registry()).is_some());
    }
    drop(file);
    if version(&plugins.registry()) != Some("2.0.0") {
        wait_until(&mut plugins, |news| version(&news.registry) == Some("2.0.0"));
    }
    std::fs::remove_file(shell.path(&own("drums"))).unwrap();
    let gone = wait_until(&mut plugins, |news| problems(&news.registry).contains("is gone"));
    assert_eq!(version(&gone.registry), Some("2.0.0"));
    plugins.apply(&Change::Reload).unwrap();
    wait_until(&mut plugins, |news| news.registry.found().is_empty());
}

/// Autoplays the `lanes` template with an edit to undo, and gives the sound and the outputs.
fn played(
    plugins: &mut Plugins,
    mut after_second: impl FnMut(usize, &mut Plugins, &mut Studio),
) -> (Vec<[f32; 2]>, Vec<Value>) {
    let mut studio = Studio::with_plugins(plugins.registry(), files_of("lanes", &[]));
    studio.run("Hierarchy.Create", &[("name", "Kept")]);
    studio.recording = Some(Vec::new());
    studio.run("Game.Autoplay", &[]);
    studio.run("Game.Play", &[]);
    studio.wait(3.0);
    for second in 0..5 {
        after_second(second, plugins, &mut studio);
        let before = studio.output("Note Lanes", "Beats").number().unwrap();
        studio.wait(1.0);
        assert!(studio.output("Note Lanes", "Beats").number().unwrap() > before + 1.5, "the Beat Clock goes on");
    }
    assert_eq!(studio.workspace().undo_label(), Some("Create Kept"));
    assert_eq!(studio.shows(PanelKind::Hierarchy, "Selected"), "Kept");
    let outputs = ["Score", "Best Combo"].map(|name| studio.output("Note Lanes", name));
    (studio.recording.take().unwrap(), outputs.into())
}

#[test]
fn bad_builds_and_then_a_good_one_during_play_change_neither_the_score_nor_a_sample() {
    let (shell, good) = (Shell::new(&[], ""), std::fs::read(library("rhythm")).unwrap());
    shell.write(&own("rhythm"), &good);
    let mut plugins = Plugins::load(Search { trusts_project: true, given: vec![library("basics")], ..search(&shell) });
    plugins.watch(|| {}).unwrap();
    let unbroken = played(&mut plugins, |_, _, _| {});
    assert!(unbroken.1[0].number() > Some(0.0));
    let bad = [(good[..good.len() / 3].to_vec(), "cut short"), (stub("future"), "API 99"), (stub("crash"), "crashed")];
    let rebuilt = played(&mut plugins, |second, plugins, studio| {
        let before = plugins.registry();
        shell.write(&own("rhythm"), bad.get(second).map_or(&good, |(bytes, _)| bytes));
        let news = wait_until(plugins, |_| true);
        assert_eq!(news.registry.has_same_code(&before), second < bad.len());
        studio.session.use_plugins(news.registry, news.assets);
        let said = Vec::from_iter(studio.workspace().problems().iter().map(ToString::to_string));
        match bad.get(second) {
            Some((_, reason)) => {
                let mentions = [&file_of("rhythm"), *reason, "keeps running"];
                assert!(said.len() == 1 && mentions.iter().all(|words| said[0].contains(words)), "{said:?}");
            }
            None => assert_eq!(said, [""; 0]),
        }
    });
    assert_eq!(rebuilt.1, unbroken.1);
    assert!(rebuilt.0 == unbroken.0);
}
