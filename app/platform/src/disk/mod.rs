//! Files on a disk: reading, saving and watching them, and the threads that do it.

mod confinement;
mod draft;
mod folder;
mod links;
mod listing;
mod saves;
mod threads;
mod watcher;
#[cfg(test)]
mod watcher_tests;

use std::path::{Path, PathBuf};

pub(crate) use confinement::check_links;
pub use draft::sweep_drafts;
pub use folder::Folder;
pub use listing::EXPORT_RECORD;
pub use threads::Threads;
pub use watcher::{WatchError, Watcher};

/// Where this user's settings and save data belong, if they have a home folder. It may not exist yet.
pub fn user_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Beatwright").map(|folders| folders.data_dir().to_owned())
}

/// Where what is kept about the work on one project belongs. It goes by the project's place, since copies have one id.
fn work_folder(project: &Path) -> Option<Folder> {
    let project = project.canonicalize().ok()?;
    // FNV-1a, since the standard hasher may change between versions.
    let bytes = project.as_os_str().as_encoded_bytes().iter();
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    Some(Folder::new(user_folder()?.join("projects").join(format!("{hash:016x}"))))
}

/// Clears away what killed programs have left of their saves in a project, and gives the user's own folder for it.
pub fn take_up_work(project: &Path) -> Option<Folder> {
    sweep_drafts(project);
    work_folder(project).inspect(|folder| sweep_drafts(folder.root()))
}

/// A file that the user has named, unless it is over the limit of its kind.
pub fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    read_file_within(path, beatwright_project::most_bytes(&path.file_name().unwrap_or_default().to_string_lossy()))
}

/// The same, with another limit.
pub fn read_file_within(path: &Path, most_bytes: u64) -> std::io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    // Some disks give a folder an enormous size.
    if file.metadata()?.is_dir() {
        return Err(std::io::ErrorKind::IsADirectory.into());
    }
    beatwright_project::read_within(file, most_bytes)
}
