//! Games to hand out. A project's files are gathered and checked, a target adds its player to them, and the result is
//! written as a folder or a zip.

mod game;
mod installation;
mod mentions;
mod native;
mod output;
mod parcel;
mod selection;
mod web;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use beatwright_platform::plugins::Plugins;
use beatwright_project::Problem;

use game::Game;
use installation::Installation;
pub use web::Preview;

/// What a game is to run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Linux, Windows or macOS.
    Native,
    /// Browsers.
    Web,
}

/// What to export.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// What it is to run on.
    pub target: Target,
    /// A folder, or a file whose name ends in `.zip`.
    pub output: PathBuf,
    /// The release to take the player from: an archive, its unpacked folder, or a platform's name by which the archive
    /// is looked for. Empty is this installation.
    pub platform: String,
}

/// A finished export.
#[derive(Debug)]
pub struct Exported {
    /// A sentence on what was written, and where.
    pub summary: String,
    /// What the user should know before handing it out.
    pub warnings: Vec<Problem>,
    /// The project's files that are not in it.
    pub left_out: Vec<String>,
}

impl Exported {
    /// A sentence on the files that were left out, if any were.
    pub fn omissions(&self) -> Option<String> {
        const MOST_NAMED: usize = 20;
        let (named, others) = self.left_out.split_at(self.left_out.len().min(MOST_NAMED));
        let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        (!named.is_empty()).then(|| format!("Left out: {}{others}", named.join(", ")))
    }
}

/// Exports the project of `plugins`, telling `progress` of each stage. After a refusal, the output is as it was.
pub fn export(order: &Order, plugins: &Plugins, progress: &dyn Fn(&str)) -> Result<Exported, Vec<Problem>> {
    let alone = |problem| vec![problem];
    let project = plugins.search().project.as_deref().ok_or_else(|| alone(fault("no project is open")))?;
    output::check_place(&order.output, project).map_err(alone)?;
    let installation = Installation::find(&order.platform, &plugins.search().program, progress).map_err(alone)?;
    progress("Checking the project");
    let game = Game::gather(project, plugins)?;
    let parcel = match order.target {
        Target::Native => native::parcel(&game, &installation)?,
        Target::Web => web::parcel(&game, &plugins.registry(), &installation, progress).map_err(alone)?,
    };
    progress("Writing the files");
    let bytes = output::write(&parcel, &order.output).map_err(alone)?;
    let summary = format!("Exported {} to {} ({:.1} MB).", game.title, order.output.display(), bytes as f64 / 1e6);
    Ok(Exported { summary, warnings: [game.warnings, parcel.warnings].concat(), left_out: game.left_out })
}

fn fault(text: impl Into<String>) -> Problem {
    Problem::error("", 0, text)
}

/// Words an error with the file that it is about.
fn at<E: Display>(path: &Path) -> impl Fn(E) -> Problem {
    move |error| fault(format!("{}: {error}", path.display()))
}

/// What a folder holds, sorted. One that cannot be read holds nothing.
fn inside(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
