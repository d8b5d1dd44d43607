//! The SDK's source, which the program carries since it is in no registry.

use std::path::PathBuf;

use include_dir::{Dir, DirEntry, include_dir};
use toml_edit::{Array, DocumentMut, Item, value};

/// A path within some folder, and what the file holds.
pub type File = (PathBuf, Vec<u8>);

const WORKSPACE: &str = include_str!("../../../../Cargo.toml");
const MANIFEST: &str = include_str!("../../../../plugin-api/Cargo.toml");
static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/src");
static CRATES: [(&str, Dir<'_>); 5] = [
    ("derive", include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/derive")),
    ("kit", include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/kit")),
    ("notes", include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/notes")),
    ("time", include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/time")),
    ("toml", include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/toml")),
];
const OTHER_FILES: [(&str, &str); 5] = [
    ("c/beatwright.h", include_str!("../../../../plugin-api/c/beatwright.h")),
    ("c/beatwright_helpers.h", include_str!("../../../../plugin-api/c/beatwright_helpers.h")),
    ("c/claps.c", include_str!("../../../../plugin-api/c/claps.c")),
    ("LICENSE-APACHE", include_str!("../../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../../LICENSE-MIT")),
];

/// Every file of an embedded folder, at any depth, as if that were at `place`.
pub fn files_in(folder: &Dir<'_>, place: &str) -> Vec<File> {
    let of_entry = |entry: &DirEntry<'_>| match entry {
        DirEntry::Dir(folder) => files_in(folder, place),
        DirEntry::File(file) => vec![(PathBuf::from(place).join(file.path()), file.contents().to_vec())],
    };
    folder.entries().iter().flat_map(of_entry).collect()
}

/// The files of a folder that stands alone: `beatwright-plugin`, with the other crates under it.
pub fn files() -> Vec<File> {
    let mut files = files_in(&SOURCE, "src");
    files.extend(CRATES.iter().flat_map(|(name, folder)| files_in(folder, name)));
    files.extend(OTHER_FILES.map(|(path, text)| (path.into(), text.into())));
    files.push(("Cargo.toml".into(), format!("{MANIFEST}\n{}", workspace()).into()));
    files
}

/// Whether one of the SDK's manifests has a key of this name, as it has for each dependency.
fn uses(name: &str) -> bool {
    let manifests = CRATES.iter().filter_map(|(_, folder)| folder.get_file("Cargo.toml")?.contents_utf8());
    manifests.chain([MANIFEST]).flat_map(str::lines).any(|line| line.split(['.', ' ']).next() == Some(name))
}

/// As much of our workspace's manifest as the SDK's crates inherit from.
fn workspace() -> DocumentMut {
    let mut document: DocumentMut = WORKSPACE.parse().expect("Cargo has read it");
    document.retain(|key, _| key == "workspace");
    let workspace = &mut document["workspace"];
    workspace["members"] = value(Array::from_iter(CRATES.iter().map(|(name, _)| *name)));
    workspace["exclude"] = Item::None;
    let dependencies = workspace["dependencies"].as_table_mut().expect("the workspace has dependencies");
    dependencies.retain(|name, _| uses(name));
    for (_, dependency) in dependencies.iter_mut() {
        if let Some(path) = dependency.get("path").and_then(Item::as_str) {
            dependency["path"] = value(path.replace("plugin-api", "."));
        }
    }
    document
}
