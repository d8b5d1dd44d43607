//! The dialogs that let plugins in. The libraries here are refused by their headers, so none is ever run.

use std::path::{Path, PathBuf};

use beatwright_platform::disk::Folder;
use beatwright_platform::plugins::{Plugins, Search};
use beatwright_runtime::catalog::Status;
use eframe::egui::DroppedFile;
use tempfile::TempDir;

use super::*;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn with_a_strangers_project() -> (TempDir, Window) {
    let (home, mut window) = (TempDir::new().unwrap(), Window::at_the_start_screen());
    let files = Folder::new(home.path().into());
    for path in ["game/beatwright.toml", "game/Plugins/drums.dll", "broken.bwplugin"] {
        files.write(path, b"format = 1\n").unwrap();
    }
    let (user_folder, project) = (Some(home.path().join("user")), Some(home.path().join("game")));
    let plugins = Plugins::load(Search { user_folder, project, cache_folder: None, ..Search::usual(Vec::new()) });
    let (project, context) = (plugins.open_project(Arc::new(InlineJobs)).unwrap(), window.harness.ctx.clone());
    window.harness.state_mut().use_plugins(&context, plugins);
    window.harness.state_mut().session.open(project, SaveData::default()).unwrap();
    window.settle();
    (home, window)
}

#[test]
fn only_a_click_in_the_dialog_trusts_a_project() {
    let (home, mut window) = with_a_strangers_project();
    let is_trusted = || home.path().join("user/plugins.toml").exists();
    window.type_text("\n");
    window.run(Call::to("Plugins.Trust"));
    window.click("Cancel");
    assert!(window.harness.query_by_label("Trust and run them").is_none() && !is_trusted());
    assert_eq!(window.harness.state().session.registry().found()[0].status, Status::Untrusted);
    window.run(Call::to("View.Plugins"));
    window.click("Trust…");
    window.click("Trust and run them");
    assert!(is_trusted());
}

#[test]
fn a_dropped_bundle_is_taken_for_one_and_its_fault_is_shown() {
    let (home, mut window) = with_a_strangers_project();
    window.click("Cancel");
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(home.path().join("broken.bwplugin"))));
    window.settle();
    assert!(
        window.harness.query_all_by_label_contains("broken.bwplugin is not installed: it is no bundle").count() > 0
    );
}
