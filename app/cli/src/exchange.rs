//! `table import` and `table export`.

mod export;
pub mod files;
mod import;

use std::process::ExitCode;

use beatwright_project::Problem;
use clap::Subcommand;

use export::{Export, export};
use import::{Import, import};

#[derive(Subcommand)]
pub enum Exchange {
    /// Make a table from a CSV file, a TSV file or a workbook
    Import(Box<Import>),
    /// Print a table with its formulas worked out
    Export(Export),
}

impl Exchange {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {
            Self::Import(arguments) => import(*arguments),
            Self::Export(arguments) => export(arguments),
        }
    }
}
