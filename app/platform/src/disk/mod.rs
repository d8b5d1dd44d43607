//! Files on a disk: reading, saving and watching them, and the threads that do it.

mod folder;
mod links;
mod listing;
mod saves;
mod threads;
mod watcher;
#[cfg(test)]
mod watcher_tests;

use std::path::PathBuf;

pub use folder::Folder;
pub use listing::EXPORT_RECORD;
pub use threads::Threads;
pub use watcher::{WatchError, Watcher};

/// Where this user's settings and save data belong, if they have a home folder. It may not exist yet.
pub fn user_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "Beatwright").map(|folders| folders.data_dir().to_owned())
}
