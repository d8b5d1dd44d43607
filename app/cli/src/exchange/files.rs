//! Reading and replacing the files that a command is given.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use beatwright_platform::disk::{Folder, read_file_within};
use beatwright_player::open_project;
use beatwright_project::{Files, InlineJobs, MANIFEST, Problem, Project, check_fetched};

/// Where a file that is replaced is kept, beside it. Hidden folders are no part of a project.
const REPLACED: &str = ".replaced";

/// A file that may have so many bytes.
pub fn read_up_to(file: &Path, most_bytes: usize) -> Result<Vec<u8>, Problem> {
    let shown = file.display().to_string();
    let read = read_file_within(file, most_bytes as u64);
    let bytes = read.map_err(|error| Problem::error("", 0, format!("{shown} cannot be read: {error}")))?;
    check_fetched(&bytes).map_err(|cause| Problem::error(&shown, 1, cause))?;
    Ok(bytes)
}

/// Saves what a file holds under the next free number, in a folder that git ignores.
pub fn keep_replaced(file: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let (folder, name) = (file.with_file_name(REPLACED), file.file_name().unwrap_or_default().to_string_lossy());
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "table"));
    let mut number = 1;
    let copy = loop {
        match folder.join(format!("{stem}.{number}.{extension}")) {
            taken if taken.exists() => number += 1,
            free => break free,
        }
    };
    // The user has not named this folder, so it may not be a link to elsewhere.
    let beside = Folder::new(Path::new(".").join(file.with_file_name("")));
    let write = |name: &OsStr, bytes| beside.write(&format!("{REPLACED}/{}", name.display()), bytes);
    let written =
        write(".gitignore".as_ref(), b"*\n").and_then(|()| write(copy.file_name().unwrap_or_default(), bytes));
    written.map_err(|error| Problem::error("", 0, format!("{} cannot be written: {error}", copy.display())))?;
    Ok(copy)
}

/// The folder of the project that a file lies in, and its path there.
pub fn place_in_project(file: &Path) -> Option<(PathBuf, String)> {
    let whole = file.canonicalize().or_else(|_| std::path::absolute(file)).ok()?;
    let folder = whole.ancestors().find(|folder| folder.join(MANIFEST).exists())?;
    let parts: Option<Vec<_>> = whole.strip_prefix(folder).ok()?.iter().map(OsStr::to_str).collect();
    Some((folder.into(), parts?.join("/")))
}

/// The project that a file lies in, and its path there.
pub fn project_around(file: &Path) -> Option<(Project, String)> {
    let (folder, path) = place_in_project(file)?;
    Some((open_project(&folder, Arc::new(InlineJobs)).ok()?, path))
}
