//! `table import` and `table export`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_player::{read_sheet, write_file};
use beatwright_project::Problem;
use clap::{Subcommand, ValueEnum};

use crate::commands::{complain, print};

#[derive(Subcommand)]
pub enum Exchange {
    /// Print a table with its formulas worked out
    Export {
        /// A .table or .tempo file
        file: PathBuf,
        /// What to print it as
        #[arg(long, value_enum, default_value = "csv")]
        format: ExportFormat,
        /// Write it to this file instead
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    Csv,
    Json,
}

impl Exchange {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {
            Self::Export { file, format, output } => export(&file, format, output.as_deref()),
        }
    }
}

fn export(file: &Path, format: ExportFormat, output: Option<&Path>) -> Result<ExitCode, Problem> {
    let sheet = read_sheet(file)?;
    let exported = match format {
        ExportFormat::Csv => sheet.to_csv(),
        ExportFormat::Json => sheet.to_json(),
    };
    match (exported, output) {
        (Ok(text), Some(output)) => write_file(output, text.as_bytes())?,
        (Ok(text), None) => print(&text)?,
        (Err(problems), _) => {
            let path = file.display().to_string();
            return Ok(complain(
                &problems.into_iter().map(|problem| Problem::in_table(&path, problem)).collect::<Vec<_>>(),
            ));
        }
    }
    Ok(ExitCode::SUCCESS)
}
