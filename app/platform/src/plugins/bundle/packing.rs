//! Making a bundle.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use beatwright_runtime::catalog::{Form, Origin};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::{ASSETS, Bundle, EXTENSION, FORMAT, LABEL, LIBRARIES, Label, is_bundle};
use crate::disk::Folder;
use crate::libraries::{Header, is_library, this_platform};
use crate::plugins::places::{Candidate, real_path};
use crate::plugins::trial::Copy;
use crate::plugins::{Copies, Search, at};

/// What to pack.
pub struct Packing {
    /// A crate, a folder that holds a library, or a library.
    pub plugin: PathBuf,
    /// Libraries for further platforms, or folders to look for them in.
    pub libraries: Vec<PathBuf>,
    /// A folder of assets, for a plugin that has none of its own.
    pub assets: Option<PathBuf>,
    /// A licence's text, likewise.
    pub license: Option<PathBuf>,
    /// The bundle's path, or the folder to put it in.
    pub output: PathBuf,
}

/// Files on the disk, by their paths in the bundle.
type Contents = BTreeMap<String, PathBuf>;

/// Writes a bundle, whole or not at all. Gives its path, and notes on what is in it.
pub fn pack(packing: &Packing, search: &Search) -> Result<(PathBuf, Vec<String>), String> {
    let plugin = Candidate::at(&real_path(&packing.plugin), Origin::CommandLine);
    let libraries = libraries_for(&plugin, &packing.libraries)?;
    let here = libraries.get(&this_platform()).ok_or_else(|| {
        let (place, platform) = (&plugin.found.place, this_platform());
        format!("{place} has no library for this computer ({platform}) to read its id and version from; build it first")
    })?;
    let copies = Copies::new(search.cache_folder.as_deref());
    let info = Copy::of(here, &copies).and_then(|copy| copy.try_in_child(search)).map_err(at(here))?;
    let license = plugin.found.license.clone();
    let label = Label { format: FORMAT, id: info.id, name: info.name, version: info.version, license };
    let label = label.checked().map_err(at(here))?;

    let mut contents = if plugin.found.form == Form::Library { Contents::new() } else { files_in(&plugin.path, "")? };
    contents.retain(|name, path| name != LABEL && !is_library(path) && !is_bundle(path));
    if let Some(folder) = &packing.assets {
        contents.extend(files_in(folder, &format!("{ASSETS}/"))?);
    }
    contents.extend(packing.license.clone().map(|file| ("LICENSE".into(), file)));
    let assets = contents.keys().filter(|name| name.starts_with(&format!("{ASSETS}/"))).count();
    let mut notes = vec![format!("assets: {assets}; source and other files: {}", contents.len() - assets)];
    let is_license = |name: &String| ["LICEN", "COPYING"].iter().any(|start| name.to_uppercase().starts_with(start));
    if label.license.is_empty() && !contents.keys().any(is_license) {
        notes.push("no licence: add a LICENSE file, so that others know what they may do with it".into());
    }
    if plugin.found.form == Form::Crate && ![label.version.as_str(), ""].contains(&plugin.found.version.as_str()) {
        notes.push(format!(
            "Cargo.toml says {}, and the library {}: build it again",
            plugin.found.version, label.version
        ));
    }
    for (platform, library) in libraries {
        let is_debug = library.parent().is_some_and(|folder| folder.ends_with("debug"));
        let advice =
            if is_debug { ", a debug build; `cargo build --release` makes a smaller and faster one" } else { "" };
        notes.push(format!("{platform}: {}{advice}", library.display()));
        let name = library.file_name().unwrap_or_default().to_string_lossy();
        contents.insert(format!("{LIBRARIES}/{platform}/{name}"), library.clone());
    }

    let output = &packing.output;
    let named = output.join(format!("{}-{}.{EXTENSION}", label.id, label.version));
    let is_file = !output.is_dir() && (is_bundle(output) || output.extension().is_some_and(|ending| ending == "zip"));
    let output = if is_file { output.clone() } else { named };
    write(&output, &label, &contents).map_err(|cause| format!("{} is not written: {cause}", output.display()))?;
    Ok((output, notes))
}

/// One library for each platform. The plugin's own serves where none is given.
fn libraries_for(plugin: &Candidate, given: &[PathBuf]) -> Result<BTreeMap<String, PathBuf>, String> {
    let platforms_of = |library: &Path| {
        Header::read(library).and_then(|header| header.entry().map(|_| header.platforms)).map_err(at(library))
    };
    let mut libraries = BTreeMap::new();
    for path in given {
        let mut inside = if path.is_dir() { files_in(path, "")?.into_values().collect() } else { vec![path.clone()] };
        inside.retain(|file| file == path || is_library(file));
        if inside.is_empty() {
            return Err(format!("{} holds no library", path.display()));
        }
        for library in inside {
            for platform in platforms_of(&library)? {
                if let Some(other) = libraries.insert(platform.clone(), library.clone()) {
                    return Err(format!("{} and {} are both for {platform}", other.display(), library.display()));
                }
            }
        }
    }
    if let Some(own) = plugin.library.clone().map_err(at(&plugin.path))? {
        platforms_of(&own)?.into_iter().for_each(|platform| _ = libraries.entry(platform).or_insert(own.clone()));
    }
    Ok(libraries)
}

/// What a project would list of a folder, so nothing hidden and no `target`. A link that leads out of the folder is
/// refused, since what it points to may not be meant for others.
fn files_in(folder: &Path, prefix: &str) -> Result<Contents, String> {
    let root = folder.canonicalize().map_err(at(folder))?;
    let listed = beatwright_project::Files::list(&Folder::new(folder.into()));
    let checked = |name: String| match folder.join(&name).canonicalize().is_ok_and(|real| real.starts_with(&root)) {
        true => Ok((format!("{prefix}{name}"), folder.join(name))),
        false => Err(format!("{} is a link out of its folder; put the file itself there", folder.join(name).display())),
    };
    listed.into_iter().map(checked).collect()
}

fn write(output: &Path, label: &Label, contents: &Contents) -> Result<(), String> {
    let folder = Path::new(".").join(output.parent().unwrap_or(output));
    fs::create_dir_all(&folder).map_err(at(&folder))?;
    // Created as any file is, so that the umask applies.
    let draft = tempfile::Builder::new().make_in(&folder, |path| File::create_new(path)).map_err(at(&folder))?;
    let mut zip = ZipWriter::new(draft.as_file());
    let mut add = |name: &str, bytes: &[u8]| -> ZipResult<()> {
        zip.start_file(name, SimpleFileOptions::default())?;
        Ok(zip.write_all(bytes)?)
    };
    add(LABEL, toml::to_string(label).map_err(at(output))?.as_bytes()).map_err(at(output))?;
    for (name, file) in contents {
        add(name, &fs::read(file).map_err(at(file))?).map_err(at(file))?;
    }
    zip.finish().map_err(at(output))?;
    // Whatever would be refused when it is installed is better refused now.
    Bundle::open(draft.path())?;
    draft.persist(output).map(drop).map_err(at(output))
}
