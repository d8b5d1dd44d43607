//! A project's files with its plugins' assets among them, at `Plugins/ID/assets` wherever the plugin is installed.
//!
//! Nothing else under `Plugins` is a file of the project, and nothing there can be written. So a crate's own files are
//! not taken for assets, and no edit can put a library where it would be loaded.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_project::{Files, Repository};
use beatwright_runtime::Registry;
use beatwright_runtime::catalog::{FOLDER, is_in_plugins_folder};

use super::bundle::ASSETS;
use super::survey::Survey;
use super::trial::Stamp;
use crate::disk::Folder;

type Assets = BTreeMap<String, (PathBuf, Option<Stamp>)>;

/// The file behind each asset of the plugins that run.
#[derive(Clone, Default)]
pub(super) struct Mounts(Arc<Mutex<Assets>>);

impl Mounts {
    fn assets(&self) -> MutexGuard<'_, Assets> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the paths that have come, gone or changed.
    pub fn follow(&self, survey: &Survey, registry: &Registry) -> Vec<String> {
        let mut now = Assets::new();
        for found in registry.found().iter().filter(|found| found.is_running()) {
            for sighting in survey.sightings.iter().filter(|sighting| sighting.candidate.found.place == found.place) {
                now.extend(sighting.assets.iter().map(|(path, &stamp)| {
                    let file = sighting.candidate.path.join(ASSETS).join(path);
                    (format!("{FOLDER}/{}/{ASSETS}/{path}", found.id), (file, stamp))
                }));
            }
        }
        let before = std::mem::replace(&mut *self.assets(), now.clone());
        before.keys().chain(now.keys()).filter(|path| before.get(*path) != now.get(*path)).cloned().collect()
    }

    pub fn over(&self, project: &Path) -> impl Files + use<> {
        WithAssets { own: Folder::new(project.into()), mounts: self.clone() }
    }
}

struct WithAssets {
    own: Folder,
    mounts: Mounts,
}

impl WithAssets {
    /// The folder that a file is read from, and its path there.
    fn source(&self, path: &str) -> io::Result<(Folder, String)> {
        if !is_in_plugins_folder(path) {
            return Ok((self.own.clone(), path.into()));
        }
        let (mut file, _) = self.mounts.assets().get(path).cloned().ok_or(ErrorKind::NotFound)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        file.pop();
        Ok((Folder::with_own_links(file), name))
    }

    fn writable(&self, path: &str) -> io::Result<&Folder> {
        match is_in_plugins_folder(path) {
            true => Err(io::Error::new(ErrorKind::PermissionDenied, "the Plugins folder is the plugins' own")),
            false => Ok(&self.own),
        }
    }
}

impl Files for WithAssets {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.source(path).and_then(|(folder, path)| folder.read(&path))
    }

    fn read_start(&self, path: &str, count: usize) -> io::Result<Vec<u8>> {
        self.source(path).and_then(|(folder, path)| folder.read_start(&path, count))
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn beatwright_audio::Bytes>> {
        self.source(path).and_then(|(folder, path)| folder.open(&path))
    }

    fn list(&self) -> Vec<String> {
        let mut paths = self.own.list();
        paths.retain(|path| !is_in_plugins_folder(path));
        paths.extend(self.mounts.assets().keys().cloned());
        paths.sort();
        paths
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.writable(path)?.write(path, bytes)
    }

    fn replace(&self, path: &str, expected: Option<&[u8]>, bytes: &[u8]) -> io::Result<bool> {
        self.writable(path)?.replace(path, expected, bytes)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.writable(path)?.remove(path)
    }

    fn repository(&self) -> Option<Arc<dyn Repository>> {
        self.own.repository()
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.writable(from).and(self.writable(to))?.rename(from, to)
    }
}
