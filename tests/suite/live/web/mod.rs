//! Exported games in headless Chromium, with its real Web Audio, keys and fingers.

mod page;
mod performer;
mod playing;
mod plugins;
mod templates;

use std::path::PathBuf;
use std::process::Command;

use beatwright_export::Preview;
use beatwright_tests::browser::publish;
use beatwright_tests::outside::succeed;
use beatwright_tests::program::beatwright;
use tempfile::TempDir;

/// A folder with a project in `game`, which is exported to `site`.
struct Workshop(TempDir);

impl Workshop {
    fn new(template: &str) -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        succeed(&mut workshop.beatwright(&["new", "game", "--template", template]));
        workshop
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    fn beatwright(&self, arguments: &[&str]) -> Command {
        let mut command = beatwright(&self.path("home"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    fn publish(&self) -> Preview {
        publish(&self.path("game"), &self.path("site"), &self.path("home"))
    }

    /// Makes a scene of its own the project's first.
    fn start_in(&self, scene: &str) {
        self.write("game/Scenes/Trial.scene", format!("format = 1\n{scene}\n"));
        self.write("game/beatwright.toml", "format = 1\ntitle = 'Trial'\nfirst_scene = 'Trial'\n");
    }
}
