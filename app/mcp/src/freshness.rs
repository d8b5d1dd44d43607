//! Finding the files that have changed since the last call. A watcher tells of a change a little later, and an agent that
//! writes a file by its own means calls at once.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, SystemTime};

use beatwright_platform::disk::Folder;
use beatwright_project::{Files, Project};

/// Disks keep time coarsely, so a file that was written this lately can be written again and look the same.
const COARSEST_TICK: Duration = Duration::from_millis(20);

/// When a file was written, and its length. `None` is unknown.
type Stamp = Option<(SystemTime, u64)>;

pub struct Freshness {
    folder: Folder,
    stamps: Option<HashMap<String, Stamp>>,
}

impl Freshness {
    pub fn of(folder: &Path) -> Self {
        Self { folder: Folder::new(folder.into()), stamps: None }
    }

    fn stamps(&self) -> HashMap<String, Stamp> {
        let stamp = |path: &str| {
            let found = self.folder.root().join(path).metadata().ok()?;
            let written = found.modified().ok()?;
            let is_fresh = written.elapsed().is_ok_and(|age| age < COARSEST_TICK);
            (!is_fresh).then_some((written, found.len()))
        };
        self.folder.list().into_iter().map(|path| (stamp(&path), path)).map(|(stamp, path)| (path, stamp)).collect()
    }

    pub fn note_all(&mut self) {
        self.stamps = Some(self.stamps());
    }

    /// The files that may differ from what a project holds.
    pub fn changed(&mut self, project: &Project) -> Vec<String> {
        let now = self.stamps();
        let may_differ = |(path, stamp): &(&String, &Stamp)| match &self.stamps {
            Some(before) => stamp.is_none() || before.get(*path) != Some(stamp),
            // Reading a text again is cheap, but decoding a song is not, and the editor's watcher follows those.
            None => project.document(path).is_some() || !project.has(path),
        };
        // Plugins' assets are in the project without being in its folder.
        let was_there = |path: &str| self.stamps.as_ref().is_none_or(|before| before.contains_key(path));
        let gone = project.paths(|_| true).filter(|path| !now.contains_key(*path) && was_there(path));
        let changed =
            now.iter().filter(may_differ).map(|(path, _)| path.as_str()).chain(gone).map(Into::into).collect();
        self.stamps = Some(now);
        changed
    }
}
