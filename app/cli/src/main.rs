//! The `beatwright` program.

mod arguments;
mod commands;
mod exchange;
mod merge_warnings;
mod merging;
mod reference;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::run(arguments::Arguments::parse()) {
        Ok(status) => status,
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::FAILURE
        }
    }
}
