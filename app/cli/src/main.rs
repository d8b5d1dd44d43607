//! The `beatwright` program.

mod agents;
mod analysis;
mod arguments;
mod charts;
mod commands;
mod exchange;
mod merge_warnings;
mod merging;
mod plugin;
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
