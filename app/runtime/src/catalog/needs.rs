//! Whether the plugins that a project records are there, and new enough.

use beatwright_project::{MANIFEST, Manifest, Problem};

use super::{Origin, Status, read_version};
use crate::Registry;

impl Registry {
    /// An error for each plugin that the project needs and that does not run, or is too old.
    pub fn unmet_needs(&self, manifest: &Manifest) -> Vec<Problem> {
        let unmet = manifest.plugins.iter().filter_map(|need| {
            let (id, version, line) = (&need.id, &need.version, need.line);
            let wanted = if version.is_empty() { String::new() } else { format!(" {version} or newer") };
            let cause = match self.serving(id) {
                _ if !version.is_empty() && read_version(version).is_none() => {
                    let text = format!("the version of the plugin \"{id}\", \"{version}\", is not one such as 1.2.0");
                    return Some(Problem::error(MANIFEST, line, text));
                }
                Some(plugin) if read_version(&plugin.info.version) >= read_version(version) => return None,
                Some(plugin) => format!("but it is only {} here; install a newer one", plugin.info.version),
                None => format!("which {}", self.why_missing(id)),
            };
            Some(Problem::error(MANIFEST, line, format!("the project needs the plugin \"{id}\"{wanted}, {cause}")))
        });
        unmet.collect()
    }

    /// The version to record for a plugin whose components a project uses, unless it comes with the program.
    pub fn version_to_record(&self, id: &str) -> Option<String> {
        let found = self.found().iter().find(|found| found.is_running() && found.id == id)?;
        let is_bundled = self.found().iter().any(|other| other.origin == Origin::Bundled && other.id == id);
        (!is_bundled).then(|| read_version(&found.version).map_or_else(String::new, |_| found.version.clone()))
    }

    fn why_missing(&self, id: &str) -> &'static str {
        let status = self.found().iter().find(|found| found.id == id).map(|found| found.status);
        match status {
            Some(Status::Off) => "is switched off; switch it on in the Plugins panel",
            Some(Status::Untrusted) => "is not trusted yet",
            Some(Status::Unbuilt) => "is not built yet",
            Some(Status::Refused) => "cannot be loaded",
            _ if self.untrusted().next().is_some() => "is not loaded; it may be among those that are not trusted yet",
            _ => "is not installed; install its bundle in the Plugins panel or with `beatwright plugin install`",
        }
    }
}
