//! Crates that are built outside the workspace, as a plugin's author would.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::program::built;

/// Where all such crates are built, so that the SDK and what it uses are built once.
pub fn target_folder() -> PathBuf {
    std::env::var_os("BEATWRIGHT_OUTSIDE_TARGET").map_or_else(|| built("").with_file_name("outside"), PathBuf::from)
}

/// Cargo in a crate's folder.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target_folder());
    cargo
}

/// Runs a command that must succeed, and returns what it printed on standard output.
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    let [printed, complaints] = [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
    assert!(output.status.success(), "{command:?} failed:\n{printed}{complaints}");
    printed
}

/// Builds the crate in `folder`, and returns the path of its library, which is called `name`.
pub fn build(folder: &Path, name: &str) -> PathBuf {
    succeed(cargo(folder).arg("build"));
    target_folder().join("debug").join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}
