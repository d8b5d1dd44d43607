//! Dependencies point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;

/// The crates of `app`, from the bottom up. Each may use only those before it.
const APP: [&str; 20] = [
    "table", "chart", "audio", "synth", "project", "formats", "net", "runtime", "session", "fonts", "render", "ui",
    "play", "web", "platform", "player", "export", "mcp", "editor", "cli",
];

fn list(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().unwrap().iter()
}

#[test]
fn dependencies_point_one_way() {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(["metadata", "--format-version=1", "--no-deps", "--offline"]).output().unwrap();
    let metadata: Json = serde_json::from_slice(&output.stdout).unwrap();
    let root = metadata["workspace_root"].as_str().unwrap();
    let folder = |path: &Path| path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
    let level = |folder: &str| {
        let name = folder.strip_prefix("app/")?;
        Some(APP.iter().position(|known| *known == name).unwrap_or_else(|| panic!("{folder} has no place in APP")))
    };
    let packages: BTreeMap<_, _> = list(&metadata["packages"])
        .map(|package| (folder(Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap()), package))
        .collect();
    for (user, package) in packages.iter().filter(|(folder, _)| *folder != "tests") {
        for dependency in list(&package["dependencies"]).filter(|dependency| dependency["kind"] != "dev") {
            let name = dependency["name"].as_str().unwrap();
            let is_allowed = match dependency["path"].as_str().map(|path| folder(Path::new(path))) {
                Some(used) if used.starts_with("plugins/") => ["app/cli", "app/web"].contains(&user.as_str()),
                Some(used) => used.starts_with("plugin-api") || level(&used).is_some() && level(&used) < level(user),
                None => {
                    let has_devices = ["egui", "eframe", "epaint", "winit", "cpal", "rfd"];
                    level(user) > level("app/session") || !has_devices.iter().any(|known| name.starts_with(known))
                }
            };
            assert!(is_allowed, "{user} may not depend on {name}");
        }
    }
    let has_binary = |package: &Json| list(&package["targets"]).any(|target| target["kind"][0] == "bin");
    let programs = packages.iter().filter(|(_, package)| has_binary(package)).map(|(folder, _)| folder.as_str());
    assert_eq!(programs.collect::<BTreeSet<_>>(), ["app/cli"].into());
}
