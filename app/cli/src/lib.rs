//! What `beatwright` shares with the player that games ship with. Nothing here may use the editor.

mod bundled;
mod play_options;
mod plugin_options;

use std::process::ExitCode;

use beatwright_project::Problem;

pub use play_options::PlayOptions;
pub use plugin_options::{PluginOptions, Trial};

/// The status that a program ends with, once it has told of any problem.
pub fn conclude(outcome: Result<ExitCode, Problem>) -> ExitCode {
    outcome.unwrap_or_else(|problem| {
        anstream::eprintln!("{problem}");
        ExitCode::FAILURE
    })
}
