//! `audio analyze`.

use std::process::ExitCode;

use beatwright_project::Problem;

#[derive(clap::Subcommand)]
pub enum Analysis {}

impl Analysis {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {}
    }
}
