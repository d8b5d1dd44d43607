//! Keeps where work on a project stands in the user's own folder, from where it is taken up after a crash too.

use std::path::Path;

use beatwright_platform::disk::{Folder, user_folder};
use beatwright_project::{Files, Problem};
use beatwright_session::{Memento, Workspace};

pub struct Recovery {
    folder: Folder,
    file: String,
    /// The open scene, the failed saves, and while there are any the project's revision, as they were last kept.
    kept: Option<(String, Vec<Problem>, u64)>,
}

impl Recovery {
    /// By the project's folder, since copies of a project have one id.
    pub fn of(project: &Path) -> Option<Self> {
        // FNV-1a, since the standard hasher may change between versions.
        let bytes = project.as_os_str().as_encoded_bytes().iter();
        let hash = bytes
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
        Some(Self {
            folder: Folder::new(user_folder()?.join("projects")),
            file: format!("{hash:016x}.json"),
            kept: None,
        })
    }

    pub fn recall(&self, workspace: &mut Workspace) {
        if let Some(memento) = self.folder.read(&self.file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            workspace.recall(memento);
        }
    }

    pub fn follow(&mut self, workspace: &Workspace) {
        let unsaved = workspace.project.unsaved();
        let revision = if unsaved.is_empty() { 0 } else { workspace.project.revision() };
        let now = Some((workspace.scene_path().to_owned(), unsaved, revision));
        // While a save is under way it is not known whether its edits still need keeping.
        if self.kept != now && !workspace.project.is_saving() {
            self.kept = now;
            self.write(&workspace.memento());
        }
    }

    /// For a project that has been closed, whose edits are saved or were given up.
    pub fn forget_edits(&self) {
        if let Some((scene, ..)) = self.kept.as_ref().filter(|(_, unsaved, _)| !unsaved.is_empty()) {
            self.write(&Memento::in_scene(scene));
        }
    }

    fn write(&self, memento: &Memento) {
        // It is a second chance, and the user has been told of the first one's failure.
        let _ = serde_json::to_vec(memento).map(|bytes| self.folder.write(&self.file, &bytes));
    }
}
