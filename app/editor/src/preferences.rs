//! The layout and the recent projects, in the user's own folder. eframe's store is not used for them: it empties its file
//! before it writes, so a full disk or a crash would lose them.

use std::path::{Path, PathBuf};

use beatwright_platform::disk::Folder;
use beatwright_project::{Files, set_aside};
use beatwright_session::panels::PanelKind;
use egui_tiles::Tree;
use serde::Serialize;
use serde::de::DeserializeOwned;

// The number is the format's, so that no version takes a later one's file for damaged.
const LAYOUT: &str = "layout-1.json";
const RECENT: &str = "recent-1.json";
const MOST_RECENT: usize = 10;

/// What a JSON file holds. A damaged one is set aside, so that the next write does not take its place.
pub fn read<T: DeserializeOwned>(folder: &Folder, file: &str) -> Option<T> {
    let bytes = folder.read(file).ok()?;
    serde_json::from_slice(&bytes).inspect_err(|_| _ = set_aside(folder, file, &bytes)).ok()
}

/// A failure leaves the old file, which is not worth a message.
pub fn write(folder: &Folder, file: &str, value: &impl Serialize) {
    _ = serde_json::to_vec(value).map(|bytes| folder.write(file, &bytes));
}

/// Puts a project at the top of the recent ones.
pub fn put_first(recent: &mut Vec<PathBuf>, project: &Path) {
    recent.retain(|other| other != project);
    recent.insert(0, project.into());
    recent.truncate(MOST_RECENT);
}

/// Without a folder, nothing is kept.
pub struct Preferences {
    folder: Option<Folder>,
    /// As this window last read or wrote them.
    pub layout: Option<Tree<PanelKind>>,
    pub recent: Vec<PathBuf>,
}

impl Preferences {
    pub fn read(folder: Option<Folder>) -> Self {
        let layout = folder.as_ref().and_then(|folder| read(folder, LAYOUT));
        Self { layout, recent: folder.as_ref().and_then(|folder| read(folder, RECENT)).unwrap_or_default(), folder }
    }

    /// Writes what has changed. Projects that another window has added meanwhile stay in the list.
    pub fn keep(&mut self, layout: &Tree<PanelKind>, recent: &[PathBuf]) {
        let Some(folder) = &self.folder else { return };
        if self.layout.as_ref() != Some(layout) {
            write(folder, LAYOUT, self.layout.insert(layout.clone()));
        }
        if self.recent != recent {
            let mut all: Vec<PathBuf> = read(folder, RECENT).unwrap_or_else(|| recent.into());
            all.retain(|project| recent.contains(project) || !self.recent.contains(project));
            recent.first().into_iter().for_each(|latest| put_first(&mut all, latest));
            write(folder, RECENT, &all);
            self.recent = recent.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dock::Dock;

    #[test]
    fn two_windows_keep_each_others_recent_projects_and_a_damaged_file_is_set_aside() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder::new(home.path().into());
        folder.write(RECENT, b"[\"/games/o").unwrap();
        let (open, dock) = (|| Preferences::read(Some(folder.clone())), Dock::restored(None));
        for (mut window, project) in [(open(), "first"), (open(), "second")] {
            window.keep(dock.layout(), &[project.into()]);
        }
        assert_eq!(open().recent, ["second", "first"].map(PathBuf::from));
        assert!(open().layout.as_ref() == Some(dock.layout()));
        assert_eq!(folder.list(), [LAYOUT, "recent-1.damaged.json", RECENT]);
        assert_eq!(folder.read("recent-1.damaged.json").unwrap(), b"[\"/games/o");
    }
}
