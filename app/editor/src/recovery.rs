//! Keeps where work on a project stands in the user's own folder, from where it is taken up after a crash too.

use std::path::Path;
use std::sync::Arc;

use beatwright_platform::disk::{Folder, take_up_work};
use beatwright_project::Problem;
use beatwright_session::{Memento, Workspace};

const FILE: &str = "work-1.json";

pub struct Recovery {
    folder: Folder,
    /// The open scene, the failed saves, and while there are any the project's revision, as they were last kept.
    kept: Option<(String, Vec<Problem>, u64)>,
}

impl Recovery {
    pub fn of(project: &Path) -> Option<Self> {
        Some(Self { folder: take_up_work(project)?, kept: None })
    }

    pub fn recall(&self, workspace: &mut Workspace) {
        workspace.keep_journal_in(Arc::new(self.folder.clone()));
        if let Some(memento) = crate::preferences::read(&self.folder, FILE) {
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
        crate::preferences::write(&self.folder, FILE, memento);
    }
}
