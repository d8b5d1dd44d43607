//! `plugin list`.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_project::{FileKind, Problem};

use crate::commands::{complain, open, plugins, print};

#[derive(clap::Subcommand)]
pub enum Listing {
    /// List the plugins that load, where from, and what they add
    List {
        /// Also name the plugins that this project needs and lacks
        project: Option<PathBuf>,
    },
}

impl Listing {
    pub fn run(self) -> Result<ExitCode, Problem> {
        let Self::List { project } = self;
        list_plugins(project.as_deref())
    }
}

fn list_plugins(project: Option<&Path>) -> Result<ExitCode, Problem> {
    let registry = plugins();
    let mut problems = registry.problems().to_vec();
    if let Some(project) = project.map(open).transpose()? {
        let scenes = project.paths(|kind| kind == FileKind::Scene).filter_map(|path| project.document(path)?.scene());
        let mut named = BTreeSet::new();
        for scene in scenes {
            for component in scene.entities.iter().flat_map(|entity| &entity.components) {
                let missing = registry.position(&component.key).err().filter(|_| named.insert(&component.key));
                problems.extend(missing.map(|cause| Problem::error(&scene.path, component.line, cause)));
            }
        }
    }
    let mut listing = String::new();
    for plugin in registry.plugins() {
        let (info, place) = (&plugin.info, plugin.library.as_deref().unwrap_or("built in"));
        let components: Vec<_> = info.components.iter().map(|component| component.name.as_str()).collect();
        let _ = writeln!(listing, "{} {} ({place})\n    {}", info.id, info.version, components.join(", "));
    }
    print(&listing)?;
    Ok(complain(&problems))
}
