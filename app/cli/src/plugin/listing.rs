//! `plugin list`, and the choices that it shows: trust, links, and what is switched off.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use beatwright_cli::PluginOptions;
use beatwright_platform::plugins::Plugins;
use beatwright_project::{FileKind, InlineJobs, Problem, Project};
use beatwright_runtime::Registry;
use beatwright_runtime::catalog::{Change, Origin, Status};

use crate::commands::{complain, print};

#[derive(clap::Subcommand)]
pub enum Listing {
    /// List the plugins, where they come from, and what they add
    List {
        /// Also list this project's own, and name those that it needs and lacks
        project: Option<PathBuf>,
        #[command(flatten)]
        plugins: PluginOptions,
    },
    /// Let the plugins that are now in a project's Plugins folder run, on this computer
    Trust {
        /// The project's folder
        #[arg(default_value = ".")]
        project: PathBuf,
        /// Stop them from running instead
        #[arg(long)]
        withdraw: bool,
    },
    /// Run a crate or a library from elsewhere with a project, on this computer
    Link {
        /// The crate's folder, or the library
        path: PathBuf,
        /// The project's folder
        #[arg(long, default_value = ".")]
        project: PathBuf,
    },
    /// Take a link back
    Unlink {
        /// The plugin's id, or its path
        plugin: String,
        /// The project's folder
        #[arg(long, default_value = ".")]
        project: PathBuf,
    },
    /// Switch a plugin back on
    Enable(Named),
    /// Switch a plugin off, without removing it
    Disable(Named),
}

#[derive(clap::Args)]
pub struct Named {
    /// The plugin's id, or its path
    plugin: String,
    /// The project that it is in, if it is a project's own
    #[arg(long)]
    project: Option<PathBuf>,
}

impl Named {
    /// Makes a change to the plugin, given its place.
    pub fn change(&self, change: impl FnOnce(String) -> Change) -> Result<ExitCode, Problem> {
        let path = Path::new(&self.plugin).canonicalize().ok();
        apply(self.project.as_deref(), |registry| {
            let is_there = |place: &str| path.is_some() && Path::new(place).canonicalize().ok() == path;
            let by_path = |cause| registry.found().iter().find(|found| is_there(&found.place)).ok_or(cause);
            Ok(change(registry.find_found(&self.plugin).or_else(by_path)?.place.clone()))
        })
    }
}

pub fn apply(
    project: Option<&Path>,
    change: impl FnOnce(&Registry) -> Result<Change, String>,
) -> Result<ExitCode, Problem> {
    let mut plugins = PluginOptions::default().load(project)?;
    let done = change(&plugins.registry()).and_then(|change| plugins.apply(&change));
    print(&(done.map_err(|cause| Problem::error("", 0, cause))? + "\n")).map(|()| ExitCode::SUCCESS)
}

impl Listing {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {
            Self::List { project, plugins } => list(&plugins.load(project.as_deref())?),
            Self::Trust { project, withdraw: true } => apply(Some(&project), |_| Ok(Change::Distrust)),
            Self::Trust { project, .. } => apply(Some(&project), |registry| {
                let own = registry.found().iter().filter(|found| found.origin == Origin::Project);
                let places: Vec<_> = own.map(|found| found.place.clone()).collect();
                (!places.is_empty())
                    .then_some(Change::Trust(places))
                    .ok_or("the project has no plugins of its own".into())
            }),
            Self::Link { path, project } => apply(Some(&project), |_| Ok(Change::Link(path.display().to_string()))),
            Self::Unlink { plugin, project } => Named { plugin, project: Some(project) }.change(Change::Unlink),
            Self::Enable(named) => named.change(|place| Change::Enable(place, true)),
            Self::Disable(named) => named.change(|place| Change::Enable(place, false)),
        }
    }
}

fn list(plugins: &Plugins) -> Result<ExitCode, Problem> {
    let registry = plugins.registry();
    let mut problems = registry.problems().to_vec();
    if plugins.search().project.is_some() {
        let project = plugins.open_project(Arc::new(InlineJobs))?;
        problems.extend(
            registry.unmet_needs(&project.manifest()).into_iter().chain(unknown_components(&project, &registry)),
        );
    }
    let mut listing = String::new();
    for found in registry.found() {
        let is_built_in = found.origin == Origin::Bundled && found.library.is_none();
        let place = if is_built_in { "built in" } else { found.library.as_ref().unwrap_or(&found.place) };
        let status = match found.status {
            Status::Running(_) => String::new(),
            other => format!(": {}", other.describe().to_lowercase()),
        };
        let _ = writeln!(listing, "{} ({place}){status}", format!("{} {}", found.id, found.version).trim_end());
        for (label, text) in registry.facts_about(found).iter().filter(|(label, _)| !matches!(*label, "Id" | "Path")) {
            let _ = writeln!(listing, "    {label}: {text}");
        }
    }
    print(&listing)?;
    Ok(complain(&problems))
}

/// The first use of each component that no plugin has.
fn unknown_components(project: &Project, registry: &Registry) -> Vec<Problem> {
    let (mut problems, mut named) = (Vec::new(), BTreeSet::new());
    for scene in project.paths(FileKind::is_scene).filter_map(|path| project.document(path)?.scene()) {
        for component in scene.entities.iter().flat_map(|entity| &entity.components) {
            let missing = registry.position(&component.key).err().filter(|_| named.insert(&component.key));
            problems.extend(missing.map(|cause| Problem::error(&scene.path, component.line, cause)));
        }
    }
    problems
}
