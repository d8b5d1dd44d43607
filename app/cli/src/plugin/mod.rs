//! The commands for plugins.

mod bundles;
mod check;
mod listing;
mod sdk;
mod starter;

use std::process::ExitCode;

use beatwright_project::Problem;

use crate::commands::{plugins, print};

#[derive(clap::Subcommand)]
pub enum PluginCommand {
    #[command(flatten)]
    Starter(starter::Starter),
    #[command(flatten)]
    Check(check::Check),
    #[command(flatten)]
    Bundles(bundles::Bundles),
    #[command(flatten)]
    Listing(listing::Listing),
    #[command(flatten)]
    Trial(beatwright_cli::Trial),
    /// Print every component's settings, outputs and actions as Markdown
    Reference,
}

impl PluginCommand {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {
            Self::Starter(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Bundles(command) => command.run(),
            Self::Listing(command) => command.run(),
            Self::Trial(command) => command.run(),
            Self::Reference => print(&crate::reference::reference(&plugins())).map(|()| ExitCode::SUCCESS),
        }
    }
}
