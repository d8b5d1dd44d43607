//! The libraries of a game's plugins, for the platform that it is exported to.

use std::path::{Path, PathBuf};

use beatwright_platform::libraries::{Header, is_library, name_of, this_platform};
use beatwright_project::Problem;
use beatwright_runtime::catalog::{FOLDER, Form, Found};

use crate::parcel::{Content, Parcel};
use crate::selection::is_credit;
use crate::{fault, file_name, inside};

/// Puts each plugin's library and licence beside its assets, under `data`. Names every plugin that has no build.
pub(super) fn add(parcel: &mut Parcel, plugins: &[Found], platform: &str, data: &str) -> Result<(), Vec<Problem>> {
    let mut missing = Vec::new();
    for plugin in plugins {
        let Some(library) = library_for(plugin, platform) else {
            missing.push(no_build(plugin, platform));
            continue;
        };
        if plugin.form == Form::Crate && library.parent().is_some_and(|folder| folder.ends_with("debug")) {
            let text = format!("the newest build of {} is a debug one; `cargo build --release` is faster", plugin.name);
            parcel.warnings.push(Problem::warning("", 0, text));
        }
        let credits =
            inside(plugin.place.as_ref()).into_iter().filter(|path| path.is_file() && is_credit(&file_name(path)));
        for file in credits.chain([library]) {
            parcel.add(format!("{data}/{FOLDER}/{}/{}", plugin.id, file_name(&file)), Content::File(file));
        }
    }
    if missing.is_empty() { Ok(()) } else { Err(missing) }
}

/// Other platforms' builds are looked for around the one that runs here, and the newest is taken.
fn library_for(plugin: &Found, platform: &str) -> Option<PathBuf> {
    let running = Path::new(plugin.library.as_ref()?);
    if platform == this_platform() {
        return Some(running.into());
    }
    let beside = running.parent()?;
    let siblings = || inside(beside.parent().unwrap_or(beside));
    let folders = match plugin.form {
        Form::Library | Form::Folder => vec![beside.into()],
        Form::Bundle => siblings(),
        Form::Crate => {
            let built =
                siblings().into_iter().flat_map(|triple| ["debug", "release"].map(|profile| triple.join(profile)));
            built.chain([plugin.place.clone().into()]).collect()
        }
    };
    let is_its =
        |path: &PathBuf| is_library(path) && (plugin.form == Form::Bundle || name_of(path) == name_of(running));
    let fits = |path: &PathBuf| {
        Header::read(path)
            .is_ok_and(|header| header.entry().is_ok() && header.platforms.iter().any(|own| own == platform))
    };
    let builds = folders.iter().flat_map(|folder| inside(folder)).filter(is_its).filter(fits);
    builds.max_by_key(|path| path.metadata().and_then(|file| file.modified()).ok())
}

fn no_build(plugin: &Found, platform: &str) -> Problem {
    let Found { id, place, .. } = plugin;
    let advice = match plugin.form {
        Form::Library => format!("put one of the same name beside {place}"),
        Form::Folder => format!("put one of the same name in {place}"),
        Form::Crate => format!("build it with cargo's --target, or put its library in {place}"),
        Form::Bundle => "install a bundle that has one".into(),
    };
    fault(format!("the plugin \"{id}\" has no build for {platform}; {advice}"))
}
