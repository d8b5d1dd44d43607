//! Opening projects, save data and single files from the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use beatwright_platform::disk::{Folder, read_file, sweep_drafts, user_folder};
use beatwright_project::{
    FileKind, Files, InlineJobs, Jobs, MANIFEST, Problem, Project, SaveData, alike, stem, text_of,
};
use beatwright_table::{Sheet, Table};

/// The folder of an exported game that holds its project.
pub const GAME_FOLDER: &str = "game-data";

/// The folder of the project at `path`, which is that folder or its `beatwright.toml`.
pub fn project_folder(path: &Path) -> Result<PathBuf, Problem> {
    let fault = |cause: String| Problem::error("", 0, format!("{} {cause}", path.display()));
    let whole = std::path::absolute(path).map_err(|error| fault(format!("cannot be opened: {error}")))?;
    let folder = whole.parent().filter(|_| whole.ends_with(MANIFEST)).unwrap_or(&whole);
    match folder.join(MANIFEST).exists() {
        true => Ok(folder.to_owned()),
        false if folder.exists() => Err(fault(format!("is not a Beatwright project: it has no {MANIFEST}"))),
        false => Err(fault("does not exist".into())),
    }
}

/// Opens the project in a folder, without its plugins' assets.
pub fn open_project(folder: &Path, jobs: Arc<dyn Jobs>) -> Result<Project, Problem> {
    Project::open(Arc::new(Folder::new(folder.to_owned())), jobs)
}

/// Where a project's save data belongs, in the user's data folder.
pub fn save_folder(project: &Project) -> Option<PathBuf> {
    Some(user_folder()?.join("saves").join(project.manifest().save_name()))
}

/// The save data in `folder`, or else in the project's own.
pub fn open_saves(project: &Project, folder: Option<&Path>, jobs: Arc<dyn Jobs>) -> SaveData {
    // A folder that the user names may be as large as their home.
    let own = || save_folder(project).inspect(|folder| sweep_drafts(folder));
    folder.map(Path::to_owned).or_else(own).map_or_else(SaveData::default, |folder| {
        SaveData::open(Arc::new(Folder::with_own_links(folder.clone())), jobs, &folder.display().to_string())
    })
}

/// The text of a file that the user named.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    let shown = path.display().to_string();
    let bytes = read_file(path).map_err(|error| Problem::error("", 0, format!("{shown} cannot be read: {error}")))?;
    text_of(&shown, bytes)
}

/// A table that the user named, with its formulas worked out. They can read the tables of the project that it is in or,
/// outside any, those beside it.
pub fn read_sheet(path: &Path) -> Result<Sheet, Problem> {
    let parse = |path: &Path| {
        let (text, shown) = (read_text(path)?, path.display().to_string());
        let table = Table::parse(&text).map(Arc::new);
        table.map_err(|error| Problem::error(&shown, error.line, error.cause).naming_look_alike(&text))
    };
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let project = std::cell::LazyCell::new(|| {
        let folder = whole.ancestors().find(|folder| folder.join(MANIFEST).exists())?;
        open_project(folder, Arc::new(InlineJobs)).ok()
    });
    let mut others = |name: &str| match &*project {
        Some(project) => {
            Some(Arc::clone(project.document(project.find(FileKind::Table, name).ok()?)?.sheet()?.table()))
        }
        None => {
            let beside = whole.parent()?.read_dir().ok()?.flatten().map(|entry| entry.file_name());
            let mut names =
                beside.filter_map(|file| file.into_string().ok()).filter(|file| FileKind::of(file) == FileKind::Table);
            parse(&whole.with_file_name(names.find(|file| file == name || alike(stem(file), name))?)).ok()
        }
    };
    Ok(Sheet::evaluate(parse(path)?, &mut others))
}

/// If a file is a link in a project, which may be a stranger's: that project's files, and its path among them.
fn link_in_project(path: &Path) -> Option<(Folder, String)> {
    let folder = Path::new(".").join(path.parent().filter(|_| path.is_symlink())?).canonicalize().ok()?;
    let project = folder.ancestors().find(|above| above.join(MANIFEST).exists())?;
    let inside = folder.strip_prefix(project).ok()?.join(path.file_name()?);
    Some((Folder::new(project.into()), inside.to_string_lossy().into()))
}

/// Writes a file that the user named, whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = || match (path.parent(), path.file_name()) {
        _ if let Some((project, inside)) = link_in_project(path) => project.write(&inside, bytes),
        // A pipe or a device cannot be replaced by renaming.
        (Some(folder), Some(name)) if path.is_file() || !path.exists() => {
            Folder::with_own_links(Path::new(".").join(folder)).write(&name.to_string_lossy(), bytes)
        }
        _ => std::fs::write(path, bytes),
    };
    write().map_err(|error| Problem::error("", 0, format!("{} cannot be written: {error}", path.display())))
}
