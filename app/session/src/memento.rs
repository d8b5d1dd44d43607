//! What is kept of a project outside its folder, so that a crash loses nothing: the open scene, and edits whose save failed.

use beatwright_project::stem;
use beatwright_table::Splice;
use serde::{Deserialize, Serialize};

use crate::Workspace;
use crate::history::FileEdit;
use crate::panels::assets::with_stem;

/// Where work on a project stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memento {
    scene: String,
    unsaved: Vec<Unsaved>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Unsaved {
    path: String,
    /// What the file held, if there was one.
    saved: Option<String>,
    text: String,
}

impl Memento {
    /// With a scene open, and everything saved.
    pub fn in_scene(path: &str) -> Self {
        Self { scene: path.into(), unsaved: Vec::new() }
    }
}

impl Workspace {
    /// Where work stands now.
    pub fn memento(&self) -> Memento {
        let unsaved = self.project.unsaved().into_iter().filter_map(|failure| {
            let (text, saved) =
                (self.project.document(&failure.file)?.text().into(), self.project.saved_text(&failure.file));
            Some(Unsaved { path: failure.file, saved: saved.as_deref().cloned(), text })
        });
        Memento { scene: self.scene_path().into(), unsaved: unsaved.collect() }
    }

    /// A free path beside a file, for edits that cannot go into the file itself.
    pub(crate) fn recovery_path(&self, path: &str) -> String {
        self.unused_path(&with_stem(path, &format!("{} recovered", stem(path))))
    }

    /// Goes on from where work stood. A file that has changed since is left as it is, with the edits one undo away.
    pub fn recall(&mut self, memento: Memento) {
        for Unsaved { path, saved, text } in memento.unsaved {
            // A file that cannot be read is never overwritten, so then the edits become a file beside it.
            let is_broken = self.project.document(&path).is_some_and(|document| document.fault().is_some());
            let path = if is_broken { self.recovery_path(&path) } else { path };
            let now = self.project.document(&path).map(|document| document.text().to_owned());
            let Some(edit) = FileEdit::between(now.as_deref(), Some(&text)) else { continue };
            if let Some(now) = now.as_ref().filter(|_| now != saved) {
                self.history.note_outside_change(&path, Some(Splice::between(now, &text)));
                self.output.warn(format!(
                    "{path} has changed since your edits to it could not be saved. Undo brings your version back."
                ));
                continue;
            }
            match self.change_files(&format!("Recover the edits to {path}"), &vec![(path.clone(), edit)]) {
                Ok(()) => {
                    self.output.warn(format!("Your edits to {path} could not be saved last time, and are recovered."))
                }
                Err(cause) => self.output.warn(format!("Your unsaved edits to {path} cannot be recovered: {cause}")),
            }
        }
        if self.project.document(&memento.scene).is_some() && memento.scene != self.scene_path() {
            self.open_scene(memento.scene);
        }
        self.follow();
    }
}
