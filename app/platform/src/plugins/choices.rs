//! What the user has trusted, linked and switched off. It is kept in their own folder, where no project can put it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use beatwright_project::Files;
use serde::{Deserialize, Serialize};

use super::{Search, at};
use crate::disk::Folder;

const FILE: &str = "plugins.toml";
const FORMAT: i64 = 1;

/// It is read first, since a newer file may have any other shape.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    format: i64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Choices {
    format: i64,
    /// The places of the plugins that are switched off.
    pub off: BTreeSet<String>,
    projects: BTreeMap<String, ProjectChoices>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ProjectChoices {
    /// When its folder was made, where the disk tells. Another project that takes its path is asked about afresh.
    created: String,
    /// The names in its `Plugins` folder that may run.
    pub trusted: BTreeSet<String>,
    pub linked: Vec<PathBuf>,
}

/// The name by which one of a project's plugins is trusted.
pub(super) fn trusted_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Choices {
    pub fn read(search: &Search) -> Result<Self, String> {
        let Some(path) = search.user_folder.as_ref().map(|folder| folder.join(FILE)) else {
            return Ok(Self::default());
        };
        match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            read => Self::parse(&path.display().to_string(), read.map_err(at(&path))?),
        }
    }

    fn parse(name: &str, bytes: Vec<u8>) -> Result<Self, String> {
        match super::read_toml::<Heading>(name, bytes.clone())?.format {
            ..=FORMAT => super::read_toml(name, bytes),
            newer => Err(format!(
                "{name}:1: this is format {newer}, from a newer Beatwright; this one reads format {FORMAT}"
            )),
        }
    }

    /// Changes the file, unless it cannot be read.
    pub fn change(search: &Search, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let folder = search.user_folder.as_ref().ok_or("there is no home folder to keep this in")?;
        let (mut choices, path) = (Self::read(search)?, folder.join(FILE));
        change(&mut choices);
        choices.format = FORMAT;
        choices.projects.retain(|_, project| !project.trusted.is_empty() || !project.linked.is_empty());
        let text = toml::to_string(&choices).map_err(at(&path))?;
        Folder::with_own_links(folder.clone()).write(FILE, text.as_bytes()).map_err(at(&path))
    }

    /// As [`Self::change`], for the project that is open.
    pub fn change_project(search: &Search, change: impl FnOnce(&mut ProjectChoices)) -> Result<(), String> {
        let project = search.project_folder()?;
        Self::change(search, |choices| change(choices.of_project(project)))
    }

    pub fn of_project(&mut self, folder: &Path) -> &mut ProjectChoices {
        let made = folder.metadata().and_then(|folder| folder.created()).ok();
        let created = made.and_then(|made| made.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
        let (project, created) =
            (self.projects.entry(folder.display().to_string()).or_default(), created.as_nanos().to_string());
        if project.created != created {
            *project = ProjectChoices { created, ..ProjectChoices::default() };
        }
        project
    }
}
