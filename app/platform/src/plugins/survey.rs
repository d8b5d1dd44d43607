//! One look at the disk: which plugins there are, which may run, and a sound copy of each of those.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use beatwright_project::Files;
use beatwright_runtime::catalog::{Origin, Status};
use walkdir::WalkDir;

use super::choices::{Choices, trusted_name};
use super::places::Candidate;
use super::trial::{Build, Stamp};
use super::{Copies, Search};
use crate::disk::Folder;

/// Why a survey is made.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Look {
    /// Some file has changed, perhaps in the middle of a build.
    #[default]
    Noticed,
    /// The user has changed something.
    Asked,
    /// The user wants every library loaded again.
    Afresh,
}

#[derive(Clone, PartialEq)]
pub(super) struct Sighting {
    pub candidate: Candidate,
    /// Why none of it may run. Such a plugin's library is not even read.
    pub barred: Option<Status>,
    pub build: Option<Arc<Build>>,
    /// By their paths in its folder of assets.
    pub assets: BTreeMap<String, Option<Stamp>>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Survey {
    pub look: Look,
    /// In the order of their origins.
    pub sightings: Vec<Sighting>,
    /// Why the user's choices cannot be read.
    pub fault: Option<String>,
    /// Where a change may make the next survey differ. Some may not exist.
    pub folders: BTreeSet<PathBuf>,
}

impl Survey {
    /// The next survey. Only libraries that have changed since this one are copied and tried, side by side.
    pub fn again(&self, search: &Search, copies: &Copies, look: Look) -> Self {
        let (mut choices, fault) =
            Choices::read(search).map_or_else(|fault| (Choices::default(), Some(fault)), |choices| (choices, None));
        let project = search.project.as_ref().map(|folder| choices.of_project(folder).clone()).unwrap_or_default();
        let (candidates, folders) = search.candidates(&project.linked);
        let mut survey = Self { look, sightings: Vec::new(), fault, folders: folders.into_iter().collect() };
        for candidate in candidates {
            let is_trusted = search.trusts_project || project.trusted.contains(&trusted_name(&candidate.path));
            let barred = match candidate.found.origin {
                Origin::CommandLine => None,
                _ if choices.off.contains(&candidate.found.place) => Some(Status::Off),
                origin => (origin == Origin::Project && !is_trusted).then_some(Status::Untrusted),
            };
            survey.folders.extend(candidate.folders.iter().cloned());
            let mut assets = BTreeMap::new();
            if let Some(folder) = candidate.assets().filter(|_| barred.is_none()) {
                let inside = WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.path().is_dir());
                survey.folders.extend(inside.map(walkdir::DirEntry::into_path));
                let paths = Folder::new(folder.clone()).list().into_iter();
                assets.extend(paths.map(|path| (path.clone(), Stamp::of(&folder.join(path)))));
            }
            survey.sightings.push(Sighting { candidate, barred, build: None, assets });
        }
        std::thread::scope(|scope| {
            for Sighting { candidate, barred, build, .. } in &mut survey.sightings {
                let (Ok(Some(library)), None) = (&candidate.library, barred) else { continue };
                let mut earlier = self.sightings.iter().filter_map(|sighting| sighting.build.as_ref());
                let same = earlier.find(|build| build.library == *library && build.stamp == Stamp::of(library));
                match same.filter(|_| look != Look::Afresh) {
                    Some(same) => *build = Some(Arc::clone(same)),
                    None => {
                        let origin = candidate.found.origin;
                        scope.spawn(move || *build = Some(Arc::new(Build::take(library, origin, search, copies))));
                    }
                }
            }
        });
        survey
    }
}
