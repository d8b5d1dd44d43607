//! Trying a library in a child process, where a crash or a hang costs nothing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};

use beatwright_plugin::PluginInfo;
use beatwright_runtime::catalog::Origin;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::{Copies, Search};
use crate::libraries::{self, Header};

/// Generous, since a virus scanner may hold a new library for seconds.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_micros(500);
/// Files beside the copy. Standard output would not do, since the library may write there too.
const VERDICT: &str = ".verdict";
const COMPLAINTS: &str = ".complaints";

/// Differs when a file has been written again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp(u64, [Option<SystemTime>; 2]);

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(Self(file.len(), [file.modified().ok(), file.created().ok()]))
    }
}

/// One build of a library.
pub(super) struct Build {
    /// No other build has it, and it is above 0.
    pub number: u64,
    pub library: PathBuf,
    pub stamp: Option<Stamp>,
    /// A copy that is safe to load, or why there is none.
    pub copy: Result<Copy, String>,
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Build {
    /// Copies a library, and tries it unless this very build has passed before.
    pub fn take(library: &Path, origin: Origin, search: &Search, copies: &Copies) -> Self {
        static TAKEN: AtomicU64 = AtomicU64::new(1);
        let stamp = Stamp::of(library);
        let name: String = Sha256::digest(library.as_os_str().as_encoded_bytes())[..16]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        let (passed, record) = (search.cache_folder.as_ref().map(|cache| cache.join("passed")), format!("{stamp:?}"));
        let has_passed =
            passed.iter().any(|folder| fs::read_to_string(folder.join(&name)).is_ok_and(|text| text == record));
        let take = || {
            if has_passed && search.is_brief && origin == Origin::Bundled {
                return Ok(Copy { path: library.into(), _folder: None });
            }
            let copy = Copy::of(library, copies)?;
            if Stamp::of(library) != stamp {
                return Err("it is still being written".into());
            }
            if !has_passed {
                copy.try_in_child(search)?;
                // Without the record it is only tried again.
                _ = passed
                    .map(|folder| fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), record)));
            }
            Ok(copy)
        };
        Self { number: TAKEN.fetch_add(1, Ordering::Relaxed), library: library.into(), stamp, copy: take() }
    }
}

/// A library under its own name in a folder of its own, unless it may be loaded where it lies.
pub(super) struct Copy {
    pub path: PathBuf,
    _folder: Option<TempDir>,
}

impl Copy {
    /// Refuses whatever the header shows to be no plugin for this computer.
    pub fn of(library: &Path, copies: &Copies) -> Result<Self, String> {
        // Opening a pipe would wait for ever.
        Stamp::of(library).ok_or("it is not a file that can be read")?;
        let folder = copies.fresh_folder()?;
        let path = folder.path().join(library.file_name().unwrap_or_default());
        fs::copy(library, &path).map_err(|error| format!("it cannot be copied: {error}"))?;
        Header::read(&path)?.entry_here()?;
        Ok(Self { path, _folder: Some(folder) })
    }

    /// What the plugin says about itself.
    pub fn try_in_child(&self, search: &Search) -> Result<PluginInfo, String> {
        let failed = |error| format!("it could not be tried in a process of its own: {error}");
        let complaints = self.path.with_file_name(COMPLAINTS);
        let mut command = Command::new(&search.program);
        command.args(["plugin", "try"]).arg(&self.path).stdin(Stdio::null()).stdout(Stdio::null());
        let mut child = command.stderr(File::create(&complaints).map_err(failed)?).spawn().map_err(failed)?;
        let start = Instant::now();
        let status = loop {
            match child.try_wait().map_err(failed)? {
                Some(status) => break status,
                None if start.elapsed() < search.patience => std::thread::sleep(POLL),
                None => {
                    _ = child.kill().and_then(|()| child.wait());
                    return Err(format!("it hangs: it had not started after {:?}", search.patience));
                }
            }
        };
        let said = String::from_utf8_lossy(&fs::read(complaints).unwrap_or_default()).into_owned();
        let said = said.lines().filter(|line| !line.is_empty() && !line.starts_with("note:")).take(2);
        let said: String = said.flat_map(|line| [' '].into_iter().chain(line.chars().take(200))).collect();
        let verdict = fs::read(self.path.with_file_name(VERDICT)).ok().filter(|_| status.success());
        let verdict = verdict.and_then(|json| serde_json::from_slice(&json).ok());
        verdict.unwrap_or_else(|| Err(format!("it crashed as it started ({status})"))).map_err(|cause| {
            // The system names the copy, which means nothing to the user.
            let cause = cause.replace(&format!("{}: ", self.path.display()), "");
            if said.is_empty() { cause } else { format!("{cause}, saying:{said}") }
        })
    }
}

/// The child's side: loads a library, makes one of each of its components, and leaves the result beside it.
pub fn try_here(copy: &Path) -> std::io::Result<()> {
    // The parent ends a child that hangs, unless the parent has been ended first.
    std::thread::spawn(|| {
        std::thread::sleep(2 * PATIENCE);
        std::process::abort()
    });
    let verdict = libraries::load(copy).map(|plugin| {
        plugin.types.iter().for_each(|kind| drop(kind.create()));
        plugin.info
    });
    fs::write(copy.with_file_name(VERDICT), serde_json::to_vec(&verdict)?)
}
