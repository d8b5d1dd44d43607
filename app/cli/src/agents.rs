//! `mcp`.

use std::process::ExitCode;

use beatwright_project::Problem;

#[derive(clap::Subcommand)]
pub enum Agents {}

impl Agents {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {}
    }
}
