//! Keeping each scene in step with its file and with the prefabs that it has instances of.

use std::sync::Arc;

use super::Project;
use crate::document::Content;
use crate::scene::{Source, Upgrades};
use crate::{FileKind, Scene};

/// How deep prefabs may be inside each other.
const DEEPEST: usize = 32;

impl Project {
    /// Reads its scenes and prefabs as these plugins do. No file changes. Returns whether they were other plugins before.
    pub fn use_upgrades(&mut self, upgrades: Upgrades) -> bool {
        let are_new = *self.upgrades != upgrades;
        if are_new {
            self.upgrades = Arc::new(upgrades);
            self.derive_scenes(&[]);
        }
        are_new
    }

    /// Works out the scenes whose text is new, and after a change to any prefab those with instances.
    pub(super) fn derive_scenes(&mut self, changed: &[String]) {
        let mut a_prefab_changed = changed.iter().any(|path| FileKind::of(path) == FileKind::Prefab);
        for (path, document) in &mut self.documents {
            if let Some((_, Content::Scene(source))) = &mut document.good
                && !Arc::ptr_eq(&source.upgrades, &self.upgrades)
            {
                let upgraded = Source::clone(source).upgraded(&self.upgrades);
                if !upgraded.reads_like(source) {
                    document.scene = None;
                    a_prefab_changed |= FileKind::of(path) == FileKind::Prefab;
                }
                *source = Arc::new(upgraded);
            }
        }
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
        let mut depth = 0;
        let scene = Arc::new(source.expanded(path, &mut |prefab| {
            let too_deep = || Err(format!("prefabs would be over {DEEPEST} deep inside each other"));
            let scene = match FileKind::of(prefab) {
                FileKind::Prefab if around.len() > DEEPEST => too_deep(),
                FileKind::Prefab => self.expand(prefab, around),
                _ => Err("a prefab's file ends in .prefab".into()),
            }?;
            // One that was expanded earlier is not gone into again.
            let through = self.documents[prefab].prefab_depth + 1;
            if through > DEEPEST {
                return too_deep();
            }
            depth = through.max(depth);
            Ok(scene)
        }));
        around.pop();
        let revision = self.revision + 1;
        let document = self.touch(path);
        document.prefab_depth = depth;
        (document.problems, document.scene, document.revision) =
            (scene.problems.clone(), Some(Arc::clone(&scene)), revision);
        Ok(scene)
    }
}
