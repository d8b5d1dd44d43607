//! Plugins that are Rust crates. Only their `Cargo.toml` is read: running cargo would run their code.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

pub(super) const MANIFEST: &str = "Cargo.toml";

pub(super) struct Crate {
    /// Its library's.
    pub name: String,
    pub version: String,
    pub license: String,
    /// Everywhere that cargo may put its library.
    pub libraries: Vec<PathBuf>,
}

impl Crate {
    pub fn read(folder: &Path) -> Result<Self, String> {
        let bytes = super::read_description(folder, MANIFEST)?;
        let manifest: Table = super::read_toml(MANIFEST, bytes)?;
        let get = |table: &str, key: &str| manifest.get(table)?.get(key);
        let text = |table, key| get(table, key).and_then(Value::as_str);
        let kinds = get("lib", "crate-type").or(get("lib", "crate_type")).and_then(Value::as_array);
        let name = text("lib", "name").or(text("package", "name"));
        let name = name.filter(|_| kinds.is_some_and(|kinds| kinds.contains(&"cdylib".into())));
        let name = name.ok_or("its Cargo.toml needs a package with crate-type = [\"cdylib\"] under [lib]")?;
        let file = libloading::library_filename(name.replace('-', "_"));
        // A member of a workspace is built in the workspace's folder.
        let owners = folder.ancestors().filter(|above| above.join(MANIFEST).exists());
        let shared = std::env::var_os("CARGO_TARGET_DIR").map(|target| folder.join(target));
        let targets = owners.map(|owner| owner.join("target")).chain(shared);
        let [version, license] = ["version", "license"].map(|key| text("package", key).unwrap_or_default().into());
        let libraries = targets.flat_map(|target| ["debug", "release"].map(|profile| target.join(profile).join(&file)));
        Ok(Self { name: name.replace('-', "_"), version, license, libraries: libraries.collect() })
    }
}
