//! Which files an agent may read and write.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use beatwright_project::{Access, Fence, MANIFEST};

/// Where a project keeps its own plugins.
const PLUGIN_FOLDER: &str = "plugins";
/// Libraries and programs, what they are built from and by, and what a system runs when it is opened.
const CODE: [&str; 28] = [
    "so", "dll", "dylib", "exe", "com", "bwplugin", "a", "o", "lib", "rlib", "rs", "c", "h", "cc", "cpp", "hpp",
    "toml", "lock", "cmake", "mk", "sh", "bat", "cmd", "ps1", "py", "command", "desktop", "lnk",
];

/// A project's folder.
#[derive(Clone)]
pub struct Bounds {
    /// As the user named it.
    given: PathBuf,
    real: PathBuf,
}

fn is_code(path: &str) -> bool {
    let path = path.to_lowercase();
    let name = path.rsplit('/').next().unwrap_or(&path);
    // Any ending counts, as in `libgame.so.1`. With none it may be a Makefile, or a part of a git repository.
    let is_named_so = !name.contains('.') || name.split('.').skip(1).any(|ending| CODE.contains(&ending.trim()));
    path != MANIFEST && (is_named_so || name == "cmakelists.txt" || path.split('/').next() == Some(PLUGIN_FOLDER))
}

impl Bounds {
    pub fn of(folder: &Path) -> io::Result<Self> {
        Ok(Self { given: folder.into(), real: folder.canonicalize()? })
    }

    pub fn fence(&self) -> Fence {
        let bounds = self.clone();
        Arc::new(move |path, access| bounds.check(path, access))
    }

    /// A path as the project spells it: from its folder, with `/`.
    pub fn relative(&self, typed: &str) -> Result<String, String> {
        let whole = Path::new(typed.trim());
        let within = [&self.given, &self.real].into_iter().find_map(|root| whole.strip_prefix(root).ok());
        let path = within.unwrap_or(whole).to_string_lossy().replace('\\', "/");
        let parts: Vec<_> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
        let has_drive = path.get(1..2) == Some(":") && path.get(2..3).is_none_or(|next| next == "/");
        match path.starts_with('/') || has_drive || parts.contains(&"..") {
            true => Err(format!("{typed} is outside the project; give a path from its folder, without ..")),
            false => Ok(parts.join("/")),
        }
    }

    /// Where a path really leads within the project. The file need not exist.
    fn behind_links(&self, path: &str) -> Option<String> {
        let whole = self.real.join(path);
        let existing = whole.ancestors().find(|above| above.symlink_metadata().is_ok())?;
        let mut real = existing.canonicalize().ok()?;
        real.extend(whole.strip_prefix(existing).ok()?);
        let parts = real.strip_prefix(&self.real).ok()?.iter().map(|part| part.to_str());
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }

    pub fn check(&self, typed: &str, access: Access) -> Result<(), String> {
        let path = self.relative(typed)?;
        let real =
            self.behind_links(&path).ok_or_else(|| format!("{path} is a link that leads outside the project"))?;
        for spelling in [&path, &real] {
            if spelling.split('/').any(|part| part.starts_with('.')) {
                return Err(format!("{path} is hidden, and hidden files and folders are the user's alone"));
            }
            if access == Access::Write && is_code(spelling) {
                return Err(format!(
                    "{path} cannot be written: plugins, native code, build files and files without an ending are the \
                     user's alone"
                ));
            }
        }
        Ok(())
    }
}
