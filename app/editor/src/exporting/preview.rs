//! Trying a web export in the browser, without keeping it.

use std::path::PathBuf;

use beatwright_export::{Exported, Preview};
use beatwright_platform::desktop;
use beatwright_project::Problem;
use tempfile::TempDir;

/// One server serves each new export in turn, so that its address, and the saves that go by that, stay the same.
pub struct Showing {
    server: Option<Preview>,
    folder: TempDir,
}

impl Showing {
    pub fn new() -> Result<Self, Problem> {
        let no_folder = |error| Problem::error("", 0, format!("there is no folder for the preview: {error}"));
        Ok(Self { server: None, folder: tempfile::tempdir().map_err(no_folder)? })
    }

    /// Where to export to.
    pub fn folder(&self) -> PathBuf {
        self.folder.path().into()
    }

    /// Opens the browser on a finished export, which then tells of that.
    pub fn open(&mut self, mut exported: Exported) -> Result<Exported, Problem> {
        let server = self.server.take().map_or_else(|| Preview::serve(self.folder.path()), Ok)?;
        let url = self.server.insert(server).url();
        exported.warnings.extend(desktop::browse(&url).err().map(|cause| Problem::warning("", 0, cause)));
        Ok(Exported { summary: format!("The preview is at {url} until the project is closed."), ..exported })
    }
}
