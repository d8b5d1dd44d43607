//! File > Export.

use std::time::{Duration, Instant};

use beatwright_platform::disk::Folder;
use beatwright_platform::plugins::{Plugins, Search};
use tempfile::TempDir;

use super::*;

impl Window {
    fn wait_for(&mut self, text: &str) {
        let start = Instant::now();
        while self.harness.query_all_by_label_contains(text).next().is_none() {
            assert!(start.elapsed() < Duration::from_secs(60), "nothing says {text}");
            self.settle();
        }
    }
}

#[test]
fn the_dialog_shows_a_projects_errors_and_exports_it_once_they_are_fixed() {
    let (home, mut window) = (TempDir::new().unwrap(), Window::at_the_start_screen());
    let files = Folder::new(home.path().into());
    files.write("game/beatwright.toml", b"format = 1\ntitle = \"A/B\"\n").unwrap();
    files.write("beatwright", b"").unwrap();
    std::fs::copy("/bin/sh", home.path().join("beatwright-player")).unwrap();
    let (program, project) = (home.path().join("beatwright"), home.path().join("game"));
    let search = Search { program, user_folder: None, cache_folder: None, ..Search::usual(Vec::new()) };
    let plugins = Plugins::load(Search { project: Some(project.clone()), ..search });
    let (opened, context) = (plugins.open_project(Arc::new(InlineJobs)).unwrap(), window.harness.ctx.clone());
    let editor = window.harness.state_mut();
    editor.use_plugins(&context, plugins);
    editor.session.open(opened, SaveData::default()).unwrap();
    editor.folder = Some((project, None));

    window.run(Call::to("File.Export"));
    window.harness.get_by_role_and_label(Role::Switch, "As a zip").click();
    window.settle();
    window.click("Export");
    window.wait_for("the project has no scene");
    assert!(!home.path().join("AB-linux.zip").exists());

    files.write("game/Main.scene", b"format = 1\n").unwrap();
    window.click("Export");
    window.wait_for("Exported A/B to");
    assert!(home.path().join("AB-linux.zip").is_file());
    window.click("Done");
    assert!(!window.harness.state().exporting.is_open);
}
