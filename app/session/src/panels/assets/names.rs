//! The names and places of files.

use beatwright_plugin::FieldKind;
use beatwright_project::{FileKind, MANIFEST, alike, stem, why_windows_forbids};

use crate::command::Outcome;
use crate::{Call, Workspace};

/// With its ending and a number, a name must fit the 255 bytes that disks allow.
const LONGEST_NAME: usize = 200;

/// The folder that a file is in. That is empty for the project's own.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A file's or a folder's name.
pub fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A name in a folder.
pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

/// Whether a path is anywhere under a folder.
pub(super) fn is_under(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// A path with another name before its ending.
pub(crate) fn with_stem(path: &str, name: &str) -> String {
    joined(folder_of(path), &format!("{name}{}", &name_of(path)[stem(path).len()..]))
}

/// Where a kind of file goes unless the user says otherwise.
pub fn home_of(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Scene => "Scenes",
        FileKind::Prefab => "Prefabs",
        FileKind::Table | FileKind::Tempo => "Tables",
        FileKind::Tune | FileKind::Recording => "Music",
        FileKind::Image => "Images",
        FileKind::Font => "Fonts",
        FileKind::Manifest | FileKind::Other => "",
    }
}

/// Whether a kind of setting can name a file.
pub fn takes_file(kind: FieldKind, path: &str) -> bool {
    use FileKind::{Font, Image, Recording, Scene, Table, Tune};
    matches!(
        (kind, FileKind::of(path)),
        (FieldKind::Sound, Recording | Tune)
            | (FieldKind::Image, Image)
            | (FieldKind::Font, Font)
            | (FieldKind::Table, Table)
            | (FieldKind::Scene, Scene)
    )
}

/// A name that has been typed for a file or a folder, without the `ending` if it has that, or why no file can have it.
pub(crate) fn checked_name(typed: &str, ending: &str) -> Result<String, String> {
    let name = typed.trim();
    let name = name.strip_suffix(&format!(".{ending}")).filter(|_| !ending.is_empty()).unwrap_or(name);
    let cause = match name {
        "" => return Err("it needs a name".into()),
        _ if name.contains('/') => Some("it has the character /".into()),
        _ if name.starts_with('.') => Some("a name that begins with a dot is hidden".into()),
        _ if name.len() > LONGEST_NAME => Some(format!("it is over {LONGEST_NAME} bytes long")),
        _ => why_windows_forbids(name),
    };
    cause.map_or(Ok(name.into()), |cause| Err(format!("a file cannot be named \"{name}\": {cause}")))
}

/// Any text as a name that every system takes.
pub fn safe_name(text: &str) -> String {
    let name = text.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "_");
    let name = name[..name.floor_char_boundary(LONGEST_NAME)].trim_matches([' ', '.']);
    if checked_name(name, "").is_ok() { name.into() } else { format!("_{name}") }
}

/// The file among `paths` that stands in the way of a new one. Scenes and tables go by their names alone, so two of one
/// name clash even in different folders.
pub fn clash<'a>(mut paths: impl Iterator<Item = &'a str>, path: &str) -> Option<&'a str> {
    let (kind, folded) = (FileKind::of(path), path.to_lowercase());
    let goes_by_name = matches!(kind, FileKind::Scene | FileKind::Table);
    paths.find(|other| {
        other.to_lowercase() == folded || goes_by_name && FileKind::of(other) == kind && alike(stem(other), stem(path))
    })
}

/// A path, then the same with ever higher numbers.
pub fn numbered(path: &str) -> impl Iterator<Item = String> {
    let name = stem(path)
        .rsplit_once(' ')
        .filter(|(_, number)| number.parse::<u8>().is_ok())
        .map_or(stem(path), |(name, _)| name);
    [path.to_owned()].into_iter().chain((2..).map(move |number| with_stem(path, &format!("{name} {number}"))))
}

impl Workspace {
    /// Refuses a path that any file but `own` stands in the way of.
    pub(crate) fn check_unused(&self, path: &str, own: &str) -> Outcome {
        let others = self.project.paths(|_| true).filter(|other| *other != own);
        clash(others, path).map_or(Ok(()), |other| Err(format!("{other} has that name already")))
    }

    pub(crate) fn unused_path(&self, path: &str) -> String {
        numbered(path).find(|path| self.check_unused(path, "").is_ok()).unwrap_or_default()
    }

    /// How a kind of setting names a file: a scene or a table by its name if that is enough, and others by their paths.
    pub fn reference_to(&self, kind: FieldKind, path: &str) -> String {
        let is_enough = matches!(kind, FieldKind::Scene | FieldKind::Table)
            && self.project.find(FileKind::of(path), stem(path)) == Ok(path);
        if is_enough { stem(path) } else { path }.into()
    }

    /// The file or folder that a call's `path` names, or else the one that is selected in the Assets panel.
    pub(crate) fn asset_in(&self, call: &Call) -> Result<String, String> {
        let given = call.text("path").replace('\\', "/");
        let path = Some(given.trim_matches('/'))
            .filter(|path| !path.is_empty())
            .or(self.selected_asset())
            .ok_or("no file is selected")?;
        match self.is_file(path) || self.asset_folders().contains(path) {
            _ if path == MANIFEST => {
                Err(format!("{MANIFEST} is what makes the folder a project; Project Settings edits it"))
            }
            true => Ok(path.into()),
            false => Err(format!("{path} is not in the project")),
        }
    }

    /// As [`Self::asset_in`], for a file.
    pub(crate) fn file_in(&self, call: &Call) -> Result<String, String> {
        self.asset_in(call)
            .and_then(|path| if self.is_file(&path) { Ok(path) } else { Err(format!("{path} is a folder")) })
    }

    pub(super) fn is_file(&self, path: &str) -> bool {
        self.project.paths(|_| true).any(|other| other == path)
    }

    /// A file, or those anywhere under a folder.
    pub(super) fn files_at(&self, path: &str) -> Vec<String> {
        self.project.paths(|_| true).filter(|other| *other == path || is_under(other, path)).map(Into::into).collect()
    }
}
