//! Keeping each scene in step with its file and with the prefabs that it has instances of.

use std::sync::Arc;

use super::Project;
use crate::{FileKind, Scene};

impl Project {
    /// Works out the scenes whose text is new, and after a change to any prefab those with instances.
    pub(super) fn derive_scenes(&mut self, changed: &[String]) {
        let a_prefab_changed = changed.iter().any(|path| FileKind::of(path) == FileKind::Prefab);
        let mut outdated = Vec::new();
        for (path, document) in &mut self.documents {
            if document
                .source()
                .is_some_and(|source| document.scene.is_none() || a_prefab_changed && source.has_instances())
            {
                document.scene = None;
                outdated.push(path.clone());
            }
        }
        for path in outdated {
            // Only an instance has a use for the cause.
            let _ = self.expand(&path, &mut Vec::new());
        }
    }

    /// `around` has the files whose instances have led here.
    fn expand(&mut self, path: &str, around: &mut Vec<String>) -> Result<Arc<Scene>, String> {
        let document = self.document(path).ok_or("it is not in the project")?;
        if let Some(scene) = document.scene() {
            return Ok(Arc::clone(scene));
        }
        if around.iter().any(|other| other == path) {
            return Err("it would be inside itself".into());
        }
        let source = Arc::clone(document.source().ok_or("its file cannot be read")?);
        around.push(path.into());
        let scene = Arc::new(source.expanded(path, &mut |prefab| match FileKind::of(prefab) {
            FileKind::Prefab => self.expand(prefab, around),
            _ => Err("a prefab's file ends in .prefab".into()),
        }));
        around.pop();
        let revision = self.revision + 1;
        let document = self.touch(path);
        (document.problems, document.scene, document.revision) =
            (scene.problems.clone(), Some(Arc::clone(&scene)), revision);
        Ok(scene)
    }
}
