//! The boundary between the host and plugins: other languages, other compilers, older and faulty plugins.

mod check;
#[cfg(unix)]
mod claps;
mod compilers;
#[cfg(unix)]
mod frozen;
mod generator;
mod header;
mod layout;
mod older_tables;
mod panics;
mod promises;
mod surface;
mod upgrades;

use std::path::Path;
use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_runtime::Registry;

/// The engine with one plugin.
fn registry_with(plugin: Result<LoadedPlugin, String>) -> Rc<Registry> {
    let mut registry = Registry::default();
    registry.add(None, plugin);
    assert_eq!(registry.problems(), []);
    Rc::new(registry)
}

/// Runs `plugin check`, and gives its exit status, its report and its standard error.
fn plugin_check(library: &Path, options: &[&str], fixture: &str) -> (Option<i32>, String, String) {
    let home = tempfile::tempdir().unwrap();
    let mut command = beatwright_tests::program::beatwright(home.path());
    command.args(["plugin", "check"]).arg(library).args(options).env("FIXTURE", fixture);
    let output = command.current_dir(&home).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
