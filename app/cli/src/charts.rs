//! `chart notes` and `chart convert`.

use std::process::ExitCode;

use beatwright_project::Problem;

#[derive(clap::Subcommand)]
pub enum Charts {}

impl Charts {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {}
    }
}
