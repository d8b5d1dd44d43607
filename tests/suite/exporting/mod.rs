//! Exporting games for the desktop.

mod contents;
mod output;
mod platforms;
mod player;

use std::path::Path;

use beatwright_platform::disk::Folder;
use beatwright_project::Files;

use crate::engine::shell::{Outcome, Shell};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const DATA: &str = "out/game-data";
const NOTES: [&str; 2] = ["Beat = 2, Lane = 1", "Beat = 3, Lane = 2"];

/// The small project as `game`, with a release in `release` whose player is only a header, which is quick to copy.
fn project(manifest: &str, more_scene: &str) -> Shell {
    let shell = Shell::new(&NOTES, more_scene);
    shell.write("game/beatwright.toml", format!("format = 1\n{manifest}\n"));
    shell.write("release/VERSION", VERSION);
    shell.write("release/beatwright-player", platforms::linux_program());
    shell.write("release/licenses/THIRD-PARTY.txt", "the libraries' licences");
    shell
}

fn export_with(shell: &Shell, platform: &str, output: &str) -> Outcome {
    shell.run(&["export", "game", "--target", "native", "--trust", "--platform", platform, "-o", output])
}

#[track_caller]
fn export(shell: &Shell, output: &str) -> Outcome {
    let outcome = export_with(shell, "release", output);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    outcome
}

#[track_caller]
fn assert_refused(outcome: Outcome, cause: &str) {
    assert!(outcome.status == 1 && outcome.stdout.is_empty() && outcome.stderr.contains(cause), "{outcome:?}");
}

fn files_in(folder: &Path) -> Vec<String> {
    Folder::new(folder.into()).list()
}

fn text(shell: &Shell, path: &str) -> String {
    std::fs::read_to_string(shell.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}
