//! The player that games ship with. An export gives it the game's name, and puts the game's files beside it.
#![windows_subsystem = "windows"]

use std::path::PathBuf;
use std::process::ExitCode;

use beatwright_cli::{PlayOptions, Trial, conclude};
use beatwright_platform::plugins::{Plugins, Search};
use beatwright_player::{GAME_FOLDER, Run};
use beatwright_project::{MANIFEST, Problem};
use clap::{Parser, Subcommand};

/// A game made with Beatwright.
#[derive(Parser)]
#[command(name = "beatwright-player", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Arguments {
    #[command(flatten)]
    options: PlayOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(subcommand, hide = true)]
    Plugin(Trial),
}

fn main() -> ExitCode {
    beatwright_platform::desktop::use_parents_console();
    conclude(match Arguments::parse() {
        Arguments { command: Some(Command::Plugin(trial)), .. } => trial.run(),
        Arguments { options, .. } => play(options).inspect_err(show_if_clicked).map(|()| ExitCode::SUCCESS),
    })
}

fn play(options: PlayOptions) -> Result<(), Problem> {
    // Starting the game is trusting its plugins. What the player has installed for an editor is no part of it.
    let search = Search { trusts_project: true, user_folder: None, ..options.plugins.search(Some(&game_folder()?))? };
    Run::play(options.into(), Plugins::load(search))
}

fn game_folder() -> Result<PathBuf, Problem> {
    let program = std::env::current_exe().and_then(|path| if cfg!(unix) { path.canonicalize() } else { Ok(path) });
    let mut folder = program.map_err(|error| Problem::error("", 0, format!("the game cannot find itself: {error}")))?;
    folder.pop();
    if folder.ends_with("Contents/MacOS") {
        folder.set_file_name("Resources");
    }
    folder.push(GAME_FOLDER);
    let advice = "unpack the whole game, and keep the program beside that folder";
    let missing = Problem::error("", 0, format!("the game's files are not in {}; {advice}", folder.display()));
    folder.join(MANIFEST).exists().then_some(folder).ok_or(missing)
}

/// Whoever starts a game by its icon has no terminal to read.
fn show_if_clicked(problem: &Problem) {
    if cfg!(any(windows, target_os = "macos")) && std::env::args_os().len() == 1 {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("The game cannot run");
        dialog.set_description(problem.to_string()).show();
    }
}
