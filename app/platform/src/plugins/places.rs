//! Where plugins are looked for, and what is there.

use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::time::Duration;

use beatwright_plugin::abi::Exported;
use beatwright_project::alike;
use beatwright_runtime::catalog::{FOLDER, Form, Found, Origin, Status};

use super::bundle::{self, Label};
use super::crates::{self, Crate};
use crate::disk::check_links;
use crate::libraries::{is_library, name_of, this_platform};

/// Where to look for plugins.
#[derive(Clone)]
pub struct Search {
    /// The program. Libraries are looked for beside it, and it is run as `plugin try` to try them.
    pub program: PathBuf,
    /// The plugins that come with it, each as its crate's name and its linked copy. That serves only when its library
    /// is not beside the program: a library that fails to load is reported, never replaced.
    pub bundled: Vec<(&'static str, Exported)>,
    /// Holds the user's own plugins, and what they have trusted and switched off.
    pub user_folder: Option<PathBuf>,
    /// Holds the copies that are loaded, and which libraries have passed their trial.
    pub cache_folder: Option<PathBuf>,
    /// The project's folder.
    pub project: Option<PathBuf>,
    /// Whether the project's own plugins run, whatever the user has trusted before.
    pub trusts_project: bool,
    /// Further libraries, folders and crates.
    pub given: Vec<PathBuf>,
    /// How long a library may take to start.
    pub patience: Duration,
    /// Whether the program will end without following rebuilds. The bundled libraries then need no copies, which would
    /// slow every command.
    pub is_brief: bool,
}

impl Search {
    /// The usual places for this program and this user, without a project.
    pub fn usual(bundled: Vec<(&'static str, Exported)>) -> Self {
        Self {
            program: std::env::current_exe().unwrap_or_default(),
            bundled,
            user_folder: crate::disk::user_folder(),
            cache_folder: directories::ProjectDirs::from("", "", "Beatwright").map(|all| all.cache_dir().to_owned()),
            project: None,
            trusts_project: false,
            given: Vec::new(),
            patience: super::trial::PATIENCE,
            is_brief: false,
        }
    }

    pub(super) fn project_folder(&self) -> Result<&Path, String> {
        self.project.as_deref().ok_or_else(|| "no project is open".into())
    }

    /// The folder that holds the plugins of one origin. It may not exist yet.
    pub fn folder_of(&self, origin: Origin) -> Option<PathBuf> {
        match origin {
            // In any letter case, as Windows and macOS would take it.
            Origin::Project => self.project.as_ref().and_then(|project| {
                let is_it = |path: &PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(FOLDER));
                let folder = entries(project).into_iter().find(is_it).unwrap_or_else(|| project.join(FOLDER));
                check_links(project, &folder).is_ok().then_some(folder)
            }),
            Origin::User => self.user_folder.as_ref().map(|folder| folder.join("plugins")),
            Origin::Program => self.program.parent().map(|folder| folder.join("plugins")),
            Origin::CommandLine | Origin::Linked | Origin::Bundled => None,
        }
    }

    /// Every plugin, in the order of their origins, and the folders in which others may appear. No code is run.
    pub(super) fn candidates(&self, linked: &[PathBuf]) -> (Vec<Candidate>, Vec<PathBuf>) {
        let named = [(Origin::CommandLine, &self.given[..]), (Origin::Linked, linked)];
        let mut candidates: Vec<_> = named
            .into_iter()
            .flat_map(|(origin, paths)| paths.iter().map(move |path| Candidate::at(path, origin)))
            .collect();
        let mut folders = Vec::from_iter(self.user_folder.clone());
        for origin in [Origin::Project, Origin::User, Origin::Program] {
            let Some(folder) = self.folder_of(origin) else { continue };
            let inside = entries(&folder);
            let others = inside.iter().filter(|path| path.is_dir() || bundle::is_bundle(path)).cloned();
            for path in libraries_among(&inside).into_iter().chain(others) {
                let candidate = Candidate::at(&path, origin);
                match candidate.found.form == Form::Folder && candidate.library == Ok(None) {
                    true => folders.push(path),
                    false => candidates.push(candidate),
                }
            }
            folders.push(folder);
        }
        for (name, _) in &self.bundled {
            let path = self.program.with_file_name(libloading::library_filename(name));
            let mut candidate = Candidate::at(&path, Origin::Bundled);
            (candidate.found.place, candidate.library) = ((*name).into(), Ok(path.exists().then_some(path)));
            candidates.push(candidate);
        }
        // A plugin of the project's that is also given by --plugin is one plugin.
        let mut seen = std::collections::HashSet::new();
        candidates.retain(|candidate| seen.insert(candidate.found.place.clone()));
        (candidates, folders)
    }
}

/// Something that looks like a plugin.
#[derive(Clone, PartialEq)]
pub(super) struct Candidate {
    /// As far as its files tell.
    pub found: Found,
    pub path: PathBuf,
    /// Its library, if it has one yet.
    pub library: Result<Option<PathBuf>, String>,
    /// Where a change may give it another library.
    pub folders: Vec<PathBuf>,
}

impl Candidate {
    pub fn at(path: &Path, origin: Origin) -> Self {
        let has = |name| path.join(name).exists();
        let form = match () {
            () if !path.is_dir() => Form::Library,
            // A bundle holds its crate, and an author's crate may hold a label. Only the former may be deleted.
            () if has(bundle::LABEL) && (has(bundle::LIBRARIES) || !has(crates::MANIFEST)) => Form::Bundle,
            () if has(crates::MANIFEST) => Form::Crate,
            () => Form::Folder,
        };
        let (place, status) = (path.display().to_string(), Status::Unbuilt);
        let (id, name, version, license, library, refusal) = Default::default();
        let found = Found { place, id, name, version, license, origin, form, library, status, refusal };
        let folder = if form == Form::Library { path.parent().unwrap_or(path) } else { path };
        let mut candidate = Self { found, path: path.into(), library: Ok(None), folders: vec![folder.into()] };
        candidate.guess_id(&name_of(path));
        candidate.library = candidate.find_library();
        candidate
    }

    fn guess_id(&mut self, name: &str) {
        self.found.id = name.trim_start_matches("beatwright_").into();
        self.found.name.clone_from(&self.found.id);
    }

    fn find_library(&mut self) -> Result<Option<PathBuf>, String> {
        match self.found.form {
            Form::Library if !self.path.exists() => Err("it does not exist".into()),
            Form::Library if bundle::is_bundle(&self.path) => {
                Err("it is a bundle; install it in the Plugins panel or with `beatwright plugin install`".into())
            }
            Form::Library => Ok(Some(self.path.clone())),
            Form::Folder => match &libraries_among(&entries(&self.path))[..] {
                [] => Ok(None),
                [only] => Ok(Some(only.clone())),
                several => {
                    let named = several.iter().find(|library| alike(&name_of(library), &name_of(&self.path)));
                    named.cloned().map(Some).ok_or_else(|| "it holds several libraries, and none has its name".into())
                }
            },
            Form::Crate => {
                let Crate { name, version, license, libraries } = Crate::read(&self.path)?;
                self.guess_id(&name);
                (self.found.version, self.found.license) = (version, license);
                self.folders.extend(libraries.iter().filter_map(|library| Some(library.parent()?.to_owned())));
                let built =
                    libraries.into_iter().filter_map(|path| Some((path.metadata().ok()?.modified().ok(), path)));
                Ok(built.max().map(|(_, newest)| newest))
            }
            Form::Bundle => {
                let Label { id, name, version, license, .. } = Label::in_folder(&self.path)?;
                self.found = Found { id, name, version, license, ..self.found.clone() };
                let all = self.path.join(bundle::LIBRARIES);
                self.folders.push(all.join(this_platform()));
                let library = libraries_among(&entries(&all.join(this_platform()))).pop();
                library.map(Some).ok_or_else(|| bundle::no_library_here(entries(&all).iter().map(|one| name_of(one))))
            }
        }
    }

    /// The folder that holds its assets, if it has any.
    pub fn assets(&self) -> Option<PathBuf> {
        (self.found.form != Form::Library).then(|| self.path.join(bundle::ASSETS)).filter(|folder| folder.is_dir())
    }
}

/// What a folder holds, sorted, without what is hidden.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let inside = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = inside.filter(|path| !is_hidden(path)).collect();
    paths.sort();
    paths
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// One library for each name. A team keeps a build for each system side by side, so another system's counts only if
/// this one has none, and is then refused with the reason.
fn libraries_among(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut libraries: Vec<_> = paths.iter().filter(|path| is_library(path) && !path.is_dir()).cloned().collect();
    libraries.sort_by_key(|path| (name_of(path), path.extension().is_none_or(|ending| ending != DLL_EXTENSION)));
    libraries.dedup_by_key(|path| name_of(path));
    libraries
}

/// One spelling for each file, as far as it exists, since the user's choices are kept by path.
pub(super) fn real_path(path: &Path) -> PathBuf {
    let real = path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into());
    let on_a_drive = real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).filter(|rest| !rest.starts_with("UNC"));
    on_a_drive.map_or_else(|| real.clone(), PathBuf::from)
}
