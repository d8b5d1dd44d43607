//! The command line.

use std::path::PathBuf;

use beatwright_cli::{PlayOptions, PluginOptions};
use clap::{Parser, Subcommand};

/// An editor and player for rhythm and music-driven games.
#[derive(Parser)]
#[command(name = "beatwright", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// The project to open in the editor. Without one, the editor shows its start screen.
    pub project: Option<PathBuf>,
    #[command(flatten)]
    pub plugins: PluginOptions,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a project
    New {
        /// A folder that is empty or does not exist yet
        dir: PathBuf,
        /// What it starts with: empty, lanes, rhythm or another of the start screen's. A wrong name lists them all
        #[arg(long, default_value = "lanes")]
        template: String,
        #[command(flatten)]
        plugins: PluginOptions,
    },
    /// Play a game without the editor
    Play {
        /// The project's folder
        #[arg(default_value = ".")]
        project: PathBuf,
        #[command(flatten)]
        options: Box<PlayOptions>,
    },
    /// Make a game to hand out
    Export(crate::exporting::Export),
    /// List every problem in a project's scenes, tables and charts
    Check {
        /// The project's folder
        #[arg(default_value = ".")]
        project: PathBuf,
        #[command(flatten)]
        plugins: PluginOptions,
    },
    /// Have git merge and compare a project's tables and scenes with this program, in this clone
    GitSetup {
        /// The project's folder
        #[arg(default_value = ".")]
        project: PathBuf,
    },
    /// Work with .table files
    #[command(subcommand)]
    Table(TableCommand),
    /// Read and convert charts, ours and other games'
    #[command(subcommand)]
    Chart(crate::charts::Charts),
    /// Work with songs
    #[command(subcommand)]
    Audio(crate::analysis::Analysis),
    /// Work with plugins
    #[command(subcommand)]
    Plugin(crate::plugin::PluginCommand),
    #[command(flatten)]
    Agents(crate::agents::Agents),
    /// Print a script that has a shell complete these commands
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub enum TableCommand {
    #[command(flatten)]
    Exchange(crate::exchange::Exchange),
    #[command(flatten)]
    Merging(crate::merging::Merging),
}
