//! An export as a folder, which may hold other files too.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use beatwright_platform::disk::{EXPORT_RECORD, Folder};
use beatwright_project::Files;

use super::about;
use super::record::{Record, stranger};
use crate::parcel::Parcel;

pub(super) fn write(parcel: &Parcel, output: &Path) -> io::Result<u64> {
    let old = Record::parse(&fs::read_to_string(output.join(EXPORT_RECORD)).unwrap_or_default());
    check_room(parcel, &old, output)?;

    // All that can fail for want of space is done aside, while the old export is still whole.
    fs::create_dir_all(output)?;
    let draft = tempfile::Builder::new().prefix(".exporting-").tempdir_in(output)?;
    let (mut new, mut size) = (Record::default(), 0);
    for (index, (path, content)) in parcel.files.iter().enumerate() {
        let mut copy =
            || new.copy(path, content.open()?, create(&draft.path().join(index.to_string()), parcel.mode(path))?);
        size += copy().map_err(about(path))?;
    }

    // Until the end, the record owns to both, so an export that is cut off can be run again.
    let folder = Folder::new(output.into());
    folder.write(EXPORT_RECORD, Record(&old.0 | &new.0).to_text().as_bytes())?;
    for path in old.paths().into_iter().filter(|path| !parcel.files.contains_key(*path) && output.join(path).exists()) {
        folder.remove(path).map_err(about(path))?;
        _ = folders_above(path).try_for_each(|above| fs::remove_dir(output.join(above)));
    }
    for (index, path) in parcel.files.keys().enumerate() {
        folders_above(path)
            .take(1)
            .try_for_each(|above| fs::create_dir_all(output.join(above)))
            .map_err(about(path))?;
        fs::rename(draft.path().join(index.to_string()), output.join(path)).map_err(about(path))?;
    }
    folder.write(EXPORT_RECORD, new.to_text().as_bytes())?;
    Ok(size)
}

/// The nearest first.
fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(end, _)| &path[..end])
}

/// Refuses if anything that would be replaced or deleted is the user's.
fn check_room(parcel: &Parcel, old: &Record, output: &Path) -> io::Result<()> {
    let mut paths = old.paths();
    paths.extend(parcel.files.keys().map(String::as_str));
    for path in paths {
        // A link would lead the writing out of the folder.
        let kind = |path: &str| output.join(path).symlink_metadata().ok().map(|found| found.file_type());
        if let Some(above) = folders_above(path).find(|above| kind(above).is_some_and(|kind| !kind.is_dir())) {
            return Err(stranger(above));
        }
        match kind(path) {
            None => {}
            Some(kind) if kind.is_file() => {
                old.check_replaceable(path, File::open(output.join(path)).map_err(about(path))?)?
            }
            Some(_) => return Err(stranger(path)),
        }
    }
    Ok(())
}

#[cfg(unix)]
fn create(path: &Path, mode: u32) -> io::Result<File> {
    std::os::unix::fs::OpenOptionsExt::mode(File::options().write(true).create_new(true), mode).open(path)
}

#[cfg(not(unix))]
fn create(path: &Path, _mode: u32) -> io::Result<File> {
    File::create_new(path)
}
