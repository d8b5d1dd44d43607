//! Bundles: a plugin as one file to hand out.
//!
//! A bundle is a zip of the plugin's own folder, with a label and a library for each platform added. Installing unpacks it.

mod archive;
mod installing;
mod packing;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub use archive::Bundle;
pub use installing::install;
pub(super) use installing::uninstall;
pub use packing::{Packing, pack};

use crate::libraries::this_platform;

/// What a bundle's file name ends in.
pub const EXTENSION: &str = "bwplugin";
pub(super) const LABEL: &str = "bundle.toml";
/// Holds a folder for each platform, with one library in it.
pub(super) const LIBRARIES: &str = "libraries";
pub(super) const ASSETS: &str = "assets";
const FORMAT: i64 = 1;

/// Whether a file is named as a bundle.
pub fn is_bundle(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
}

/// What a bundle says of its plugin.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    format: i64,
    /// The plugin's id, which also names the folder that it is installed in.
    pub id: String,
    /// For people.
    pub name: String,
    /// Such as `1.2.0`.
    pub version: String,
    /// Such as `MIT`.
    pub license: String,
}

impl Label {
    pub(super) fn in_folder(folder: &Path) -> Result<Self, String> {
        Self::parse(super::read_description(folder, LABEL)?)
    }

    fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        super::read_toml::<Self>(LABEL, bytes)?.checked()
    }

    fn checked(self) -> Result<Self, String> {
        let Self { format, id, version, .. } = &self;
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-');
        if *format > FORMAT {
            Err(format!("it is format {format}, from a newer Beatwright; this one reads format {FORMAT}"))
        } else if *format != FORMAT {
            Err(format!("its {LABEL} must begin with format = {FORMAT}"))
        } else if id.is_empty() || !id.chars().all(is_plain) || beatwright_project::why_windows_forbids(id).is_some() {
            Err(format!("its id, {id:?}, cannot name a folder; use letters, digits, _ and -"))
        } else if beatwright_runtime::catalog::read_version(version).is_none() {
            Err(format!("its version, {version:?}, is not one such as 1.2.0"))
        } else {
            Ok(Self { name: if self.name.is_empty() { id.clone() } else { self.name.clone() }, ..self })
        }
    }
}

pub(super) fn no_library_here(platforms: impl Iterator<Item = String>) -> String {
    let others = Vec::from_iter(platforms).join(", ");
    let others = if others.is_empty() { "nor for any other".into() } else { format!("only for {others}") };
    format!("it has no library for this computer ({}), {others}", this_platform())
}
