//! Installing, updating and removing. The work is done in a hidden folder on the same disk, and takes effect by renaming.

use std::path::Path;
use std::{fs, io};

use beatwright_runtime::catalog::{Form, Origin};
use tempfile::TempDir;

use super::{Bundle, Label};
use crate::plugins::choices::Choices;
use crate::plugins::places::Candidate;
use crate::plugins::trial::Copy;
use crate::plugins::{Copies, Search, at};

/// Installs a bundle in place of any other version of it, and says what was done. Its library is tried first, which runs
/// its code. One that is refused changes nothing.
pub fn install(file: &Path, into_project: bool, search: &Search) -> Result<String, String> {
    let origin = if into_project { Origin::Project } else { Origin::User };
    let install = || {
        let folder = search.folder_of(origin).ok_or("there is no folder to install it in")?;
        let mut bundle = Bundle::open(file)?;
        let Label { id, name, version, .. } = bundle.label.clone();
        let place = folder.join(&id);
        if place.symlink_metadata().is_ok() && Candidate::at(&place, origin).found.form != Form::Bundle {
            return Err(format!("{} is in the way, and is not an installed bundle", place.display()));
        }
        let bench = bench_near(&folder)?;
        let new = bench.path().join("new");
        bundle.unpack(&new)?;
        let library = Candidate::at(&new, origin).library?.unwrap_or_default();
        let info = Copy::of(&library, &Copies::new(search.cache_folder.as_deref()))
            .and_then(|copy| copy.try_in_child(search))
            .map_err(|cause| format!("its library is refused: {cause}"))?;
        if (&info.id, &info.version) != (&id, &version) {
            return Err(format!("it is labelled {id} {version}, but its library is {} {}", info.id, info.version));
        }
        // Installing it is the user's word for this one plugin, and for none of the project's others.
        if into_project {
            Choices::change_project(search, |project| _ = project.trusted.insert(id))?;
        }
        let old = Label::in_folder(&place).map(|old| format!(" in place of {}", old.version)).unwrap_or_default();
        fs::create_dir_all(&folder).and_then(|()| put_in_place(&new, &place)).map_err(at(&place))?;
        Ok(format!("Installed {name} {version}{old}, in {}.", place.display()))
    };
    install().map_err(|cause: String| format!("{} is not installed: {cause}", file.display()))
}

pub fn uninstall(place: &Path) -> Result<(), String> {
    let bench = bench_near(place.parent().unwrap_or(place))?;
    fs::rename(place, bench.path().join("old")).map_err(at(place))
}

/// A hidden folder that is deleted afterwards. The folder of plugins is not made for it, in case nothing comes of it.
fn bench_near(folder: &Path) -> Result<TempDir, String> {
    let nearest = folder.ancestors().find(|above| above.is_dir()).unwrap_or(folder);
    tempfile::Builder::new().prefix(".installing-").tempdir_in(nearest).map_err(at(nearest))
}

/// Whatever was in the place ends up beside `new`, or where that was.
fn put_in_place(new: &Path, place: &Path) -> io::Result<()> {
    if !place.exists() {
        return fs::rename(new, place);
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, new, CWD, place, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    let old = new.with_file_name("old");
    fs::rename(place, &old)?;
    fs::rename(new, place).inspect_err(|_| _ = fs::rename(&old, place))
}
