//! `plugin new`.

use std::process::ExitCode;

use beatwright_project::Problem;

#[derive(clap::Subcommand)]
pub enum Starter {}

impl Starter {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {}
    }
}
