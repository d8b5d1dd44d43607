//! What is known of each plugin that was found, whether it runs or not, and what a user can do about it.
//!
//! Finding and loading take a disk, so the platform does them and fills these in.

use beatwright_project::Problem;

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
    /// The number tells one loading of a library from another.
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

    /// What the user should know of it, if anything.
    pub fn problem(&self) -> Option<Problem> {
        let (place, library) = (&self.place, self.library.as_ref().unwrap_or(&self.place));
        let warning = |text| Some(Problem::warning("", 0, text));
        match (self.status, &self.refusal) {
            (Status::Untrusted, _) => warning(format!("{place} is not loaded: {TRUST_ADVICE}")),
            (Status::Unbuilt, _) => warning(format!("{place} is not built yet; run `cargo build` there")),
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
