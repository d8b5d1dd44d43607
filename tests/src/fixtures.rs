//! Plugins of one source file, built against the SDK as the workspace has just built it. That takes a second or two.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::outside::succeed;
use crate::program::built;

/// The compiler that built the tests, with the SDK as `beatwright_plugin`.
pub fn rustc_with_sdk() -> Command {
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition", "2024", "--extern"]);
    rustc.arg(format!("beatwright_plugin={}", built("libbeatwright_plugin.rlib").display()));
    rustc.arg("-L").arg(format!("dependency={}", built("deps").display()));
    rustc
}

/// Builds `tests/fixtures/NAME.rs` into `folder`, and gives its library.
pub fn build(name: &str, folder: &Path, options: &[&str]) -> PathBuf {
    let mut rustc = rustc_with_sdk();
    rustc.current_dir(env!("CARGO_MANIFEST_DIR")).env("CARGO_CRATE_NAME", name).arg(format!("fixtures/{name}.rs"));
    succeed(rustc.args(["--crate-type", "cdylib", "--out-dir"]).arg(folder).args(options));
    folder.join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}
