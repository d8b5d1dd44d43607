//! Kinds of asset, and projects to start from.

use super::wire::{AssetKindInfo, ProjectTemplateInfo};
use super::{Check, Checked, Icon, Outcome};

/// A kind of text file. It is under Assets > New, its edits can be undone, and a running game follows it. When a file is
/// renamed, its path is replaced wherever such an asset has it between quotes.
pub struct AssetKind {
    pub(super) info: AssetKindInfo,
    pub(super) check: Option<Check>,
}

impl AssetKind {
    /// One for the files that have an extension, which is given without its dot.
    pub fn new(name: &str, extension: &str) -> Self {
        let (name, extension) = (name.into(), extension.into());
        Self { info: AssetKindInfo { name, extension, icon: Icon::FILE, ..AssetKindInfo::default() }, check: None }
    }

    /// With an icon in the Assets panel.
    #[must_use]
    pub fn icon(mut self, icon: Icon) -> Self {
        self.info.icon = icon;
        self
    }

    /// With a folder that new ones go into, unless the Assets panel shows another.
    #[must_use]
    pub fn folder(mut self, folder: &str) -> Self {
        self.info.folder = folder.into();
        self
    }

    /// With the text that a new one has.
    #[must_use]
    pub fn starting_with(mut self, text: &str) -> Self {
        self.info.text = text.into();
        self
    }

    /// Opening one brings the panel with this title to the front, where [`super::Ui::opened_file`] gives its path.
    #[must_use]
    pub fn opening_in(mut self, panel: &str) -> Self {
        self.info.panel = panel.into();
        self
    }

    /// With a check of every such file, whether a scene uses it or not.
    #[must_use]
    pub fn checked_by(self, check: fn(&Checked<'_>) -> Outcome) -> Self {
        Self { check: Some(Check::of_files(&self.info.extension, check)), ..self }
    }
}

/// A project to start from, on the start screen and in `beatwright new`.
pub struct ProjectTemplate {
    pub(super) info: ProjectTemplateInfo,
    pub(super) files: Vec<(String, &'static [u8])>,
}

impl ProjectTemplate {
    /// `name` is for the command line, and the other two are for its card.
    pub fn new(name: &str, title: &str, summary: &str) -> Self {
        let (name, title, summary) = (name.into(), title.into(), summary.into());
        Self { info: ProjectTemplateInfo { name, title, summary, ..ProjectTemplateInfo::default() }, files: Vec::new() }
    }

    /// With an icon on its card.
    #[must_use]
    pub fn icon(mut self, icon: Icon) -> Self {
        self.info.icon = icon;
        self
    }

    /// With one more file, such as `include_bytes!` gives. One of them is the project's own file.
    #[must_use]
    pub fn file(mut self, path: &str, bytes: &'static [u8]) -> Self {
        self.files.push((path.into(), bytes));
        self
    }
}
