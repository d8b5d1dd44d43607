//! Writing an export. It replaces what an earlier export wrote, and nothing else.

mod archive;
mod folder;
mod record;

use std::path::Path;

use beatwright_platform::disk::EXPORT_RECORD;
use beatwright_project::Problem;

use crate::parcel::Parcel;
use crate::{fault, file_name, inside};

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// A project leaves out any folder that holds an export, so one must not land among the project's own files.
pub(crate) fn check_place(output: &Path, project: &Path) -> Result<(), Problem> {
    let (Ok(real), Ok(project)) = (output.canonicalize(), project.canonicalize()) else { return Ok(()) };
    let has_files = || inside(&real).iter().any(|path| !file_name(path).starts_with('.'));
    let cause = match () {
        () if real == project => "it is the project's own folder",
        () if real.starts_with(&project) && !real.join(EXPORT_RECORD).exists() && has_files() => {
            "it holds files of the project"
        }
        () if real.is_file() && !is_zip(output) => "it is a file, and only one that ends in .zip can be written",
        () => return Ok(()),
    };
    Err(refusal(output, format!("{cause}; choose a new folder")))
}

/// Gives the size of what was written, in bytes.
pub(crate) fn write(parcel: &Parcel, output: &Path) -> Result<u64, Problem> {
    let write = if is_zip(output) { archive::write } else { folder::write };
    write(parcel, output).map_err(|error| refusal(output, error))
}

fn refusal(output: &Path, cause: impl std::fmt::Display) -> Problem {
    fault(format!("cannot export to {}: {cause}", output.display()))
}

/// Words an error with the file of the export that it is about.
fn about(path: &str) -> impl Fn(std::io::Error) -> std::io::Error {
    move |error| std::io::Error::other(format!("{path}: {error}"))
}
