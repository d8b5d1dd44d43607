//! `table export`.

use std::ffi::OsStr;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_player::{read_sheet, write_file};
use beatwright_project::{FileKind, Problem};
use clap::{Args, ValueEnum};

use crate::commands::{complain, print};

#[derive(Args)]
pub struct Export {
    /// A .table or .tempo file
    file: PathBuf,
    /// What to write it as. Without this, what the output's name ends in, or csv
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write it to this file instead
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Csv,
    Tsv,
    Json,
    Xlsx,
}

pub fn export(Export { file, format, output }: Export) -> Result<ExitCode, Problem> {
    let extension = output.as_deref().and_then(Path::extension).and_then(OsStr::to_str).unwrap_or("");
    if FileKind::of(&format!(".{extension}")).is_table() {
        return Err(Problem::error("", 0, format!("an export is no .{extension} file; give the output another name")));
    }
    let format = format.or(Format::from_str(extension, true).ok()).unwrap_or(Format::Csv);
    if format == Format::Xlsx && output.is_none() && std::io::stdout().is_terminal() {
        return Err(Problem::error("", 0, "a workbook is not text; name a file for it with -o"));
    }
    let sheet = read_sheet(&file)?;
    // Only a file gets the byte-order mark that Excel needs.
    let exported = match (format, &output) {
        (Format::Csv, None) => sheet.to_csv().map(String::into_bytes),
        (Format::Tsv, None) => sheet.to_tsv().map(String::into_bytes),
        (Format::Csv, Some(_)) => sheet.to_file("csv"),
        (Format::Tsv, Some(_)) => sheet.to_file("tsv"),
        (Format::Json, _) => sheet.to_file("json"),
        (Format::Xlsx, _) => sheet.to_file("xlsx"),
    };
    match (exported, output) {
        (Ok(bytes), Some(output)) => write_file(&output, &bytes)?,
        (Ok(bytes), None) => match str::from_utf8(&bytes) {
            Ok(text) => print(text)?,
            Err(_) => std::io::stdout()
                .write_all(&bytes)
                .map_err(|error| Problem::error("", 0, format!("cannot write the result: {error}")))?,
        },
        (Err(problems), _) => {
            let path = file.display().to_string();
            return Ok(complain(
                &problems.into_iter().map(|problem| Problem::in_table(&path, problem)).collect::<Vec<_>>(),
            ));
        }
    }
    Ok(ExitCode::SUCCESS)
}
