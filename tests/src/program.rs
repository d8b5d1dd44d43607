//! The built program, its plugins' libraries, and the projects that it comes with.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use beatwright_runtime::Registry;

/// A file that building the whole workspace leaves beside the program.
pub fn built(name: &str) -> PathBuf {
    let this = std::env::current_exe().expect("a test knows its own path");
    let path = this.ancestors().nth(2).expect("tests are built into a profile's deps folder").join(name);
    assert!(path.exists(), "{} is not built; run ./dev test, which builds the whole workspace first", path.display());
    path
}

/// The library of one of the workspace's plugins.
pub fn library(plugin: &str) -> PathBuf {
    built(&format!("{}beatwright_{plugin}{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX))
}

/// The `beatwright` program, with `home` in place of the user's own folders.
pub fn beatwright(home: &Path) -> Command {
    let mut command = Command::new(built(&format!("beatwright{}", std::env::consts::EXE_SUFFIX)));
    command.env("HOME", home).env("XDG_DATA_HOME", home.join("data")).env("XDG_CONFIG_HOME", home.join("config"));
    command
}

/// The workspace's plugins, loaded from their libraries.
pub fn plugins() -> Registry {
    let mut registry = Registry::default();
    for path in ["actions", "adaptive_audio", "basics", "beat_grid", "level_events", "network", "rhythm", "scripting"]
        .map(library)
    {
        registry.add(Some(path.display().to_string()), beatwright_platform::libraries::load(&path));
    }
    assert_eq!(registry.problems(), []);
    registry
}

/// [`plugins`], to hand to a game.
pub fn shared_plugins() -> Rc<Registry> {
    Rc::new(plugins())
}

/// Every template's name, in order.
pub fn template_names() -> Vec<String> {
    let folders = template("").read_dir().expect("the templates are there").flatten();
    let mut names = Vec::from_iter(folders.filter_map(|folder| folder.file_name().into_string().ok()));
    names.sort();
    names
}

/// The folder of a template.
pub fn template(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../projects").join(name)
}
