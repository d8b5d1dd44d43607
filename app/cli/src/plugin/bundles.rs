//! Packing, installing and removing bundles.

use std::path::PathBuf;
use std::process::ExitCode;

use beatwright_cli::PluginOptions;
use beatwright_platform::plugins::bundle::{Packing, pack};
use beatwright_project::Problem;
use beatwright_runtime::catalog::Change;

use super::listing::{Named, apply};
use crate::commands::print;

#[derive(clap::Subcommand)]
pub enum Bundles {
    /// Make one file to hand out, with a plugin's libraries, source, assets and licence
    Pack {
        /// A crate that has been built, a folder that holds a library, or a library
        #[arg(default_value = ".")]
        plugin: PathBuf,
        /// A library for any platform, or a folder to find some in. The plugin's newest build serves for this platform
        /// unless one is given
        #[arg(long = "library", value_name = "PATH")]
        libraries: Vec<PathBuf>,
        /// Assets to add to those in the plugin's `assets` folder
        #[arg(long, value_name = "DIR")]
        assets: Option<PathBuf>,
        /// The licence's text, if it is not in the plugin's folder
        #[arg(long, value_name = "FILE")]
        license: Option<PathBuf>,
        /// The bundle's path, or a folder to write ID-VERSION.bwplugin in
        #[arg(short, long, value_name = "PATH", default_value = ".")]
        output: PathBuf,
    },
    /// Install a bundle, or update a plugin from one. This runs its code
    Install {
        /// The .bwplugin file
        bundle: PathBuf,
        /// Put it in this project's Plugins folder, rather than in your own folder
        #[arg(long)]
        project: Option<PathBuf>,
    },
    /// Delete an installed bundle. Scenes keep its data
    Remove(Named),
}

impl Bundles {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {
            Self::Pack { plugin, libraries, assets, license, output } => {
                let packing = Packing { plugin, libraries, assets, license, output };
                let packed = pack(&packing, &PluginOptions::default().search(None)?);
                let (bundle, notes) = packed.map_err(|cause| Problem::error("", 0, cause))?;
                notes.iter().for_each(|note| anstream::eprintln!("{note}"));
                print(&format!("{}\n", bundle.display())).map(|()| ExitCode::SUCCESS)
            }
            Self::Install { bundle, project } => apply(project.as_deref(), |_| {
                Ok(Change::Install { bundle: bundle.display().to_string(), into_project: project.is_some() })
            }),
            Self::Remove(named) => named.change(Change::Remove),
        }
    }
}
