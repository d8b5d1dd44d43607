//! What is known of each plugin that was found, whether it runs or not, and what a user can do about it.
//!
//! Finding and loading take a disk, so the platform does them and fills these in.

mod needs;
mod questions;

use std::path::{Component, Path};

use beatwright_project::Problem;

/// The folder of a project that holds its own plugins, and in which every plugin's assets appear.
pub const FOLDER: &str = "Plugins";

/// Whether a path of a project leads into [`FOLDER`], however it is spelt.
pub fn is_in_plugins_folder(path: &str) -> bool {
    let mut names = Vec::new();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) => names.push(name.to_string_lossy()),
            Component::ParentDir => drop(names.pop()),
            _ => {}
        }
    }
    // Windows drops the dots and spaces at the end of a name.
    names.first().is_some_and(|top| top.trim_end_matches(['.', ' ']).eq_ignore_ascii_case(FOLDER))
}

/// A version such as `1.2.0`, to compare. One of fewer numbers has zeros for the rest.
pub fn read_version(text: &str) -> Option<semver::Version> {
    let text = text.trim().trim_start_matches('v');
    let version = ["", ".0", ".0.0"].iter().find_map(|zeros| semver::Version::parse(&format!("{text}{zeros}")).ok())?;
    Some(semver::Version { build: semver::BuildMetadata::EMPTY, ..version })
}

/// Where a plugin was found. Of two with one id, the one whose origin comes first here runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Named by `--plugin`.
    CommandLine,
    /// Elsewhere on this computer, where the user has pointed the project at it.
    Linked,
    /// In the project's `Plugins` folder.
    Project,
    /// In the user's own folder.
    User,
    /// In the `plugins` folder beside the program.
    Program,
    /// One of those that come with Beatwright.
    Bundled,
}

impl Origin {
    /// In a few words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::CommandLine => "Given by --plugin",
            Self::Linked => "Linked to this project",
            Self::Project => "In this project",
            Self::User => "Installed for you",
            Self::Program => "Beside the program",
            Self::Bundled => "Comes with Beatwright",
        }
    }
}

/// What a plugin is on the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A single file.
    Library,
    /// A folder that holds a library, and perhaps assets.
    Folder,
    /// A Rust crate, whose newest build is used.
    Crate,
    /// An installed bundle.
    Bundle,
}

/// Whether a plugin runs, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The number tells one loading of a library from another, and is 0 for what is part of the program.
    Running(u64),
    /// The user has switched it off.
    Off,
    /// It is the project's own, and the user has not trusted it.
    Untrusted,
    /// It is a crate that has no build yet.
    Unbuilt,
    /// Its library cannot be used.
    Refused,
    /// Another with its id runs in its place.
    Replaced,
}

impl Status {
    /// In a word or two.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Running(_) => "Running",
            Self::Off => "Switched off",
            Self::Untrusted => "Not trusted",
            Self::Unbuilt => "Not built",
            Self::Refused => "Refused",
            Self::Replaced => "Replaced",
        }
    }
}

/// A plugin that was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    /// Tells it from all others: the path of its file or folder or, for a bundled one, its crate's name.
    pub place: String,
    /// Until its library has run, this is what its bundle says, or else a guess from its file's name.
    pub id: String,
    /// For people.
    pub name: String,
    /// Empty if it is not known.
    pub version: String,
    /// What its bundle or crate says of its licence.
    pub license: String,
    /// Where it was found.
    pub origin: Origin,
    /// What it is.
    pub form: Form,
    /// The path of its library, unless it has none or is part of the program.
    pub library: Option<String>,
    /// Whether it runs.
    pub status: Status,
    /// Why its library is not loaded. It still runs if an earlier build was.
    pub refusal: Option<String>,
}

impl Found {
    /// Whether any build of it runs.
    pub fn is_running(&self) -> bool {
        matches!(self.status, Status::Running(_))
    }

    /// Whether it is a bundle that can be uninstalled.
    pub fn is_removable(&self) -> bool {
        self.form == Form::Bundle && matches!(self.origin, Origin::User | Origin::Project)
    }

    /// Says why it cannot be uninstalled, if it cannot.
    pub fn check_removable(&self) -> Result<(), String> {
        let cause = || format!("{} is not an installed bundle; it can be switched off instead", self.place);
        self.is_removable().then_some(()).ok_or_else(cause)
    }

    /// What the user should know of it, if anything.
    pub fn problem(&self) -> Option<Problem> {
        let (place, library) = (&self.place, self.library.as_ref().unwrap_or(&self.place));
        let warning = |text| Some(Problem::warning("", 0, text));
        match (self.status, &self.refusal) {
            (Status::Untrusted, _) => warning(format!("{place} is not loaded: {TRUST_ADVICE}")),
            (Status::Unbuilt, _) => {
                warning(format!("{place} is not built yet; if you trust its source, run `cargo build` there"))
            }
            (Status::Running(1..), None) if self.library.is_none() => {
                warning(format!("the library of {place} is gone; its last build runs until the plugins are reloaded"))
            }
            (Status::Off, _) | (_, None) => None,
            (_, Some(cause)) => {
                let goes_on = if self.is_running() { "; the build before it keeps running" } else { "" };
                Some(Problem::error("", 0, format!("{library} is not loaded: {cause}{goes_on}")))
            }
        }
    }
}

const TRUST_ADVICE: &str = "a project's own plugins run only once you trust them; do that in the Plugins panel, with \
                            `beatwright plugin trust`, or for one run with --trust";

/// Something to do to the plugins.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Switch the one at this place on or off.
    Enable(String, bool),
    /// Try every library afresh.
    Reload,
    /// Let the project's plugins at these places run.
    Trust(Vec<String>),
    /// Stop all of the project's own plugins.
    Distrust,
    /// Install or update from the bundle at this path.
    Install {
        /// Where the bundle is.
        bundle: String,
        /// Whether it goes into the project, rather than the user's folder.
        into_project: bool,
    },
    /// Delete the installed bundle at this place.
    Remove(String),
    /// Point the project at the crate or library at this path.
    Link(String),
    /// Take that back.
    Unlink(String),
    /// Show the folder of the one at this place in the file manager or, with none, the user's folder of plugins.
    ShowFolder(String),
}

impl Change {
    /// Whether it lets new code run or deletes files. Only the user may decide that, never an agent or a plugin.
    pub fn needs_consent(&self) -> bool {
        matches!(self, Self::Trust(_) | Self::Install { .. } | Self::Remove(_) | Self::Link(_))
    }
}
