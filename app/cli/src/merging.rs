//! `table diff` and `table merge`, which git calls too.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_platform::disk::read_file;
use beatwright_player::{read_text, write_file};
use beatwright_project::{FileKind, Problem, text_of};
use beatwright_table::merge::{Format, Merged, Side, Unmergeable, merge};
use beatwright_table::{Diff, Table, line_diff};
use clap::Subcommand;

use crate::commands::{complain, print};
use crate::merge_warnings::{in_merged_scene, in_merged_table};

/// Past this many, conflicts are counted. The file has them all.
const MOST_CONFLICTS_LISTED: usize = 50;

#[derive(Subcommand)]
pub enum Merging {
    /// List what differs between two tables, by row and cell
    Diff {
        /// The earlier version
        old: PathBuf,
        /// The later version
        new: PathBuf,
    },
    /// Merge two versions of a table or a scene. The result replaces OURS, with markers around any conflict
    Merge {
        /// The version that both started from; an empty file if both sides added it
        base: PathBuf,
        /// This branch's version
        ours: PathBuf,
        /// The other branch's version
        theirs: PathBuf,
        /// What to call the file in messages
        #[arg(long, value_name = "PATH")]
        name: Option<String>,
    },
    /// `diff`, with the arguments that git gives to an external diff program
    #[command(hide = true)]
    GitDiff { arguments: Vec<PathBuf> },
}

impl Merging {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {
            Self::Diff { old, new } => {
                let earlier = table(&old.display().to_string(), &read_text(&old)?, &Table::default())?;
                let later = table(&new.display().to_string(), &read_text(&new)?, &earlier)?;
                print(&Diff::between(&earlier, &later).to_text())?;
            }
            Self::Merge { base, ours, theirs, name } => return merge_files([&base, &ours, &theirs], name),
            Self::GitDiff { arguments } => print(&git_diff(&arguments)?)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// An empty file is a table that is not there yet, or no longer. Only what differs from `like` is read.
fn table(name: &str, text: &str, like: &Table) -> Result<Table, Problem> {
    let parsed = if text.is_empty() { Ok(Table::default()) } else { like.changed_to(text) };
    parsed.map_err(|error| Problem::error(name, error.line, error.cause).naming_look_alike(text))
}

/// Git stops at a diff program that fails, so whatever cannot be told by row is told by line.
fn git_diff(arguments: &[PathBuf]) -> Result<String, Problem> {
    let [name, old, _, _, new, ..] = arguments else {
        return Ok(arguments.iter().map(|name| format!("{} has a conflict\n", name.display())).collect());
    };
    let read = |path: &PathBuf| match read_file(path) {
        // Git writes this for a missing file on Windows too.
        _ if path == "/dev/null" => Ok(String::new()),
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err(Problem::error("", 0, format!("{} cannot be read: {error}", path.display()))),
    };
    let (old, new) = (read(old)?, read(new)?);
    let diff = table("", &old, &Table::default()).and_then(|old| Ok(Diff::between(&old, &table("", &new, &old)?)));
    let changes =
        diff.ok().filter(|diff| !diff.is_empty()).map_or_else(|| line_diff(&old, &new), |diff| diff.to_text());
    let new_name = arguments.get(7).unwrap_or(name);
    Ok(format!("--- a/{}\n+++ b/{}\n{changes}", name.display(), new_name.display()))
}

fn merge_files(paths: [&Path; 3], name: Option<String>) -> Result<ExitCode, Problem> {
    // Git's copies have names that mean nothing to anybody.
    let names: [String; 3] = std::array::from_fn(|version| match &name {
        Some(name) => format!("{name} ({})", ["ancestor", "ours", "theirs"][version]),
        None => paths[version].display().to_string(),
    });
    let unmerged = |problem: Problem| Problem { text: format!("{}. Nothing is merged", problem.text), ..problem };
    let read = |version: usize| match read_file(paths[version]) {
        Ok(bytes) => text_of(&names[version], bytes).map_err(unmerged),
        Err(error) => Err(Problem::error("", 0, format!("{} cannot be read: {error}", names[version]))),
    };
    let (texts, name) = ([read(0)?, read(1)?, read(2)?], name.unwrap_or_else(|| names[1].clone()));
    let format = match FileKind::of(&name) {
        FileKind::Other => Format::of_texts(texts.each_ref().map(String::as_str)),
        kind if kind.is_table() => Format::Table,
        _ => Format::Document,
    };
    let Merged { marked, notes, table } =
        merge(format, &texts[0], &texts[1], &texts[2]).map_err(|Unmergeable { side, error }| {
            let version = side.map_or(0, |side| side as usize + 1);
            unmerged(Problem::error(&names[version], error.line, error.cause).naming_look_alike(&texts[version]))
        })?;
    write_file(paths[1], marked.text().as_bytes())?;

    let mut conflicts: Vec<_> = marked.conflicts().iter().collect();
    let mut seen = std::collections::HashSet::new();
    conflicts.retain(|conflict| seen.insert(&conflict.cause));
    let listed = conflicts.iter().take(MOST_CONFLICTS_LISTED);
    let mut problems: Vec<_> =
        listed.map(|it| Problem::error(&name, it.line, format!("conflict: {}", it.cause))).collect();
    if let Some(next) = conflicts.get(MOST_CONFLICTS_LISTED) {
        problems.push(Problem::error(
            &name,
            next.line,
            format!("{} more conflicts", conflicts.len() - MOST_CONFLICTS_LISTED),
        ));
    }
    problems.extend(notes.into_iter().map(|note| Problem::warning(&name, 1, note)));
    let faults = match table {
        Some(table) => in_merged_table(&name, table, [&texts[1], &texts[2]]),
        None => in_merged_scene(&name, &marked.side(Side::Ours), [&texts[1], &texts[2]]),
    };
    problems.extend(faults.into_iter().map(|fault| Problem { line: marked.line_with_markers(fault.line), ..fault }));
    Ok(complain(&problems))
}
