//! The projects that a new one can start from.

use std::path::Path;

use beatwright_platform::disk::Folder;
use beatwright_project::{Files, MANIFEST, Manifest, Problem};
use beatwright_ui::{Icon, icons};
use include_dir::{Dir, DirEntry, include_dir};

static PROJECTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../projects");

/// A project to start from.
#[derive(Clone, Copy)]
pub struct Template {
    /// Its folder under `projects`, and its name on the command line.
    pub name: &'static str,
    /// Its name in the editor.
    pub title: &'static str,
    /// What it has.
    pub summary: &'static str,
    /// What its card shows.
    pub icon: Icon,
}

/// Every template.
pub const TEMPLATES: [Template; 4] = [
    Template {
        name: "rhythm",
        icon: icons::MUSIC,
        title: "Neon Pulse",
        summary: "A whole game with three songs, to play and take apart.",
    },
    Template {
        name: "lanes",
        icon: icons::LANES,
        title: "Note lanes",
        summary: "Four lanes, a song and its chart. Press Play, then D F J K.",
    },
    Template {
        name: "rhythm-shooter",
        icon: icons::GAME,
        title: "Beat Cannon",
        summary: "Hits fire a cannon, and misses cost hearts.",
    },
    Template { name: "empty", icon: icons::NEW, title: "Empty", summary: "One scene with nothing in it." },
];

/// Makes a project in a folder that does not exist yet, or holds nothing but hidden files such as `.git`.
pub fn create_project(folder: &Path, template: &str) -> Result<(), Problem> {
    let fault = |cause: &dyn std::fmt::Display| {
        Problem::error("", 0, format!("cannot make a project in {}: {cause}", folder.display()))
    };
    let source = PROJECTS.get_dir(template).ok_or_else(|| fault(&format!("there is no template \"{template}\"")))?;
    let whole = std::path::absolute(folder).map_err(|error| fault(&error))?;
    std::fs::create_dir_all(&whole).map_err(|error| fault(&error))?;
    let mut entries = whole.read_dir().map_err(|error| fault(&error))?.flatten();
    if entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Err(fault(&"the folder is not empty"));
    }
    let title = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (destination, mut entries) = (Folder::new(whole), Vec::from_iter(source.entries()));
    while let Some(entry) = entries.pop() {
        let DirEntry::File(file) = entry else {
            entries.extend(entry.children());
            continue;
        };
        let path = file.path().strip_prefix(template).unwrap_or(file.path()).to_string_lossy();
        let written = match file.contents_utf8().filter(|_| path == MANIFEST) {
            Some(text) => destination
                .write(&path, Manifest::text_for_new_project(text, &title).map_err(|cause| fault(&cause))?.as_bytes()),
            None => destination.write(&path, file.contents()),
        };
        written.map_err(|error| fault(&format!("{path}: {error}")))?;
    }
    beatwright_platform::git::write_team_files(&destination).map_err(|error| fault(&error))?;
    Ok(())
}
