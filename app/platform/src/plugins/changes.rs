//! Doing what the user asks of the plugins.

use std::path::Path;

use beatwright_runtime::catalog::{Change, Found, Origin};

use super::choices::{Choices, trusted_name};
use super::places::{Candidate, real_path};
use super::survey::Look;
use super::{Plugins, at, bundle};

impl Plugins {
    /// Makes a change, and says what was done. What comes of it is in [`Self::take_news`]. The caller has the user's word
    /// for any that [needs it](Change::needs_consent).
    pub fn apply(&mut self, change: &Change) -> Result<String, String> {
        let done = match change {
            Change::Enable(place, on) => self.enable(place, *on),
            Change::Reload => Ok("The plugins are loaded afresh.".into()),
            Change::Trust(places) => self.trust(places),
            Change::Distrust => {
                Choices::change_project(&self.search, |project| project.trusted.clear())?;
                self.search.trusts_project = false;
                Ok("The project's own plugins are no longer trusted.".into())
            }
            Change::Install { bundle, into_project } => bundle::install(bundle.as_ref(), *into_project, &self.search),
            Change::Remove(place) => self.remove(place),
            Change::Link(path) => self.link(&real_path(path.as_ref())),
            Change::Unlink(place) => {
                let path = self.path_of(place)?;
                if self.registry.find_found(place)?.origin != Origin::Linked {
                    return Err(format!("{place} is not linked to the project"));
                }
                Choices::change_project(&self.search, |project| project.linked.retain(|linked| linked != path))?;
                Ok(format!("{place} is no longer linked to the project."))
            }
            Change::ShowFolder(place) => return self.show_folder(place),
        }?;
        self.look(if *change == Change::Reload { Look::Afresh } else { Look::Asked });
        Ok(done)
    }

    fn enable(&self, place: &str, on: bool) -> Result<String, String> {
        let Found { name, place, origin, .. } = self.registry.find_found(place)?;
        if *origin == Origin::CommandLine {
            return Err(format!("{name} was given by --plugin, so it runs until the program ends"));
        }
        Choices::change(&self.search, |choices| {
            _ = if on { choices.off.remove(place) } else { choices.off.insert(place.clone()) };
        })?;
        Ok(format!("{name} is switched {}.", if on { "on" } else { "off" }))
    }

    fn trust(&self, places: &[String]) -> Result<String, String> {
        let names = places.iter().map(|place| self.path_of(place).map(|path| trusted_name(path)));
        let names: Vec<_> = names.collect::<Result<_, _>>()?;
        Choices::change_project(&self.search, |project| project.trusted.extend(names.iter().cloned()))?;
        Ok(format!("Trusted in this project: {}.", names.join(", ")))
    }

    fn link(&self, path: &Path) -> Result<String, String> {
        Candidate::at(path, Origin::Linked).library.map_err(at(path))?;
        Choices::change_project(&self.search, |project| {
            project.linked.retain(|linked| linked != path);
            project.linked.push(path.into());
        })?;
        Ok(format!("{} is linked to the project, on this computer only.", path.display()))
    }

    fn remove(&self, place: &str) -> Result<String, String> {
        let found = self.registry.find_found(place)?;
        found.check_removable()?;
        let path = self.path_of(&found.place)?;
        // First, so that whatever takes its name later is not trusted in its place.
        Choices::change(&self.search, |choices| {
            choices.off.remove(&found.place);
            if let Some(project) = self.search.project.as_ref().filter(|_| found.origin == Origin::Project) {
                choices.of_project(project).trusted.remove(&trusted_name(path));
            }
        })?;
        bundle::uninstall(path)?;
        Ok(format!("{} {} is removed. Scenes keep its components' settings.", found.name, found.version))
    }

    fn show_folder(&self, place: &str) -> Result<String, String> {
        let folder = match place {
            "" => self.search.folder_of(Origin::User).ok_or("there is no home folder")?,
            _ => self.path_of(place)?.ancestors().find(|above| above.is_dir()).ok_or("its folder is gone")?.into(),
        };
        std::fs::create_dir_all(&folder).map_err(at(&folder))?;
        crate::desktop::show_folder(&folder)?;
        Ok(format!("Showing {}.", folder.display()))
    }
}
