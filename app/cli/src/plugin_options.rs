//! The options that choose a program's plugins, and the command by which it tries one.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_platform::plugins::{Plugins, Search, try_here};
use beatwright_player::project_folder;
use beatwright_project::Problem;
use clap::{Args, Subcommand};

/// Which plugins run, besides the usual ones.
#[derive(Args, Clone, Default)]
pub struct PluginOptions {
    /// Also load this plugin: a library, or a crate's folder. It wins over any other with its id
    #[arg(long = "plugin", value_name = "PATH")]
    pub plugins: Vec<PathBuf>,
    /// Run the project's own plugins this once. They can do anything that you can
    #[arg(long)]
    pub trust: bool,
}

impl PluginOptions {
    /// Where the plugins of a project, or of none, are looked for.
    pub fn search(&self, project: Option<&Path>) -> Result<Search, Problem> {
        if let Some(missing) = self.plugins.iter().find(|path| !path.exists()) {
            return Err(Problem::error("", 0, format!("the plugin {} does not exist", missing.display())));
        }
        let usual = Search::usual(crate::bundled::plugins());
        let project = project.map(project_folder).transpose()?;
        Ok(Search { project, trusts_project: self.trust, given: self.plugins.clone(), ..usual })
    }

    /// The plugins of a project, or of none, for a command that ends by itself.
    pub fn load(&self, project: Option<&Path>) -> Result<Plugins, Problem> {
        self.search(project).map(|search| Plugins::load(Search { is_brief: true, ..search }))
    }

    /// The same for a window, which follows their rebuilds.
    pub fn load_to_follow(&self, project: Option<&Path>) -> Result<Plugins, Problem> {
        self.search(project).map(Plugins::load)
    }
}

/// What a program runs on itself, as `plugin try`.
#[derive(Subcommand)]
pub enum Trial {
    /// Load a copy of a library and leave the result beside it
    #[command(hide = true)]
    Try {
        /// The copy
        library: PathBuf,
    },
}

impl Trial {
    /// Succeeds if it could leave a result, whatever that is.
    pub fn run(self) -> Result<ExitCode, Problem> {
        let Self::Try { library } = self;
        try_here(&library).map(|()| ExitCode::SUCCESS).map_err(|error| Problem::error("", 0, error.to_string()))
    }
}
