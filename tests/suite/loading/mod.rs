//! Finding, trusting, reloading and installing plugins.

mod bundles;
mod needs;
mod places;
mod rebuilds;
pub mod refusals;
mod swaps;
mod trust;

use std::collections::{BTreeMap, HashMap};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use beatwright_platform::plugins::{News, Plugins, Search};
use beatwright_runtime::Registry;
use beatwright_runtime::catalog::Status;
use beatwright_tests::outside::succeed;
use beatwright_tests::program::beatwright;

use crate::engine::shell::Shell;

const USERS: &str = "home/data/beatwright/plugins";

/// The bytes of a library, built from `stub/library.rs`, that is the plugin `drums` in some version or else misbehaves.
pub fn stub(version_or_fault: &str) -> Vec<u8> {
    static BUILT: LazyLock<Mutex<HashMap<String, Vec<u8>>>> = LazyLock::new(Mutex::default);
    let build = || {
        let (folder, source) = (tempfile::tempdir().unwrap(), "suite/loading/stub/library.rs");
        let (library, mut rustc) =
            (folder.path().join(file_of("drums")), Command::new(Path::new(env!("CARGO")).with_file_name("rustc")));
        rustc.args(["--edition=2024", "--crate-type=cdylib", "-Cstrip=debuginfo", source, "-o"]).arg(&library);
        succeed(rustc.current_dir(env!("CARGO_MANIFEST_DIR")).env("STUB", version_or_fault));
        std::fs::read(library).unwrap()
    };
    BUILT.lock().unwrap().entry(version_or_fault.into()).or_insert_with(build).clone()
}

fn file_of(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

/// Where a loose library of the project's own goes.
fn own(name: &str) -> String {
    format!("game/Plugins/{}", file_of(name))
}

fn write_crate(shell: &Shell, folder: &str) {
    let manifest = "[package]\nname = \"drums\"\nlicense = \"MIT\"\n[lib]\ncrate-type = [\"cdylib\"]\n";
    shell.write(&format!("{folder}/Cargo.toml"), manifest);
}

/// The shell's project and home, without the bundled plugins.
fn search(shell: &Shell) -> Search {
    Search {
        program: beatwright(&shell.path("home")).get_program().into(),
        user_folder: Some(shell.path("home/data/beatwright")),
        cache_folder: Some(shell.path("cache")),
        project: Some(shell.path("game")),
        patience: Duration::from_secs(60),
        ..Search::usual(Vec::new())
    }
}

fn trusting(shell: &Shell) -> Plugins {
    Plugins::load(Search { trusts_project: true, ..search(shell) })
}

/// The version of `drums` that runs.
fn version(registry: &Registry) -> Option<&str> {
    registry.serving("drums").map(|plugin| plugin.info.version.as_str())
}

fn statuses(registry: &Registry) -> Vec<&'static str> {
    registry.found().iter().map(|found| Status::describe(found.status)).collect()
}

fn problems(registry: &Registry) -> String {
    registry.problems().iter().map(|problem| format!("{problem}\n")).collect()
}

/// Gathers news until the plugins are as wanted.
#[track_caller]
fn wait_until(plugins: &mut Plugins, is_wanted: impl Fn(&News) -> bool) -> News {
    let (start, mut assets) = (Instant::now(), Vec::new());
    loop {
        if let Some(news) = plugins.take_news() {
            assets.extend(news.assets);
            let news = News { assets: assets.clone(), ..news };
            if is_wanted(&news) {
                return news;
            }
        }
        assert!(start.elapsed() < Duration::from_secs(60), "still {:#?}", plugins.registry().found());
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Every file and folder below one, hidden ones too, with what it holds.
fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let inside = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let with_contents = |path: std::path::PathBuf| {
        [(path.display().to_string(), std::fs::read(&path).unwrap_or_default())].into_iter().chain(tree(&path))
    };
    inside.flat_map(with_contents).collect()
}
