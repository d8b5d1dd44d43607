//! The MCP server, driven by the official client.

mod bounds;
mod building;
mod charting;
mod files;
#[cfg(target_os = "linux")]
mod live;
mod playing;
mod protocol;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use base64::Engine;
use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use beatwright_tests::agent::Agent;
use beatwright_tests::program::beatwright;
use beatwright_tests::simulation::{chart, files_of};
use image::RgbaImage;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

const CHART: &str = "Tables/Groove.table";
const TAPS: &str = "1@4.0, 2@4.5, 4@5.0-5.8";

/// A project in a home folder of its own.
struct Site {
    home: TempDir,
}

impl Site {
    /// From a template, with some files added or replaced.
    fn new(template: &str, changes: &[(&str, &str)]) -> Self {
        let (site, files) = (Self { home: TempDir::new().unwrap() }, files_of(template, changes));
        files.list().iter().for_each(|path| site.folder().write(path, &files.read(path).unwrap()).unwrap());
        site
    }

    /// The `lanes` template, with these notes in its chart.
    fn with_notes(rows: &[&str]) -> Self {
        Self::new("lanes", &[(CHART, &chart(rows))])
    }

    fn folder(&self) -> Folder {
        Folder::new(self.path(""))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("game").join(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.folder()
            .list()
            .into_iter()
            .filter_map(|path| Some((path.clone(), self.folder().read(&path).ok()?)))
            .collect()
    }

    fn server(&self) -> Command {
        let mut command = beatwright(self.home.path());
        command.args(["mcp", "game"]).current_dir(self.home.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn agent(&self) -> Agent {
        Agent::start(self.server())
    }
}

fn action(panel: &str, action: &str, arguments: Json) -> Json {
    json!({ "panel": panel, "action": action, "arguments": arguments })
}

fn screenshot(agent: &Agent, arguments: Json) -> RgbaImage {
    let result = agent.attempt("screenshot", arguments);
    let image = result.content.iter().find_map(|block| block.as_image()).unwrap_or_else(|| panic!("{result:?}"));
    image::load_from_memory(&base64::engine::general_purpose::STANDARD.decode(&image.data).unwrap()).unwrap().into()
}

#[track_caller]
fn assert_mentions(text: &str, words: &[&str]) {
    assert!(words.iter().all(|word| text.contains(word)), "{words:?} are not all in: {text}");
}
