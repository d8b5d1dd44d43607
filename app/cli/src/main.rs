//! The `beatwright` program.

mod agents;
mod analysis;
mod arguments;
mod charts;
mod commands;
mod exchange;
mod exporting;
mod merge_warnings;
mod merging;
mod plugin;
mod reference;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    beatwright_cli::conclude(commands::run(arguments::Arguments::parse()))
}
