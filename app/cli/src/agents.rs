//! `mcp`.

use std::path::PathBuf;
use std::process::ExitCode;

use beatwright_cli::PluginOptions;
use beatwright_player::project_folder;
use beatwright_project::Problem;

#[derive(clap::Subcommand)]
pub enum Agents {
    /// Serve a project to an agent, by the Model Context Protocol on standard input and output
    Mcp {
        /// The project's folder. If the editor has it open, the agent works in that window
        project: PathBuf,
        #[command(flatten)]
        plugins: PluginOptions,
    },
}

impl Agents {
    pub fn run(self) -> Result<ExitCode, Problem> {
        let Self::Mcp { project, plugins } = self;
        beatwright_mcp::serve(&project_folder(&project)?, plugins.search(Some(&project))?)?;
        Ok(ExitCode::SUCCESS)
    }
}
