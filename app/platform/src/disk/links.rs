//! Files that a project reaches through links. The system tells of a change under one name, and not always ours.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::listing::project_name;

/// Where each linked file of a project really is.
pub(super) struct Links {
    root: PathBuf,
    targets: HashMap<String, PathBuf>,
}

impl Links {
    pub(super) fn new(root: PathBuf) -> Self {
        Self { root, targets: HashMap::new() }
    }

    /// Looks up where a file is now.
    pub(super) fn follow(&mut self, name: &str) {
        let path = self.root.join(name);
        match path.canonicalize() {
            Ok(target) if target == path => drop(self.targets.remove(name)),
            Ok(target) => drop(self.targets.insert(name.to_owned(), target)),
            // A link whose file is missing keeps its old target, which may come back.
            Err(_) => {}
        }
    }

    /// Every name that the project has for `path`, some perhaps twice.
    pub(super) fn names(&self, path: &Path) -> Vec<String> {
        let mut names = Vec::from_iter(project_name(&self.root, path));
        if !self.targets.is_empty()
            && let (Some(Ok(folder)), Some(file)) = (path.parent().map(Path::canonicalize), path.file_name())
        {
            let real = folder.join(file);
            names.extend(project_name(&self.root, &real));
            names.extend(self.targets.iter().filter(|(_, target)| **target == real).map(|(name, _)| name.clone()));
        }
        names
    }
}
