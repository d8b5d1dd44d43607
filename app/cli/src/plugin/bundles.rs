//! Packing, installing and removing bundles.

use std::process::ExitCode;

use beatwright_project::Problem;

#[derive(clap::Subcommand)]
pub enum Bundles {}

impl Bundles {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {}
    }
}
