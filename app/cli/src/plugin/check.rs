//! `plugin check`.

use std::process::ExitCode;

use beatwright_project::Problem;

#[derive(clap::Subcommand)]
pub enum Check {}

impl Check {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {}
    }
}
