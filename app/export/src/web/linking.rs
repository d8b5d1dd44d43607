//! A player with a project's own plugins in it, since a browser loads no libraries.
//!
//! Plugins meet the engine only at the C ABI. So each is built on its own, by whichever Rust is at hand, and joined to
//! the player's ready-made object code.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use beatwright_project::Problem;
use beatwright_runtime::catalog::{Form, Found};
use serde_json::Value as Json;

use super::MODULE;
use crate::game::Game;
use crate::{at, fault};

const TARGET: &str = "wasm32-unknown-unknown";
/// What every module imports from that has been built with wasm-bindgen, whose glue the page lacks.
const BINDGEN_IMPORTS: &str = "__wbindgen_placeholder__";
/// A module lists its imports within so many bytes. A note at its end names that import even where nothing uses it.
const IMPORTS_END: usize = 1 << 16;

/// The entry point of the plugin that a crate makes.
pub(super) fn entry_of(crate_name: &str) -> String {
    format!("beatwright_plugin_{crate_name}")
}

/// Whether a module imports or exports something of a name.
pub(super) fn mentions(module: &[u8], name: &str) -> bool {
    memchr::memmem::find(module, name.as_bytes()).is_some()
}

/// Gives the module, and the plugins' entry points in it.
pub(super) fn with_plugins(
    player: &Path,
    Game { plugins, bundled, .. }: &Game,
    progress: &dyn Fn(&str),
) -> Result<(Vec<u8>, Vec<String>), Problem> {
    if let Some(built) = plugins.iter().find(|plugin| plugin.form != Form::Crate) {
        return Err(fault(format!(
            "the plugin {} ({}) is a library, which a browser cannot load; for the web, put its Rust crate in the \
             project's Plugins folder",
            built.name, built.place
        )));
    }
    check_toolchain(&plugins[0])?;
    let mut libraries = Vec::new();
    for plugin in plugins {
        progress(&format!("Building {} for the web", plugin.name));
        libraries.push(build(plugin)?);
    }
    progress("Linking the player");
    let module = link(player, bundled, &libraries, plugins[0].place.as_ref())?;
    if mentions(&module[..module.len().min(IMPORTS_END)], BINDGEN_IMPORTS) {
        let names = Vec::from_iter(plugins.iter().map(|plugin| plugin.name.as_str())).join(" or ");
        return Err(fault(format!(
            "{names} uses wasm-bindgen, which the web player does not support; `cargo tree --target {TARGET} -i \
             wasm-bindgen` in its folder shows through what"
        )));
    }
    Ok((module, libraries.into_iter().map(|(entry, _)| entry).collect()))
}

/// What a tool prints when it is run in a crate's folder, where the crate may choose its toolchain.
fn run(command: &mut Command, folder: &Path) -> Result<String, String> {
    let output = command.current_dir(folder).stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(String::from_utf8_lossy(&output.stderr).trim_end().into()),
    }
}

fn check_toolchain(plugin: &Found) -> Result<(), Problem> {
    let mut rustc = Command::new("rustc");
    let advice = match run(rustc.args(["--print", "target-libdir", "--target", TARGET]), plugin.place.as_ref()) {
        Ok(library) if Path::new(library.trim()).is_dir() => return Ok(()),
        Ok(_) => "Rust's library for the web. Run",
        Err(_) => "Rust. Install it with rustup, and then run",
    };
    Err(fault(format!("building the plugin {} for the web needs {advice} `rustup target add {TARGET}`", plugin.name)))
}

/// Gives its entry point and its static library.
fn build(plugin: &Found) -> Result<(String, PathBuf), Problem> {
    let mut cargo = Command::new("cargo");
    cargo.args(["rustc", "--lib", "--release", "--quiet", "--target", TARGET, "--crate-type", "staticlib"]);
    // Optimised as a whole, it keeps its standard library and its SDK to itself, whatever versions the others have.
    cargo.args(["--config", "profile.release.lto=true", "--message-format", "json-render-diagnostics"]);
    let refusal = |cause: String| fault(format!("the plugin {} cannot be built for the web:\n{cause}", plugin.name));
    let printed = run(&mut cargo, plugin.place.as_ref()).map_err(refusal)?;
    let library = printed.lines().rev().find_map(|line| {
        let message: Json = serde_json::from_str(line).ok()?;
        Some((entry_of(message["target"]["name"].as_str()?), message["filenames"][0].as_str()?.into()))
    });
    library.ok_or_else(|| refusal("cargo named no library".into()))
}

/// rustc knows where its linker is, so it links an empty crate with the libraries.
fn link(player: &Path, bundled: &[String], libraries: &[(String, PathBuf)], folder: &Path) -> Result<Vec<u8>, Problem> {
    let scratch = tempfile::tempdir().map_err(at(&std::env::temp_dir()))?;
    let module = scratch.path().join(MODULE);
    let mut rustc = Command::new("rustc");
    rustc.args(["-", "--crate-type", "cdylib", "--target", TARGET, "-O", "-Cstrip=symbols", "-o"]).arg(&module);
    let kept = bundled.iter().map(|name| format!("--export={}", entry_of(name)));
    let own = libraries.iter().flat_map(|(entry, path)| [format!("--export={entry}"), path.display().to_string()]);
    let given = [format!("@{}", player.join("player.link").display()), player.join("player.a").display().to_string()];
    rustc.args(given.into_iter().chain(kept).chain(own).map(|argument| format!("-Clink-arg={argument}")));
    run(&mut rustc, folder)
        .map_err(|cause| fault(format!("the plugins cannot be linked into the player:\n{cause}")))?;
    std::fs::read(&module).map_err(at(&module))
}
